def last_key(n: int) -> int:
    seen = {k: k for k in (9, 3, 7, 1, n)}
    total = 0
    for k in seen:  # noqa: B007
        total += 1  # noqa: SIM113
    return k


class _Log:
    def __init__(self) -> None:
        self.seen: list[int] = []

    def get(self, k: int) -> int:
        self.seen.append(k)
        return 1


def asked(n: int) -> list[int]:
    log, total = _Log(), 0
    for k in {k: k for k in (900, 30, 70, n)}:
        total += log.get(k)
    return log.seen
