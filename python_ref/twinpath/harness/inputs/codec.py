"""Inputs as JSON, losslessly. Reading never imports a module or runs the file's text."""

import dataclasses
import enum
import functools
import math
import random
import sys
from collections import deque
from typing import Any

from twinpath.harness.script.lines import By, Key, Ref
from twinpath.harness.subject.callbacks import Pure
from twinpath.harness.subject.records import fields_of

COLLECTIONS: dict[str, type] = {"tuple": tuple, "set": set, "frozenset": frozenset, "deque": deque}


class Seeded(random.Random):
    """A generator that remembers its seed. Each call gets a fresh copy."""

    def __init__(self, first: int) -> None:
        super().__init__(first)
        self.first = first

    def __reduce__(self) -> tuple[Any, ...]:
        return Seeded, (self.first,)

    def __deepcopy__(self, _: object) -> random.Random:
        return random.Random(self.first)

    def __repr__(self) -> str:
        return f"random.Random({self.first})"


def class_name(value: object) -> str:
    return f"{type(value).__module__}:{type(value).__qualname__}"


def pack(value: Any) -> Any:
    """JSON's own types stand for themselves; anything else is an object that names its type."""
    kind = type(value)
    if value is None or kind in (bool, int, str) or (kind is float and math.isfinite(value)):
        return value
    if kind is list:
        return [pack(item) for item in value]
    if isinstance(value, dict):
        return {"dict": [[pack(key), pack(item)] for key, item in value.items()]}
    if kind in COLLECTIONS.values():
        items = [pack(item) for item in value]
        return {kind.__name__: sorted(items, key=repr) if kind in (set, frozenset) else items}
    if kind is float:
        return {"float": repr(value)}
    if kind is Pure:
        return {"function": pack([value.form, value.readings, value.results, value.in_lua])}
    if isinstance(value, Ref):
        return {"held": [value.line, value.parameter, [[by.value, key] for by, key in value.path]]}
    if kind is By:
        return {"by": value.value}
    if kind is bytes:
        return {"bytes": value.hex()}
    if isinstance(value, random.Random):
        return {"random": value.first if isinstance(value, Seeded) else pack(value.getstate())}
    if isinstance(value, enum.Enum):
        return {"enum": [class_name(value), pack(value.value)]}
    if hasattr(value, "dtype"):
        tag = "array" if kind.__name__ == "ndarray" else "scalar"
        return {tag: [str(value.dtype), list(value.shape), pack(value.tolist())]}
    if (fields := fields_of(value)) is not None:
        return {"record": [class_name(value), pack(fields)]}
    raise TypeError(f"a {kind.__name__} cannot be kept")


def find_class(name: str) -> Any:
    module, qualified = name.split(":")
    found: Any = functools.reduce(getattr, qualified.split("."), sys.modules[module])
    is_record = dataclasses.is_dataclass(found) or hasattr(found, "_asdict")
    if not (isinstance(found, type) and (is_record or issubclass(found, enum.Enum))):
        raise TypeError(f"{name} is not a dataclass, named tuple or enum")
    return found


def unpack_record(kind: Any, fields: dict[str, Any]) -> Any:
    if issubclass(kind, tuple):
        return kind._make(fields[name] for name in kind._fields)
    record = object.__new__(kind)  # __post_init__ has had its turn already
    for field in dataclasses.fields(kind):
        has_default = field.name not in fields and field.default is not dataclasses.MISSING
        object.__setattr__(record, field.name, field.default if has_default else fields[field.name])
    return record


def public_key(by: By, key: Any) -> Key:
    """A kept file can lead only to what a game could reach."""
    if by is By.FIELD and (not key.isidentifier() or key[0] == "_"):
        raise ValueError(f"{key!r} is not a public field")
    return by, key


def unpack(data: Any) -> Any:
    if not isinstance(data, dict):
        return [unpack(item) for item in data] if isinstance(data, list) else data
    ((tag, body),) = data.items()
    match tag, unpack(body):
        case "dict", pairs:
            return dict(pairs)
        case "float", text:
            return float(text)
        case "function", parts:
            return Pure(*parts)
        case "held", [int(line), parameter, path]:
            return Ref(line, parameter, tuple(public_key(By(by), key) for by, key in path))
        case "by", text:
            return By(text)
        case "bytes", text:
            return bytes.fromhex(text)
        case "random", int(seed):
            return Seeded(seed)
        case "random", state:
            generator = random.Random()
            generator.setstate(state)
            return generator
        case "enum", [name, value]:
            return find_class(name)(value)
        case "record", [name, fields]:
            return unpack_record(find_class(name), fields)
        case "array" | "scalar", [dtype, shape, items]:
            import numpy as np

            array = np.array(items, dtype).reshape(shape)
            return array if tag == "array" else array[()]
        case _, items:
            return COLLECTIONS[tag](items)
