"""The error for a wrong call or file, and safe text for messages about it."""


class InputError(ValueError):
    """Something the user gave is wrong. The message is complete and needs no traceback."""


def printable(text: str) -> str:
    """Spell out control characters, so that a user's text cannot drive a terminal."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)


def error_text(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}".removesuffix(": ")
