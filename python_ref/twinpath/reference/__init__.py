"""The algorithms, written to be read. Each module has a Lua twin of the same name."""
