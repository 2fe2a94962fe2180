"""Times ported numpy on 256 x 256, against numpy itself and loops in Lua: make array-speed."""

import time
from pathlib import Path

import numpy as np
from lupa import lua51, luajit21

from twinpath.harness.subject import python_file
from twinpath.translate.target import Target
from twinpath.translate.translator import translate

HERE = Path(__file__).parent
SIZE, RUNS = 256, 40
ENGINES = (luajit21, lua51)


def arguments():
    rng = np.random.default_rng(1)
    units = [(x, y, 1.5) for x, y in rng.integers(SIZE, size=(10, 2)).tolist()]
    return {
        "life": [rng.integers(2, size=(SIZE, SIZE))],
        "caves": [rng.integers(2, size=(SIZE, SIZE))],
        "influence": [SIZE, units],
        "spread": [rng.random((SIZE, SIZE)), 0.9],
    }


def timed(function, given):
    """The result, and the least processor time in milliseconds."""
    times = []
    for _ in range(RUNS):
        began = time.process_time()
        result = function(*given)
        times.append(time.process_time() - began)
    return result, 1000 * min(times)


def timed_in_lua(engine, source, name, given):
    lua = engine.LuaRuntime()
    plain = [each.tolist() if isinstance(each, np.ndarray) else each for each in given]
    tables = [
        lua.table_from(each, recursive=True) if type(each) is list else each for each in plain
    ]
    rows, took = timed(lua.execute(source)[name], tables)
    return [list(row.values()) for row in rows.values()], took


def measure():
    """By program: numpy's time, and on each engine that of the port and of the direct loops."""
    module = python_file.load(HERE / "array_programs.py")
    ported = translate(module, None, Target(), {}).lua
    sources = ported, (HERE / "array_programs.lua").read_text()
    found = {}
    for name, given in arguments().items():
        expected, own = timed(getattr(module, name), given)
        runs = [[timed_in_lua(e, source, name, given) for source in sources] for e in ENGINES]
        assert all(rows == expected.tolist() for pair in runs for rows, _ in pair), name
        found[name] = own, [(ours, direct) for (_, ours), (_, direct) in runs]
    return found


if __name__ == "__main__":
    print("| program | numpy | LuaJIT | direct | ratio | Lua 5.1 | direct | ratio |")
    for name, (own, pairs) in measure().items():
        cells = (f"{ours:.2f} | {direct:.2f} | {ours / direct:.2f}" for ours, direct in pairs)
        print(f"| {name} | {own:.2f} | {' | '.join(cells)} |")
