"""The Lua library behind the Python one's interface, so that one test runs on both."""

from dataclasses import dataclass, replace

import twinpath as tp
from twinpath.bridge.instance import Instance
from twinpath.bridge.messages import Calls, Chunk, Handle
from twinpath.suites.builtin import library_port

# With a metatable, a grid, heat map or job stays in Lua.
DRIVER = b"""
local tp, calls = ..., { field = rawget }
local function kept(result, ...)
  return type(result) == "table" and result.kind and setmetatable(result, {}) or result, ...
end
for _, owner in ipairs({ tp, tp.classic }) do
  for name, call in pairs(owner) do
    calls[name] = function(...)
      return kept(call(...))
    end
  end
end
return calls
"""


@dataclass
class InLua:
    twin: "LuaTwin"
    handle: Handle

    def __getattr__(self, name):
        return self.twin.field(self, name)


class LuaTwin:
    def __init__(self, engine):
        port = replace(library_port(), driver=Chunk("driver.lua", DRIVER), keeps_objects=True)
        self.instance, self.classic = Instance(engine, port, is_backwards=False), self
        self.instance.load()

    def shifted(self, value):
        if isinstance(value, tuple):
            return {axis: part + 1 for axis, part in zip("xyz", value, strict=False)}
        if isinstance(value, dict):
            return {key: self.shifted(item) for key, item in value.items()}
        if isinstance(value, list):
            return list(map(self.shifted, value))
        return value.handle if isinstance(value, InLua) else value

    def as_python(self, value):
        match value:
            case {"status": status, "cells": cells}:
                parts = status, self.as_python(cells), value.get("cost")
                if "entrances" in value:
                    return tp.classic.EntrancePath(*parts, self.as_python(value["entrances"]))
                return tp.Path(*parts)
            case {"x": _, "y": _}:
                return tuple(value[axis] - 1 for axis in "xyz" if axis in value)
            case {"cost": _}:
                return tp.Link(**value)
            case list():
                return list(map(self.as_python, value))
        return InLua(self, value) if isinstance(value, Handle) else value

    def __getattr__(self, name):
        def call(*given, **options):
            arguments = self.shifted([*given, *([options] if options else [])])
            (reply,) = self.instance.play(Calls.one(name, *arguments))
            if reply.error is not None:
                raise ValueError(reply.error)
            return tuple(reply.values) if reply.values[1:] else self.as_python(reply.values[0])

        return call


def grid_of(twin, picture, moves="four"):
    return twin.parse_grid(picture.replace("/", "\n"), moves=moves)


def heat_rows(twin, heat):
    return [[twin.heat_at(heat, (x, y)) for x in range(heat.width)] for y in range(heat.height)]
