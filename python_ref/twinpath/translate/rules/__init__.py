"""Python's builtins, methods and modules, as tables: a signature, its effect and its Lua."""
