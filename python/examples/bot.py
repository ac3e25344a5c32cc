"""The hand-in: it plays with what train.py has learned. Hand in this whole folder."""

from pathlib import Path

import battleship
import numpy as np
from policy import inputs_of, scores_of

WEIGHTS = dict(np.load(Path(__file__).with_name("weights.npz")))


def choose(observation: battleship.Observation) -> int:
    boards = observation["board"][np.newaxis]
    return int(scores_of(WEIGHTS, boards, inputs_of(boards)).argmax())


if __name__ == "__main__":
    battleship.play(choose)
