"""`io.StringIO`, as far as it is used to build text."""


class StringIO:
    def __init__(self) -> None:
        self.pieces: list[str] = []

    def write(self, text: str) -> int:
        self.pieces.append(text)
        return len(text)

    def getvalue(self) -> str:
        return "".join(self.pieces)

    def close(self) -> None:
        pass

    def __enter__(self) -> "StringIO":
        return self

    def __exit__(self, *_: object) -> None:
        pass
