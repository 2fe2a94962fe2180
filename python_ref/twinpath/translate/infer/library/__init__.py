"""Calls of builtins: choosing a rule, and the functions that the `Special` rules name."""
