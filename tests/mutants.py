"""Change one token of the Lua library at random, many times, and see whether a check notices.

A mutant that survives a whole default run is listed, to be judged: does it change any result?
"""

import argparse
import random
import re
from dataclasses import replace

from twinpath.bridge import engines
from twinpath.bridge.bundle import bundle
from twinpath.bridge.messages import Chunk
from twinpath.bridge.pool import Pool
from twinpath.harness import run
from twinpath.suites import builtin

BOTH_WAYS = "< <=,> >=,== ~=,+ -,and or,true false,min max,floor ceil,x y,width height"
PAIRS = [pair.split() for pair in BOTH_WAYS.split(",")]
SWAPS = dict(PAIRS) | {b: a for a, b in PAIRS} | {"*": "+", "/": "*", "%": "*", "not": ""}
TOKEN = re.compile(r"""--[^\n]*|"(?:\\.|[^"\\])*"|'[^']*'|\d+\.?\d*|\w+|[<>=~]=|\S""")


def changed(token):
    return str(int(token) + 1) if token.isdigit() else SWAPS.get(token)


def killer(source, pool, passes):
    port = replace(builtin.library_port(), chunk=Chunk("twinpath.lua", source.encode()))
    for names, cases in passes:
        for pair in builtin.builtin_pairs(port):
            if run.check_pair(replace(pair, cases=cases), pool, names).failures:
                return pair.name
    return None


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    given, source = parser.parse_args(), bundle()
    tokens = [token for token in TOKEN.finditer(source) if changed(token[0]) is not None]
    run.SHRINK_SECONDS = 0
    # The first passes are parts of the last, and only save time.
    passes = [(["lua54"], 30), (["lua54"], 300), (engines.choose([])[0], 300)]
    survivors = 0
    with Pool() as pool:
        for token in random.Random(given.seed).sample(tokens, given.count):
            before, after = source[: token.start()], source[token.end() :]
            caught = killer(before + changed(token[0]) + after, pool, passes)
            survivors += not caught
            line = (
                before.rpartition("\n")[2]
                + f"[{token[0]} -> {changed(token[0])}]"
                + after.partition("\n")[0]
            )
            print(
                caught or "SURVIVED", f"line {before.count(chr(10)) + 1}:", line.strip(), flush=True
            )
    print(f"{given.count - survivors} caught, {survivors} survived")


if __name__ == "__main__":
    main()
