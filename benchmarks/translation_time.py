"""How long translating takes as a file grows: python benchmarks/translation_time.py"""

import tempfile
import time
from pathlib import Path

from twinpath.harness.subject import python_file
from twinpath.translate.target import Target
from twinpath.translate.translator import translate

SEPARATE = """
def f{n}(xs: list[int], k: int) -> int:
    total = 0
    for x in xs:
        if x > k:
            total += x * 2
        else:
            total -= {n}
    return total

"""
CHAINED = """
def f{n}(x: int, xs: list[int]) -> int:
    xs.append(x)
    return f{next}(x + 1, xs)
"""
LAST = "def f{n}(x: int, xs: list[int]) -> int:\n    return x\n"


def seconds_for(function: str, count: int) -> float:
    """The processor time for a file of so many functions."""
    source = "".join(function.format(n=n, next=n + 1) for n in range(count))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"many_{len(source)}.py")
        path.write_text(source + LAST.format(n=count), "utf-8")
        module, start = python_file.load(path), time.process_time()
        translate(module, None, Target(), {})
        return time.process_time() - start


if __name__ == "__main__":
    for count in (200, 2000):
        print(f"{count * 10:,} lines: {seconds_for(SEPARATE, count):.1f} s")
    for count in (160, 1600):
        print(f"a chain of {count:,} functions: {seconds_for(CHAINED, count):.1f} s")
