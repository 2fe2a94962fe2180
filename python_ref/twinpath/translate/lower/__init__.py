"""From the typed tree to a Lua tree, in one pass that decides no types."""
