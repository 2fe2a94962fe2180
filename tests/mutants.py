"""Change one token of the Lua library at random, many times, and see whether a check notices.

A mutant that survives a whole default run is listed, to be judged: does it change any result?
"""

import argparse
import random
import re
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace

from twinpath.bridge import engines
from twinpath.bridge.bundle import bundle
from twinpath.bridge.messages import Chunk
from twinpath.bridge.pool import Pool
from twinpath.harness import run
from twinpath.harness.check import shrink
from twinpath.suites import builtin

BOTH_WAYS = "< <=,> >=,== ~=,+ -,and or,true false,min max,floor ceil,x y,width height"
PAIRS = [pair.split() for pair in BOTH_WAYS.split(",")]
SWAPS = dict(PAIRS) | {b: a for a, b in PAIRS} | {"*": "+", "/": "*", "%": "*", "not": ""}
TOKEN = re.compile(r"""--[^\n]*|"(?:\\.|[^"\\])*"|'[^']*'|\d+\.?\d*|\w+|[<>=~]=|\S""")


def changed(token):
    return str(int(token) + 1) if token.isdigit() else SWAPS.get(token)


def killer(source):
    """The first pair that fails."""
    shrink.SHRINK_SECONDS = 0
    port = replace(builtin.library_port(), chunk=Chunk("twinpath.lua", source.encode()))
    with Pool() as pool:
        # The first two passes are parts of the last, and only save time.
        for names, cases in [(["lua54"], 30), (["lua54"], 300), (engines.choose([])[0], 300)]:
            for pair in builtin.builtin_pairs(port):
                if run.check_pair(pair.with_settings(cases=cases), pool, names).failures:
                    return pair.name
    return None


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    given, source = parser.parse_args(), bundle()
    tokens = [token for token in TOKEN.finditer(source) if changed(token[0]) is not None]
    chosen = random.Random(given.seed).sample(tokens, given.count)
    mutants = [source[: t.start()] + changed(t[0]) + source[t.end() :] for t in chosen]
    survivors = 0
    with ProcessPoolExecutor() as processes:
        for token, caught in zip(chosen, processes.map(killer, mutants), strict=True):
            survivors += not caught
            before, after = source[: token.start()].split("\n"), source[token.end() :].split("\n")
            line = f"{before[-1]}[{token[0]} -> {changed(token[0])}]{after[0]}".strip()
            print(caught or "SURVIVED", f"line {len(before)}: {line}", flush=True)
    print(f"{given.count - survivors} caught, {survivors} survived")


if __name__ == "__main__":
    main()
