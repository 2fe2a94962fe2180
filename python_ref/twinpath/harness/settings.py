"""What the user can set of a check."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from twinpath.bridge.pool import SECONDS
from twinpath.errors import InputError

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
    shares_inputs: bool = False
    """For the library: the first engine gets every input, and the others take turns."""

    def __post_init__(self) -> None:
        if not 0 <= self.tolerance < 1:
            raise InputError(f"tolerance: expected a number from 0 up to 1, got {self.tolerance}")
        if not 0 < self.seconds <= 86_400:
            raise InputError(f"seconds: expected a number above 0, up to 86400, got {self.seconds}")
