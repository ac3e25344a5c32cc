"""A small network that scores each cell from the cells around it. It works on a board of any size."""

import numpy as np
from battleship import FRESH, HIT, MISS, SUNK
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Weights = dict[str, Floats]

REACH = 4
# What it looks at: four cells each way, and the four corners.
AROUND = [
    (down, right)
    for down in range(-REACH, REACH + 1)
    for right in range(-REACH, REACH + 1)
    if (down == 0) != (right == 0) or abs(down) == abs(right) == 1
]
INPUTS = 3 * len(AROUND)


def inputs_of(boards: NDArray[np.int8]) -> Floats:
    """From (boards, 4, rows, columns) to (boards, cells, INPUTS). Beyond the edge, all is a miss."""
    count, _, rows, columns = boards.shape
    padded = np.zeros((count, rows + 2 * REACH, columns + 2 * REACH, 3), dtype=np.float32)
    padded[..., 0] = 1
    padded[:, REACH:-REACH, REACH:-REACH] = boards[:, [MISS, HIT, SUNK]].transpose(0, 2, 3, 1)
    views = [padded[:, REACH + down :, REACH + right :][:, :rows, :columns] for down, right in AROUND]
    return np.concatenate(views, axis=-1).reshape(count, rows * columns, INPUTS)


def hidden_layer(weights: Weights, inputs: Floats) -> Floats:
    return np.maximum(inputs @ weights["hidden"] + weights["bias"], 0, dtype=np.float32)


def scores_of(weights: Weights, boards: NDArray[np.int8], inputs: Floats) -> Floats:
    """The log odds of a hit on each cell, and minus infinity where it has fired."""
    scores = hidden_layer(weights, inputs) @ weights["output"]
    return np.where(boards[:, FRESH].reshape(scores.shape), scores, -np.inf)
