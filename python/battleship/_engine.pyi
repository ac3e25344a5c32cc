from collections.abc import Callable, Mapping, Sequence
from os import PathLike
from typing import Any, Literal, SupportsIndex, final

import numpy as np
from numpy.typing import NDArray

from .spaces import Observation

__all__ = [
    "Setup",
    "check_render_mode",
    "Bot",
    "Duel",
    "Measure",
    "measure",
    "play",
    "check_observation",
    "Single",
    "Vector",
]

@final
class Bot:
    """A built-in bot, which knows only the observation that it is given. Call it, or its `choose`."""

    def __new__(cls, level: str = "expert", seed: int | None = None) -> Bot: ...
    def __getnewargs__(self) -> tuple[str, int]: ...
    def __call__(self, observation: Mapping[str, Any]) -> int: ...
    def choose(self, observation: Mapping[str, Any]) -> int:
        """Its action: a shot, or in a duel the place of its next ship."""
    def chances(self, observation: Mapping[str, Any]) -> NDArray[np.float32] | None:
        """For each cell's number, the chance that a shot there hits. None if that cannot be estimated."""

@final
class Measure:
    """The mean number of shots that sink a fleet, with the luck taken out."""

    @property
    def mean(self) -> float: ...
    @property
    def reach(self) -> float:
        """How far its 95% interval reaches each way."""
    @property
    def fleets(self) -> int: ...
    @property
    def rules(self) -> str: ...

def measure(
    choose: Callable[[Observation], SupportsIndex],
    rules: str | PathLike[str] = ...,
    *,
    seed: int | None = None,
    fleets: int | None = None,
) -> Measure:
    """Has `choose` sink fleets until its mean is known within one shot, as a class does for a mark."""

def play(
    choose: Callable[[Observation], SupportsIndex],
    *,
    place: Callable[[Observation], SupportsIndex] | None = None,
    team: str = "Python",
    dir: str | PathLike[str] = ...,
    opponent: str | None = None,
    seed: int | None = None,
) -> Literal["win", "loss", "draw"]:
    """Plays one game through the `in/` and `out/` of `dir`."""

def check_observation(observation: object) -> None: ...
def check_render_mode(mode: str | None, known: Sequence[str]) -> None: ...

@final
class Setup:
    def __new__(cls, rules: str | PathLike[str]) -> Setup: ...
    @property
    def shape(self) -> tuple[int, int]: ...
    @property
    def lengths(self) -> list[int]: ...

@final
class Single:
    def __new__(cls, setup: Setup, opponent: str | None) -> Single: ...
    def reset(self, seed: int | None) -> tuple[Observation, dict[str, Any]]: ...
    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]: ...
    def observe(self) -> Observation: ...
    def scene(self) -> Observation: ...
    def __deepcopy__(self, _memo: object) -> Single: ...

# The observations, and the mask.
_Seen = tuple[Observation, NDArray[np.int8]]

@final
class Vector:
    def __new__(cls, setup: Setup, opponent: str | None, count: int) -> Vector: ...
    def reset(self, seeds: Sequence[int | None] | None) -> _Seen: ...
    def step(
        self, actions: NDArray[np.int64]
    ) -> tuple[_Seen, NDArray[np.float32], NDArray[np.bool_], NDArray[np.bool_]]: ...
    def observe(self) -> _Seen: ...
    def __deepcopy__(self, _memo: object) -> Vector: ...

@final
class Duel:
    def __new__(cls, setup: Setup) -> Duel: ...
    def reset(self, seed: int | None) -> None: ...
    def step(self, action: SupportsIndex) -> bool | None: ...
    def rewards(self) -> list[float] | None: ...
    def observe(self, is_second: bool) -> Observation: ...
    def mask(self, is_second: bool) -> NDArray[np.int8]: ...
    def __deepcopy__(self, _memo: object) -> Duel: ...
