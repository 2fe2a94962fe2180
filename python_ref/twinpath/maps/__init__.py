"""Map files and pictures."""
