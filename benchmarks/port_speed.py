"""Times what `twinpath port` writes, against CPython and a direct port: make port-speed."""

import time
from pathlib import Path

from lupa import lua51, luajit21

from twinpath.harness.subject import python_file
from twinpath.translate.target import Target
from twinpath.translate.translator import translate

HERE = Path(__file__).parent
SIZES = {
    "sieve": 1_000_000,
    "edit_distance": 35,
    "sorting": 100_000,
    "orbits": 1000,
    "cheapest_path": 200,
}
RUNS = 5


def timed(function, size):
    """The result, and the least processor time in milliseconds."""
    times = []
    for _ in range(RUNS):
        began = time.process_time()
        result = function(size)
        times.append(time.process_time() - began)
    return result, 1000 * min(times)


def main():
    module = python_file.load(HERE / "port_programs.py")
    sources = [translate(module, None, Target(), {}).lua, (HERE / "port_programs.lua").read_text()]
    print("| program | CPython | LuaJIT | direct | ratio | Lua 5.1 | direct | ratio |")
    for name, size in SIZES.items():
        expected, python = timed(getattr(module, name), size)
        cells = [name, f"{python:.0f}"]
        for engine in (luajit21, lua51):
            runs = [timed(engine.LuaRuntime().execute(source)[name], size) for source in sources]
            assert [result for result, _ in runs] == [expected, expected], (name, runs, expected)
            (_, ours), (_, direct) = runs
            cells += [f"{ours:.1f}", f"{direct:.1f}", f"{ours / direct:.2f}"]
        print(f"| {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
