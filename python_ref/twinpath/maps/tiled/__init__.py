"""Tiled maps, saved as XML or JSON or exported as Lua."""
