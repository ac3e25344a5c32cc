"""The PettingZoo environment."""

from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from . import _engine
from .pictures import METADATA, as_html, rendered
from .spaces import Observation, Rules, duel_space

FIRST, SECOND = PLAYERS = ("player_0", "player_1")


class DuelEnv(AECEnv[str, Observation, SupportsIndex | None]):
    """An action is a cell's number. To lay a ship down from a cell, not across, add the number of cells.

    The only reward is 1 for a win or -1 for a loss. A repeated shot costs the turn.
    """

    metadata = METADATA | {"name": "battleship_v0", "is_parallelizable": False}

    def __init__(self, rules: Rules = "classic", render_mode: str | None = None) -> None:
        _engine.check_render_mode(render_mode, METADATA["render_modes"])
        setup = _engine.Setup(rules)
        self._duel = _engine.Duel(setup)
        self.render_mode = render_mode
        self.possible_agents = list(PLAYERS)
        self.observation_spaces = {player: duel_space(setup) for player in PLAYERS}
        self.action_spaces = {player: spaces.Discrete(2 * np.prod(setup.shape)) for player in PLAYERS}
        self.reset()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self._duel.reset(seed)
        self.agents = list(PLAYERS)
        self.agent_selection = FIRST
        self.rewards = dict.fromkeys(PLAYERS, 0.0)
        self._cumulative_rewards = dict.fromkeys(PLAYERS, 0.0)
        self.terminations = dict.fromkeys(PLAYERS, False)
        self.truncations = dict.fromkeys(PLAYERS, False)
        self.infos = {player: {"action_mask": self._duel.mask(player == SECOND)} for player in PLAYERS}

    def observe(self, agent: str) -> Observation:
        return self._duel.observe(PLAYERS.index(agent) == 1)

    def step(self, action: SupportsIndex | None) -> None:
        mover = self.agent_selection
        if self.terminations.get(mover) or self.truncations.get(mover):
            self._was_dead_step(action)
            return
        second_has_the_turn = self._duel.step(action)  # type: ignore[arg-type]  # None is a TypeError
        self.infos[mover] = {"action_mask": self._duel.mask(mover == SECOND)}
        if second_has_the_turn is not None:
            self.agent_selection = PLAYERS[second_has_the_turn]
        elif rewards := self._duel.rewards():
            self.rewards = dict(zip(PLAYERS, rewards, strict=True))
            self.terminations = dict.fromkeys(PLAYERS, True)
            self._accumulate_rewards()
        else:
            self.truncations = dict.fromkeys(PLAYERS, True)

    def action_masks(self) -> NDArray[np.bool_]:
        """True for each action that is of use to the player whose turn it is."""
        return self._duel.mask(self.agent_selection == SECOND).astype(bool)

    def render(self) -> str | NDArray[np.uint8] | None:
        """The game as the first player knows it."""
        return rendered(self.render_mode, self.observe(FIRST))

    def close(self) -> None:
        """It holds nothing that needs closing."""

    def _repr_html_(self) -> str:
        return as_html(self.observe(FIRST))
