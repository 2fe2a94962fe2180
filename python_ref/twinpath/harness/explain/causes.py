"""The causes of one failure: what the sandbox saw, then what experiments show, then symptoms."""

from twinpath.harness.check.bench import Bench
from twinpath.harness.check.find import Findings
from twinpath.harness.check.shrink import Shrunk
from twinpath.harness.explain import experiments, loading, symptoms
from twinpath.harness.observation import MISMATCHES, Kind

RANDOM = (
    "calls math.random, whose sequence is not Python's and differs by engine. "
    "Copy examples/random/random.lua from twinpath: it gives random.Random's sequence."
)
ORDER = "pairs and next have no fixed order. Sort the keys, or keep them in a list."


def leak(written: dict[str, str]) -> str:
    cause = "state leaks between calls: in a freshly loaded Lua this input passes."
    if not written:
        return cause
    names = ", ".join(f"{name} ({where})" for name, where in written.items())
    return f"{cause} It sets the global {names}: a missing `local`?"


def causes(bench: Bench, small: Shrunk, findings: Findings) -> list[str]:
    pair, failed = bench.pair, small.seen
    engine, kind, notes = failed.engine, failed.problem.kind, failed.outcome.notes
    if where := notes.get("called", {}).get("math.random"):
        return [f"{where} {RANDOM}"]
    found = loading.missing_names(pair, failed.outcome)
    if kind not in MISMATCHES:
        return found
    if unsteady := experiments.unsteady_python(pair, failed):
        return unsteady
    if small.earlier:
        found.append(leak(notes.get("written", {})))
    if kind is Kind.DIFFERENCE and not found:
        found = experiments.rounding(bench, failed)
    if found or not pair.port.shadowed:
        return found
    others = [seen.only(engine) for seen in findings.failing if engine in seen.problems]
    alike = [failed, *(seen for seen in others if seen.problem.kind == kind)]
    blamed = experiments.python_hash_seed(pair, alike)
    if kind is Kind.ORDER:
        return [*blamed, ORDER]
    return blamed or symptoms.guess(pair, alike, findings.passing)
