"""Pairs, comparison, diagnosis and reports. Nothing here knows about grids."""
