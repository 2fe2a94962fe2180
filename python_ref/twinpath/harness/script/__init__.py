"""A script of calls, the one kind of case: its lines, what it holds, and its form in Lua."""
