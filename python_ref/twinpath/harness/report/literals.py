"""A value as Python source."""

import enum
import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from twinpath.harness.subject.callbacks import Pure
from twinpath.harness.subject.records import fields_of
from twinpath.types.shapes import NotData

LONGEST_RUN = 20
"""A longer run of one item is written as a product."""


@dataclass(frozen=True)
class Source(NotData):
    """Written as it stands, such as the name of a variable."""

    text: str

    def __repr__(self) -> str:
        return self.text


@dataclass(frozen=True, repr=False)
class Iterated:
    items: Any


def is_long_run(items: str | bytes | list[Any]) -> bool:
    if len(items) <= LONGEST_RUN:
        return False
    is_plain = not isinstance(items, list) or isinstance(items[0], int | float | str)
    return is_plain and repr(items) == repr(items[:1] * len(items))


def python_literal(value: Any) -> str:
    kind = type(value)
    if isinstance(value, enum.Enum):
        is_member = value.name in kind.__members__  # a Flag may be several, or none
        return f"{kind.__name__}.{value.name}" if is_member else f"{kind.__name__}({value.value})"
    if isinstance(value, Iterated):
        return f"iter({python_literal(value.items)})"
    if isinstance(value, Pure):
        return value.text(False, list(map(python_literal, value.results)))
    if isinstance(value, str | bytes | list) and is_long_run(value):
        return f"{python_literal(value[:1])} * {len(value)}"
    if isinstance(value, float) and not math.isfinite(value):
        return f'float("{value}")'
    if kind.__name__ == "ndarray":
        return f"np.array({python_literal(value.tolist())}, dtype={str(value.dtype)!r})"
    if (fields := fields_of(value)) is not None:
        return f"{kind.__name__}({named(fields)})"
    if kind is dict:
        pairs = (f"{python_literal(key)}: {python_literal(item)}" for key, item in value.items())
        return "{" + ", ".join(pairs) + "}"
    if kind in (list, tuple, set) and value:
        items = [python_literal(item) for item in value]
        inside = ", ".join(sorted(items) if kind is set else items)
        if kind is tuple:
            return f"({inside},)" if len(value) == 1 else f"({inside})"
        return f"[{inside}]" if kind is list else f"{{{inside}}}"
    return hex(value) if kind is int and value.bit_length() > 1024 else repr(value)


def named(arguments: Mapping[str, Any]) -> str:
    return ", ".join(f"{name}={python_literal(value)}" for name, value in arguments.items())
