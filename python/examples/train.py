"""Learns from its own shots which cells hit, and saves weights.npz beside this file.

python train.py [RULES [STEPS]]
"""

import sys
from pathlib import Path

import gymnasium
import numpy as np
from policy import INPUTS, Floats, Weights, hidden_layer, inputs_of, scores_of

BOARDS = 256
HIDDEN = 48
LEARNING_RATE = 0.01


def gradient(weights: Weights, inputs: Floats, has_hit: Floats) -> Weights:
    """Of the log loss of these shots."""
    hidden = hidden_layer(weights, inputs)
    error = (1 / (1 + np.exp(-hidden @ weights["output"])) - has_hit) / len(inputs)
    behind = np.outer(error, weights["output"]) * (hidden > 0)
    return {"hidden": inputs.T @ behind, "bias": behind.sum(axis=0), "output": error @ hidden}


def train(rules: str, steps: int) -> Weights:
    random = np.random.default_rng(0)
    shapes = {"hidden": (INPUTS, HIDDEN), "bias": (HIDDEN,), "output": (HIDDEN,)}
    weights = {name: random.normal(0, 0.1, shape).astype(np.float32) for name, shape in shapes.items()}
    mean_squares = {name: np.full_like(weight, 1e-4) for name, weight in weights.items()}

    env = gymnasium.make_vec("battleship:Battleship-v0", num_envs=BOARDS, rules=rules)
    observations, _ = env.reset(seed=0)
    is_under_way = np.ones(BOARDS, dtype=bool)
    for step in range(steps):
        inputs = inputs_of(observations["board"])
        scores = scores_of(weights, observations["board"], inputs)
        # The noise has it try other cells than its favourite.
        actions = (scores + 0.3 * random.gumbel(size=scores.shape)).argmax(axis=1)
        observations, rewards, terminated, truncated, _ = env.step(actions)

        # A miss has the reward -1, and a hit 0. A board whose game had ended has only begun a new one.
        chosen = inputs[np.arange(BOARDS), actions]
        slopes = gradient(weights, chosen[is_under_way], rewards[is_under_way] + 1)
        is_under_way = ~(terminated | truncated)
        for name, slope in slopes.items():  # RMSProp, slower toward the end
            mean_squares[name] += 0.01 * (slope**2 - mean_squares[name])
            weights[name] -= LEARNING_RATE * (1 - step / steps) * slope / np.sqrt(mean_squares[name] + 1e-10)
        if step % 200 == 0:
            print(f"{step}/{steps}", flush=True)
    return weights


if __name__ == "__main__":
    rules = sys.argv[1] if len(sys.argv) > 1 else "classic"
    learned = train(rules, int(sys.argv[2]) if len(sys.argv) > 2 else 3000)
    np.savez(Path(__file__).with_name("weights.npz"), **learned)  # type: ignore[arg-type]
