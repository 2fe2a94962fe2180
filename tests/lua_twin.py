"""The Lua library behind the Python one's interface, so that one test runs on both."""

import importlib

import twinpath as tp
from twinpath.bridge.bundle import bundle
from twinpath.bridge.engines import MODULES


class LuaTwin:
    def __init__(self, engine):
        self.lupa = importlib.import_module(MODULES[engine])
        self.lua = self.lupa.LuaRuntime()
        self.library = self.lua.execute(bundle())
        self.classic = self

    def give(self, value):
        if isinstance(value, tuple):
            return self.lua.table(x=value[0] + 1, y=value[1] + 1)
        if isinstance(value, dict):
            return self.lua.table_from({key: self.give(item) for key, item in value.items()})
        return self.lua.table(*map(self.give, value)) if isinstance(value, list) else value

    def take(self, value):
        if self.lupa.lua_type(value) != "table" or value.kind:
            return value
        if value.entrances:
            lists = self.take(value.cells), value.cost, self.take(value.entrances)
            return tp.classic.EntrancePath(value.status, *lists)
        if value.status:
            return tp.Path(value.status, self.take(value.cells), value.cost)
        return (
            (value.x - 1, value.y - 1)
            if value.x is not None
            else list(map(self.take, value.values()))
        )

    def __getattr__(self, name):
        function = self.library[name] or self.library.classic[name]
        return lambda *given, **options: self.take(
            function(*map(self.give, given), *([self.give(options)] if options else []))
        )


def grid_of(twin, picture, moves="four"):
    return twin.parse_grid(picture.replace("/", "\n"), moves=moves)


def heat_rows(twin, heat):
    return [[twin.heat_at(heat, (x, y)) for x in range(heat.width)] for y in range(heat.height)]
