"""The Gymnasium environments: one board, and many."""

from collections.abc import Sequence
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from . import _engine
from .pictures import METADATA, as_html, rendered
from .spaces import FRESH, Observation, Rules, firing_space

Info = dict[str, Any]


class BattleshipEnv(gymnasium.Env[Observation, SupportsIndex]):
    """Sinks a fleet, for -1 a miss. Against an `opponent`, the only reward is 1 for a win or -1 for a loss.

    A repeated shot is wasted. A game is truncated after as many shots as there are cells.
    """

    metadata = METADATA

    def __init__(
        self, rules: Rules = "classic", opponent: str | None = None, render_mode: str | None = None
    ) -> None:
        _engine.check_render_mode(render_mode, METADATA["render_modes"])
        setup = _engine.Setup(rules)
        self._game = _engine.Single(setup, opponent)
        self.render_mode = render_mode
        self.observation_space = firing_space(setup)
        self.action_space = gymnasium.spaces.Discrete(np.prod(setup.shape))

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        super().reset(seed=int(seed) if isinstance(seed, np.integer) else seed)
        return self._game.reset(seed)

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, Info]:
        return self._game.step(action)

    def action_masks(self) -> NDArray[np.bool_]:
        """True for each cell that has not been fired at."""
        return np.asarray(self._game.observe()["board"][FRESH], dtype=bool).ravel()

    def render(self) -> Any:  # noqa: ANN401 (as in Gymnasium, it depends on the mode)
        return rendered(self.render_mode, self._game.scene())

    def _repr_html_(self) -> str:
        return as_html(self._game.scene())


class BattleshipVectorEnv(VectorEnv[Observation, ArrayLike, NDArray[Any]]):
    """Many boards of `BattleshipEnv`. One whose game has ended ignores its next action, and begins anew."""

    metadata = METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        rules: Rules = "classic",
        opponent: str | None = None,
        render_mode: str | None = None,
    ) -> None:
        _engine.check_render_mode(render_mode, METADATA["render_modes"])
        setup = _engine.Setup(rules)
        self._games = _engine.Vector(setup, opponent, num_envs)
        self.num_envs = num_envs
        self.render_mode = render_mode
        self.single_observation_space = firing_space(setup)
        self.single_action_space = gymnasium.spaces.Discrete(np.prod(setup.shape))
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """With one `seed`, board n plays as a single environment does with `seed + n`."""
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
            seed = range(seed, seed + self.num_envs)
        observations, mask = self._games.reset(seed)
        return observations, self._info(mask)

    def step(self, actions: ArrayLike) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], Info]:
        cells = np.asarray(actions).astype(np.int64, casting="same_kind", copy=False)
        (observations, mask), rewards, terminations, truncations = self._games.step(cells)
        return observations, rewards, terminations, truncations, self._info(mask)

    def _info(self, mask: NDArray[np.int8]) -> Info:
        return {"action_mask": mask, "_action_mask": np.ones(self.num_envs, dtype=bool)}

    def action_masks(self) -> NDArray[np.bool_]:
        """For each board, True for each cell that has not been fired at."""
        return self._games.observe()[1].astype(bool)

    def _first_boards(self, count: int) -> list[Observation]:
        observations, _ = self._games.observe()
        return [{"board": board} for board in observations["board"][:count]]

    def render(self) -> tuple[Any, ...] | None:
        if self.render_mode is None:
            return None
        return tuple(rendered(self.render_mode, board) for board in self._first_boards(self.num_envs))

    def _repr_html_(self) -> str:
        return as_html(self._first_boards(1)[0])
