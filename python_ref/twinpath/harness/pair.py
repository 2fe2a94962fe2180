"""A pair: a Python subject, its Lua twin, and the inputs to try on both."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from twinpath.bridge.messages import Port
from twinpath.bridge.pool import SECONDS
from twinpath.bridge.values import Value
from twinpath.errors import InputError
from twinpath.harness.inputs.source import CASES, Inputs
from twinpath.harness.subject.signature import Signature
from twinpath.harness.subject.subjects import Input, Subject


@dataclass(frozen=True)
class Settings:
    cases: int | None = CASES
    seed: int = 0
    keep: Path | None = None
    seconds: float = SECONDS
    tolerance: float = 0
    valid_only: bool = False
    compare: Callable[..., object] | None = None
    shares_inputs: bool = False
    """For the library: the first engine gets every input, and the others take turns."""

    def __post_init__(self) -> None:
        if not 0 <= self.tolerance < 1:
            raise InputError(f"tolerance: expected a number from 0 up to 1, got {self.tolerance}")
        if not 0 < self.seconds <= 86_400:
            raise InputError(f"seconds: expected a number above 0, up to 86400, got {self.seconds}")


@dataclass(frozen=True)
class Presentation:
    tally: Callable[[Any], Iterable[str]] | None = None
    draw: Callable[[Input, Value], list[str]] | None = None


@dataclass(frozen=True)
class Pair:
    name: str
    subject: Subject
    port: Port
    inputs: Inputs
    lua_name: str | None = None
    """None looks for the Python name, in any of Lua's usual spellings."""
    examples: Sequence[Input] = ()
    invariants: Sequence[Callable[..., object]] = ()
    unchecked: Mapping[Signature, str] = field(default_factory=dict)
    """Why no inputs can be made for a function or method."""
    settings: Settings = Settings()
    presentation: Presentation = Presentation()

    @property
    def is_users(self) -> bool:
        """Whether it is anybody's code, and not the library's."""
        return self.port.shadowed

    def with_settings(self, **changes: Any) -> "Pair":
        return replace(self, settings=replace(self.settings, **changes))
