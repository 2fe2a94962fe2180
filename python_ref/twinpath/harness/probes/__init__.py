"""Probes in the Python, which tell the search what a run did. The Lua's are in the bridge."""
