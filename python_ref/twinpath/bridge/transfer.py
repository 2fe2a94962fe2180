"""Moving values into and out of a lupa runtime, exactly or not at all.

lupa's own conversion empties a repeated row, passes lists as userdata, rounds large integers and
fails on strings that are not UTF-8, so only flat tables of plain values are handed to it.
"""

from collections.abc import Callable
from typing import Any

from twinpath.bridge.messages import Handle
from twinpath.bridge.values import (
    MAX_DEPTH,
    LuaFunction,
    Named,
    Unconvertible,
    Value,
    decode,
    encode,
    literal,
    table,
)

IS_OBJECT = """
return function(value)
  for _, field in next, value do
    if type(field) == "function" then return true end
  end
  return getmetatable(value) ~= nil
end
"""


class Transfer:
    def __init__(self, lupa: Any, runtime: Any, has_integers: bool, keeps_objects: bool) -> None:
        self.evaluate = runtime.eval
        self.functions: dict[LuaFunction, Any] = {}
        self.dress: dict[str, Callable[[Any], Any]] = {}
        """By a record's name: what gives a table the methods of its class."""
        self.lua_type = lupa.lua_type
        self.table_from = runtime.table_from
        self.same = runtime.eval("rawequal")
        self.is_object = runtime.execute(IS_OBJECT) if keeps_objects else None
        self.objects: list[Any] = []
        self.largest = 2**63 - 1 if has_integers else 2**53

    def give(self, value: Value | tuple[bool] | Handle) -> Any:
        if isinstance(value, str):
            return encode(value)
        if isinstance(value, LuaFunction):
            if value not in self.functions:
                self.functions[value] = self.evaluate(encode(value.source))
            return self.functions[value]
        if isinstance(value, Handle):
            return self.objects[value.number]
        if isinstance(value, list):
            return self.table_from([self.give(item) for item in value])
        if isinstance(value, dict):
            made = self.table_from([])
            for key, item in value.items():
                made[self.give(key[0] if isinstance(key, tuple) else key)] = self.give(item)
            dress = self.dress.get(value.class_name) if isinstance(value, Named) else None
            return dress(made) if dress else made
        if isinstance(value, int) and abs(value) > self.largest:
            power = "2^53" if self.largest == 2**53 else "2^63"
            raise Unconvertible(f"holds {literal(value)}, which is beyond this engine's {power}")
        return value

    def take(self, value: Any, inside: tuple[Any, ...] = ()) -> Any:
        if value is None or isinstance(value, int | float):
            return value
        if isinstance(value, bytes):
            return decode(value)
        if (kind := self.lua_type(value)) != "table":
            for given, function in self.functions.items():
                if self.same(value, function):
                    return given
            raise Unconvertible(f"holds a {kind}, which cannot be compared")
        if self.is_object and self.is_object(value):
            self.objects.append(value)
            return Handle(len(self.objects) - 1)
        if len(inside) == MAX_DEPTH:
            if any(self.same(value, outer) for outer in inside):
                raise Unconvertible("is cyclic: a table contains itself")
            raise Unconvertible(f"is nested more than {MAX_DEPTH} deep")
        inside = (*inside, value)
        keys = list(value.keys())
        items = [v if type(v) is int else self.take(v, inside) for v in value.values()]
        kinds = set(map(type, keys))
        # Lists and records are most of what crosses, so they skip the general way.
        if kinds == {int} and keys == list(range(1, len(keys) + 1)):
            return items
        if kinds == {bytes}:
            return dict(sorted(zip(map(decode, keys), items, strict=True)))
        return table(zip([self.take(key, inside) for key in keys], items, strict=True))
