"""Parts of Python, written in Python. They are translated as a library is, where they are used."""
