"""The Lua that does what a Python operation does, where no short expression can."""
