"""Translating Python and comparing the two in this process, which is far quicker than `diff`."""

from twinpath.bridge.hosts.platforms import STRICT
from twinpath.bridge.messages import Chunk, Port
from twinpath.harness.check.bench import Bench
from twinpath.harness.check.python_side import Limits, run_python
from twinpath.harness.declare import typed_pair
from twinpath.harness.inputs.corpus import Corpus
from twinpath.harness.inputs.draw import SMALL, TINY, WHOLE
from twinpath.harness.inputs.recorded import from_doctests
from twinpath.harness.subject import python_file
from twinpath.translate.infer.knowledge import Target
from twinpath.translate.infer.samples import samples_of, subjects_of
from twinpath.translate.translator import translate


def translated(path, name=None, is_ascii=False):
    module = python_file.load(path)
    return module, translate(module, name, Target(is_ascii), samples_of(module, name))


def differences(
    pool, module, made, name=None, is_ascii=False, engines=("lua51", "lua54"), cases=30
):
    """The first difference of each function, in the strictest sandbox."""
    subjects = subjects_of(module, name)
    classes = tuple(n for n, member in vars(module).items() if isinstance(member, type))
    port = Port(Chunk("port.lua", made.lua.encode()), STRICT, shadowed=True, classes=classes)
    loads = pool.load(engines, port, 3)
    if faults := [outcome.fault for outcome in loads.values() if outcome.fault]:
        return {"loading": faults[0].message}
    found = {}
    for (own, subject), docs in zip(
        subjects.items(), from_doctests([*subjects.values()], module), strict=True
    ):
        if own in made.incomplete:
            continue
        pair = typed_pair(own, subject, port, [docs], {}, (), is_ascii)
        twin = subject.twin_among(loads[engines[0]].functions, None)
        if subject.first in pair.unchecked or not twin:
            found[own] = pair.unchecked.get(subject.first, "it has no twin")
            continue
        varier = pair.inputs.varier(0, cases, Corpus(pair.inputs.shape))
        drawn = [
            pair.inputs.drawn(varier, (TINY, SMALL, WHOLE)[n * 3 // cases]) for n in range(cases)
        ]
        if problem := first_problem(pool, pair, twin, engines, [*docs.direct, *drawn]):
            found[own] = problem
            pool.load(engines, port, 3)
    return found


def first_problem(pool, pair, twin, engines, inputs):
    bench, compared, slow = Bench(pair, twin, pool), 0, 0
    for given in (each for each in inputs if each is not None):
        run = run_python(pair, given, Limits(0.05, largest=2**53))
        if (slow := slow + run.timed_out) > 2:
            break
        if run.skip:
            continue
        pool.send(engines, bench.lua_call(given, run), 3)
        outcomes = pool.receive()
        for engine, problem in bench.judge.engines(given, run, outcomes).items():
            errors = [
                reply.error for reply in [*run.replies, *outcomes[engine].replies] if reply.error
            ]
            return f"{engine}: {problem.summary}: {given!r:.300} {errors[-1:]}"
        compared += 1
    return None if compared else "nothing was compared"
