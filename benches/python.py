"""Steps a second, beside POPGym and OpenSpiel, on the classic board and fleet.

pip install . popgym open_spiel && python benches/python.py

Every player fires in an order that was shuffled beforehand, so that choosing costs nothing. New games count
in the time. The loops take turns, and each figure is the median of its rounds.
"""

import statistics
import time
from collections.abc import Callable
from typing import Any

import battleship
import gymnasium
import numpy as np
import pyspiel
from popgym.envs.battleship import Battleship as PopgymBattleship

SIDE, LENGTHS = 10, [5, 4, 3, 3, 2]
CELLS = SIDE * SIDE
BOARDS = 1024
ROUNDS, SECONDS = 9, 0.5
ORDER: list[int] = np.random.default_rng(0).permutation(CELLS).tolist()

# Each plays for a moment, and says how many steps that was.
Loop = Callable[[], int]


def one_board(env: gymnasium.Env[Any, Any], actions: list[Any]) -> Loop:
    env.reset(seed=0)

    def game() -> int:
        env.reset()
        for steps, action in enumerate(actions, 1):
            if env.step(action)[2]:
                return steps
        raise AssertionError("every cell was fired at")

    return game


def many_boards() -> Loop:
    env = gymnasium.make_vec("battleship:Battleship-v0", num_envs=BOARDS, rules="classic")
    env.reset(seed=0)
    order, fired = np.array([*ORDER, 0]), np.zeros(BOARDS, dtype=np.int64)

    def step() -> int:
        # A board that only begins its next game has -1, and takes no step.
        steps = np.count_nonzero(fired >= 0)
        terminated = env.step(order[fired])[2]
        np.add(fired, 1, out=fired)
        fired[terminated] = -1
        return int(steps)

    return step


def our_duel() -> Loop:
    env = battleship.duel_env(rules="classic")

    def game() -> int:
        env.reset()
        actions = {agent: iter([*range(0, SIDE * len(LENGTHS), SIDE), *ORDER]) for agent in env.agents}
        for steps, agent in enumerate(env.agent_iter()):
            if env.last()[2]:
                return steps
            env.step(next(actions[agent]))
        raise AssertionError("the game had no end")

    return game


def open_spiel(observes: bool) -> Loop:
    """It gives the legal actions, and if it `observes`, the only tensor that it has."""
    sizes = f"[{';'.join(map(str, LENGTHS))}]"
    rules = pyspiel.load_game(
        "battleship", {"num_shots": CELLS, "allow_repeated_shots": False, "ship_sizes": sizes}
    )

    def game() -> int:
        state, steps = rules.new_initial_state(), 0
        shots = [iter(ORDER), iter(ORDER)]
        while not state.is_terminal():
            legal = state.legal_actions()
            if observes:
                state.information_state_tensor()
            state.apply_action(legal[0] if steps < 2 * len(LENGTHS) else next(shots[state.current_player()]))
            steps += 1
        return steps

    return game


def speed(loop: Loop) -> float:
    began, steps = time.perf_counter(), 0
    while (elapsed := time.perf_counter() - began) < SECONDS:
        steps += loop()
    return steps / elapsed


def main() -> None:
    loops = {
        "POPGym": one_board(PopgymBattleship(SIDE, LENGTHS), [divmod(cell, SIDE) for cell in ORDER]),
        "one board": one_board(gymnasium.make("battleship:Battleship-v0", rules="classic"), ORDER),
        "1,024 boards": many_boards(),
        "OpenSpiel": open_spiel(observes=True),
        "OpenSpiel, unobserved": open_spiel(observes=False),
        "the duel": our_duel(),
    }
    rounds = [{name: speed(loop) for name, loop in loops.items()} for _ in range(ROUNDS)]
    speeds = {name: statistics.median(one[name] for one in rounds) for name in loops}
    for ours, theirs in [
        ("one board", "POPGym"),
        ("1,024 boards", "POPGym"),
        ("the duel", "OpenSpiel"),
        ("the duel", "OpenSpiel, unobserved"),
    ]:
        ratio = speeds[ours] / speeds[theirs]
        print(f"{ours:14}{speeds[ours]:12,.0f}   {theirs:22}{speeds[theirs]:10,.0f}   ratio {ratio:.2f}")


if __name__ == "__main__":
    main()
