"""Check your own Python against its Lua twin. See docs/testing.md."""

from twinpath.harness.by_hand import LuaError, load_lua
from twinpath.harness.declare import pair
from twinpath.hints import Cell, Index
from twinpath.suites.own_pathfinder import maps

__all__ = ["Cell", "Index", "LuaError", "load_lua", "maps", "pair"]
