"""`uuid.uuid4`. It is random in Python too, so only that ids differ can matter."""

import random

DIGITS = "0123456789abcdef"
GENERATORS: list[random.Random] = []
"""It is made at the first draw, so that the host can seed `math.random` before then."""


class UUID:
    def __init__(self, digits: str) -> None:
        self.hex = digits

    def __str__(self) -> str:
        text = self.hex
        return f"{text[:8]}-{text[8:12]}-{text[12:16]}-{text[16:20]}-{text[20:]}"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, UUID) and self.hex == other.hex

    def __hash__(self) -> int:
        return hash(self.hex)


def uuid4() -> UUID:
    if not GENERATORS:
        GENERATORS.append(random.Random())
    digits = [DIGITS[GENERATORS[0].getrandbits(4)] for _ in range(32)]
    digits[12], digits[16] = "4", DIGITS[8 + GENERATORS[0].getrandbits(2)]
    return UUID("".join(digits))
