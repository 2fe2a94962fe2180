"""Python's builtins, methods and modules, as tables of rules. Importing this fills them in."""
