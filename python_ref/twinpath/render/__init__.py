"""Drawing a grid and what the algorithms make of it."""
