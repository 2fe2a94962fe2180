"""What the user can set of a check."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from twinpath.bridge.pool import SECONDS
from twinpath.errors import InputError
from twinpath.harness.subject.assumptions import Assumption

CASES = 300


@dataclass(frozen=True)
class Settings:
    cases: int | None = CASES
    seed: int = 0
    keep: Path | None = None
    seconds: float = SECONDS
    tolerance: float = 0
    valid_only: bool = False
    compare: Callable[..., object] | None = None
    is_ascii: bool = False
    assumptions: Sequence[Assumption] = ()
    shares_inputs: bool = False
    """For the library: the first engine gets every input, and the others take turns."""

    def __post_init__(self) -> None:
        if not 0 <= self.tolerance < 1:
            raise InputError(f"tolerance: expected a number from 0 up to 1, got {self.tolerance}")
        if not 0 < self.seconds <= 86_400:
            raise InputError(f"seconds: expected a number above 0, up to 86400, got {self.seconds}")


@dataclass(frozen=True)
class Terms:
    """What a check may leave out or let pass."""

    assumed: tuple[str, ...] = ()
    is_ascii: bool = False
    valid_only: bool = False
    tolerance: float = 0

    @classmethod
    def joined(cls, parts: Iterable["Terms"]) -> "Terms":
        every = list(parts)
        return cls(
            tuple(dict.fromkeys(text for each in every for text in each.assumed)),
            any(each.is_ascii for each in every),
            any(each.valid_only for each in every),
            max((each.tolerance for each in every if each.tolerance), default=0),
        )

    @classmethod
    def of(cls, settings: Settings) -> "Terms":
        assumed = tuple(each.text for each in settings.assumptions)
        return cls(assumed, settings.is_ascii, settings.valid_only, settings.tolerance)

    def applied_to(self, settings: Settings) -> Settings:
        both = Terms.joined([Terms.of(settings), self])
        return replace(
            settings,
            assumptions=[Assumption(text) for text in both.assumed],
            is_ascii=both.is_ascii,
            valid_only=both.valid_only,
            tolerance=both.tolerance,
        )

    def __str__(self) -> str:
        parts = [f"`{text}`" for text in self.assumed]
        parts += ["text is ASCII"] if self.is_ascii else []
        parts += ["the Python does not raise"] if self.valid_only else []
        parts += [f"floats may differ by {self.tolerance:g}"] if self.tolerance else []
        return " and ".join(parts)
