"""A long list of plain values, left in the file's text until its length has been checked."""

import re
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Packed:
    content: str = field(repr=False)
    start: int
    end: int

    def __len__(self) -> int:
        last = self.content.rfind(",", self.start, self.end)
        has_tail = re.compile(r"\S").search(self.content, max(last + 1, self.start), self.end)
        return self.content.count(",", self.start, self.end) + bool(has_tail)

    def texts(self) -> list[str]:
        return self.content[self.start : self.end].split(",")[: len(self)]
