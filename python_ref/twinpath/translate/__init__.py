"""Python to Lua, in four stages: parse, type, lower and print."""
