"""The inputs to try, and how each is made smaller."""
