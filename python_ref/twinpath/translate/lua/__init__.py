"""The last stage: a Lua tree, made valid and tidy, as text."""
