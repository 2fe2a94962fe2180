"""Arguments that Lua cannot tell from the ones that the hints ask for.

Lua gets the same value for `6.0` as for `6`, and for a tuple as for a list. No port can answer the
two differently, so the Python is asked about the one that its hint names.
"""

from collections.abc import Mapping
from typing import Any

from twinpath.harness.script.lines import Line, Script
from twinpath.harness.subject.signature import Signature
from twinpath.types.shapes import Items, Number, Shape


def as_hinted(shape: Shape | None, value: Any) -> Any:
    match shape, value:
        case Number(whole=True), float() if value.is_integer() and abs(value) <= 2**53:
            return int(value)
        case Items(item), list() | tuple() if shape.container is list and not shape.is_iterator:
            if type(value) in (list, tuple):
                return [as_hinted(item, each) for each in value]
    return value


def as_lua_sees(script: Script, signatures: Mapping[str, Signature]) -> Script:
    def line_of(line: Line) -> Line:
        signature = signatures[line.name]
        arguments = dict(line.arguments)
        for name in arguments.keys() - {signature.more_positional, signature.more_keywords}:
            arguments[name] = as_hinted(signature.shapes.get(name), arguments[name])
        return Line(line.name, arguments)

    return list(map(line_of, script))
