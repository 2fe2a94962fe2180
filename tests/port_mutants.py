"""How many one-token faults in the ports of examples/systems a default `twinpath diff` catches.

plays.py decides which mutants change a result. It knows the games, and shares nothing with the
search. Mutants that do not load are left out, since any run catches those.
"""

import argparse
import itertools
import runpy
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random

from mutants import TOKEN, changed
from twinpath.bridge import engines
from twinpath.bridge.messages import Chunk
from twinpath.bridge.pool import Pool
from twinpath.harness.check.bench import Bench
from twinpath.harness.check.find import Finder
from twinpath.harness.check.python_side import Limits, run_python
from twinpath.harness.discover import discover
from twinpath.harness.run import check_pair
from twinpath.harness.subject.twins import twins_of

HERE = Path(__file__).parent
SESSIONS, JUDGE = 300, "lua54"
ENGINES = engines.choose([])[0]


class Caught(BaseException):
    pass


def mutated(token):
    """As for the library's mutants, and also a fraction or the last letter of a string."""
    if token[0] in "\"'":
        return token[0] + token[1:-2] + ("y" if token[-2] == "x" else "x") + token[0]
    is_fraction = token[0].isdigit() and "." in token
    return str(float(token) + 0.1) if is_fraction else changed(token)


@cache
def pool():
    return Pool()


@cache
def pairs_of(stem):
    return discover(f"{stem}.py", f"{stem}.lua", None, None, ENGINES)[0]


def played(stem, plays):
    """Each input that the plays make, with its pair."""
    pairs, play = {pair.name: pair for pair in pairs_of(stem)}, runpy.run_path(plays)["PLAYS"]

    def named(signature, arguments):
        return dict(zip((p.name for p in signature.parameters), arguments, strict=False))

    for seed in range(SESSIONS):
        (first, arguments), *rest = session = play[stem.name](Random(seed))
        subject = pairs[first].subject
        if subject.is_class:
            members = subject.signatures
            calls = [(name, named(members[f"{first}.{name}"], given)) for name, given in rest]
            yield pairs[first], {"new": named(subject.first, arguments), "calls": calls}
        else:
            yield from ((pairs[f], named(pairs[f].subject.first, given)) for f, given in session)


def answer(call):
    pool().send([JUDGE], call, 3)
    outcome = pool().receive()[JUDGE]
    replies = [
        (r.values, r.arguments, r.changes, r.error is None, r.lacks) for r in outcome.replies
    ]
    return repr((outcome.fault, replies))


def load(port):
    return pool().load([JUDGE], replace(port, shadowed=False), 3)[JUDGE]


@cache
def answers(stem, plays):
    """What the port as written does in the plays."""
    loaded, found = load(pairs_of(stem)[0].port), {}
    for pair, given in played(stem, plays):
        bench = Bench(pair, twins_of(pair.subject, loaded.functions, loaded.values), pool())
        script = pair.subject.script(given)
        call = bench.lua_calls(script, run_python(pair, script, Limits(3)))
        found[repr(call)] = pair.name, call
    return [(name, call, answer(call)) for name, call in found.values()]


def changed_function(job):
    """The name of one that the mutant makes behave differently in the plays, if there is one."""
    stem, plays, source = job
    expected, port = answers(stem, plays), pairs_of(stem)[0].port
    if load(replace(port, chunk=Chunk(port.chunk.name, source.encode()))).fault:
        return None
    return next((name for name, call, before in expected if answer(call) != before), None)


def stop_at_a_failure(finder, seen, record=Finder.record):
    if seen.problems:
        raise Caught
    record(finder, seen)


def is_caught(job):
    """By a default run. The pair that is known to differ goes first, only to save time."""
    stem, source, name, seed = job
    Finder.record = stop_at_a_failure
    for pair in sorted(pairs_of(stem), key=lambda pair: pair.name != name):
        port = replace(pair.port, chunk=Chunk(pair.port.chunk.name, source.encode()))
        try:
            if check_pair(
                replace(pair, port=port).with_settings(seed=seed), pool(), ENGINES
            ).failures:
                return True
        except Caught:
            return True
    return False


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--folder", type=Path, default=HERE.parent / "examples" / "systems")
    parser.add_argument("--plays", default=str(HERE / "plays.py"))
    given = parser.parse_args()
    stems = (given.folder / name for name in sorted(runpy.run_path(given.plays)["PLAYS"]))
    sources = {stem: stem.with_suffix(".lua").read_text() for stem in stems}
    tokens = [(stem, t) for stem, text in sources.items() for t in TOKEN.finditer(text)]
    tokens = [
        (stem, t) for stem, t in tokens if not t[0].startswith("--") and mutated(t[0]) is not None
    ]
    Random(given.seed).shuffle(tokens)

    def source(stem, token):
        return sources[stem][: token.start()] + mutated(token[0]) + sources[stem][token.end() :]

    chosen, waiting, judged = [], iter(tokens), 0
    with ProcessPoolExecutor() as processes:
        while batch := list(itertools.islice(waiting, given.count - len(chosen))):
            names = processes.map(
                changed_function, [(s, given.plays, source(s, t)) for s, t in batch]
            )
            chosen += [(*mutant, name) for mutant, name in zip(batch, names, strict=True) if name]
            judged += len(batch)
        jobs = [
            (stem, source(stem, t), name, given.seed + n)
            for n, (stem, t, name) in enumerate(chosen)
        ]
        missed = 0
        for (stem, token, _), caught in zip(chosen, processes.map(is_caught, jobs), strict=True):
            before, after = sources[stem][: token.start()].split("\n"), sources[stem][token.end() :]
            line = f"{before[-1]}[{token[0]} -> {mutated(token[0])}]{after.partition(chr(10))[0]}"
            missed += not caught
            print(
                "caught" if caught else "MISSED",
                f"{stem.name}.lua:{len(before)}: {line.strip()}",
                flush=True,
            )
    print(
        f"{len(chosen) - missed} of {len(chosen)} caught;",
        judged - len(chosen),
        "changed no result",
    )


if __name__ == "__main__":
    main()
