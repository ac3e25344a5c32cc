"""The shapes of what a player observes."""

from __future__ import annotations

from os import PathLike
from typing import TYPE_CHECKING, Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

if TYPE_CHECKING:
    from ._engine import Setup

Observation = dict[str, NDArray[Any]]
Rules = str | PathLike[str]

# The planes of observation["board"].
FRESH, MISS, HIT, SUNK = range(4)


def _up_to(most: int, *shape: int) -> spaces.Box:
    return spaces.Box(0, most, shape, np.int8)


def _firing_keys(setup: Setup) -> dict[str, spaces.Space[Any]]:
    return {
        "board": _up_to(1, 4, *setup.shape),
        "order": spaces.Box(0, 1, setup.shape, np.float32),
        "wrecks": _up_to(len(setup.lengths), *setup.shape),
        "ships": _up_to(max(setup.lengths), len(setup.lengths), 2),
        "rules": _up_to(2, 2),
    }


def firing_space(setup: Setup) -> spaces.Space[Any]:
    return spaces.Dict(_firing_keys(setup))


def duel_space(setup: Setup) -> spaces.Space[Any]:
    return spaces.Dict(
        _firing_keys(setup),
        own=_up_to(1, 2, *setup.shape),
        placing=_up_to(max(setup.lengths), 1),
        places=_up_to(1, 2, *setup.shape),
    )
