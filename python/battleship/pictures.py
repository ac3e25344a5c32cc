"""An observation as text, as an image, and in a notebook. None of them shows more than its player knows."""

from string import ascii_uppercase
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._engine import check_observation
from .spaces import HIT, MISS, Observation

METADATA: dict[str, Any] = {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}

# A cell is drawn as its plane of "board", or as one of the player's own ships.
_OWN_SHIP = 4
_SIGNS = ".oX#S"
_COLOURS = np.array(
    [(219, 234, 246), (125, 166, 201), (232, 119, 34), (122, 31, 31), (96, 108, 120)], dtype=np.uint8
)
_CELL_PIXELS = 24


def _seas(observation: Observation) -> list[NDArray[np.intp]]:
    """The enemy's, and then the player's own if it has one."""
    check_observation(observation)
    seas = [observation["board"].argmax(axis=0)]
    if "own" in observation:
        ships, shots = observation["own"]
        seas.append(np.where(ships, np.where(shots, HIT, _OWN_SHIP), shots * MISS))
    return seas


def as_text(observation: Observation) -> str:
    """A miss is o, a hit X, a sunk ship #, and one of the player's own S."""
    seas = _seas(observation)
    rows, columns = seas[0].shape
    lines = [["  ", *ascii_uppercase[:columns]] * len(seas)]
    for row in range(rows):
        lines.append([word for sea in seas for word in (f"{row + 1:2}", *(_SIGNS[n] for n in sea[row]))])
    halves = range(0, len(lines[0]), columns + 1)
    return "".join("   ".join(" ".join(line[n : n + columns + 1]) for n in halves) + "\n" for line in lines)


def as_image(observation: Observation) -> NDArray[np.uint8]:
    """Its shape is (height, width, 3)."""
    pictures = []
    for sea in _seas(observation):
        picture = _COLOURS[sea].repeat(_CELL_PIXELS, axis=0).repeat(_CELL_PIXELS, axis=1)
        picture[::_CELL_PIXELS] = picture[:, ::_CELL_PIXELS] = 255
        pictures += [picture, np.full_like(picture[:, :_CELL_PIXELS], 255)]
    return np.hstack(pictures[:-1])


def as_html(observation: Observation) -> str:
    def cell(kind: int) -> str:
        red, green, blue = _COLOURS[kind]
        look = f"background: rgb({red} {green} {blue}); color: white; border: 1px solid white"
        size = "width: 1.6em; height: 1.6em; padding: 0; text-align: center"
        return f'<td style="{look}; {size}">{_SIGNS[kind].strip(".")}</td>'

    def table(sea: NDArray[np.intp]) -> str:
        letters = "".join(f'<th style="text-align: center">{c}</th>' for c in ascii_uppercase[: sea.shape[1]])
        rows = "".join(f"<tr><th>{n}</th>{''.join(map(cell, row))}</tr>" for n, row in enumerate(sea, 1))
        return f'<table style="border-collapse: collapse"><tr><td></td>{letters}</tr>{rows}</table>'

    tables = "".join(map(table, _seas(observation)))
    return f'<div style="display: flex; flex-wrap: wrap; gap: 2em">{tables}</div>'


def rendered(mode: str | None, observation: Observation) -> str | NDArray[np.uint8] | None:
    if mode is None:
        return None
    return as_text(observation) if mode == "ansi" else as_image(observation)
