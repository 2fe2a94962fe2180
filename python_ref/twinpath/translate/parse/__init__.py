"""The first stage: Python files as trees, with their comments and what they need."""
