"""An input as Python and as Lua that can be pasted."""

import enum
import math
from typing import Any

from twinpath.bridge.messages import WHOLE_MODULE, Call, Function
from twinpath.bridge.values import literal
from twinpath.harness.inputs.codec import Seeded
from twinpath.harness.pair import Input, Pair
from twinpath.harness.subject.convert import fields_of


def python_literal(value: Any) -> str:
    kind = type(value)
    if isinstance(value, enum.Enum):
        return f"{kind.__name__}.{value.name}"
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
        lone = "," * (len(value) == 1)
        return (
            f"[{inside}]"
            if kind is list
            else f"{{{inside}}}"
            if kind is set
            else f"({inside}{lone})"
        )
    return hex(value) if kind is int and value.bit_length() > 1024 else repr(value)


def named(arguments: Input) -> str:
    return ", ".join(f"{name}={python_literal(value)}" for name, value in arguments.items())


def python_lines(pair: Pair, given: Input) -> list[str]:
    lines = []
    for signature, arguments in pair.steps(given):
        by_position, by_name = signature.split(arguments)
        parts = [*map(python_literal, by_position), *([named(by_name)] if by_name else [])]
        is_property = isinstance(getattr(pair.python, signature.name, None), property)
        lines.append(signature.name + f"({', '.join(parts)})" * (not is_property))
    return [f"it = {lines[0]}", *(f"it.{line}" for line in lines[1:])] if pair.is_class else lines


def lua_lines(pair: Pair, given: Input, call: Call, twin: Function) -> list[str]:
    lines = []
    for (signature, arguments), step in zip(pair.steps(given), [call, *call.methods], strict=True):
        parts = [literal(argument) for argument in step.arguments]
        for at, parameter in enumerate([] if pair.adapter else signature.positional):
            if isinstance(generator := arguments.get(parameter.name), Seeded):
                parts[at] = f"random.new({generator.first})"
        while parts[-1:] == ["nil"]:
            parts.pop()
        lines.append(f"({', '.join(parts)})")
    owner, _, name = (call.name if twin.is_global else f"port.{call.name}").rpartition(".")
    first = (owner and owner + (":" if twin.takes_self else ".")) + name + lines[0]
    first = f"port{lines[0]}" if call.name == WHOLE_MODULE else first
    methods = (f"it:{m.name}{line}" for m, line in zip(call.methods, lines[1:], strict=True))
    return [f"local it = {first}", *methods] if pair.is_class else [first]
