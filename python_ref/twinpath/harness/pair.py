"""A pair: a Python subject, its Lua twin, and the inputs to try on both."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from twinpath.bridge.messages import Port
from twinpath.bridge.values import Value
from twinpath.harness.inputs.source import Inputs
from twinpath.harness.script.lines import Script
from twinpath.harness.settings import Settings
from twinpath.harness.subject.subjects import Example, Subject


@dataclass(frozen=True)
class Presentation:
    tally: Callable[[Any], Iterable[str]] | None = None
    draw: Callable[[Example, Value], list[str]] | None = None


@dataclass(frozen=True)
class Pair:
    name: str
    subject: Subject
    port: Port
    inputs: Inputs
    lua_name: str | None = None
    """None looks for the Python name, in any of Lua's usual spellings."""
    examples: Sequence[Script] = ()
    invariants: Sequence[Callable[..., object]] = ()
    unchecked: Mapping[str, str] = field(default_factory=dict)
    """By line name: why no inputs can be made for it."""
    python_names: Collection[str] = ()
    """What is public in its module. A Lua function of such a name is a twin, and no control."""
    settings: Settings = field(default_factory=Settings)
    presentation: Presentation = Presentation()

    @property
    def is_users(self) -> bool:
        """Whether it is anybody's code, and not the library's."""
        return self.port.shadowed

    def with_settings(self, **changes: Any) -> "Pair":
        return replace(self, settings=replace(self.settings, **changes))
