"""Type hints as trees of shapes, which the harness and the translator both read."""
