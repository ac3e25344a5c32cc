"""Battleship for Gymnasium and PettingZoo, on the engine that referees a class's games."""

from __future__ import annotations

from typing import TYPE_CHECKING

import gymnasium

from ._engine import Bot, Measure, measure, play
from .environments import BattleshipEnv, BattleshipVectorEnv
from .pictures import as_image, as_text
from .spaces import FRESH, HIT, MISS, SUNK, Observation, Rules

if TYPE_CHECKING:
    from .duel import DuelEnv

__all__ = [
    "FRESH",
    "HIT",
    "MISS",
    "SUNK",
    "BattleshipEnv",
    "BattleshipVectorEnv",
    "Bot",
    "Measure",
    "Observation",
    "as_image",
    "as_text",
    "duel_env",
    "measure",
    "play",
]


def duel_env(rules: Rules = "classic", render_mode: str | None = None) -> DuelEnv:
    """For PettingZoo: each of two players places its whole fleet, and then both fire."""
    # A hand-in starts anew for every game, and should not wait for PettingZoo's import.
    from .duel import DuelEnv

    return DuelEnv(rules, render_mode)


# With no wrappers, `gymnasium.make` gives an environment that has `action_masks` and draws itself.
gymnasium.register(
    "Battleship-v0",
    entry_point="battleship:BattleshipEnv",
    vector_entry_point="battleship:BattleshipVectorEnv",
    order_enforce=False,
    disable_env_checker=True,
)
