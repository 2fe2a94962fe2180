"""What is checked: the Python, its parameters and their types."""
