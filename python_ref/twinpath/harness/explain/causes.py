"""The causes of one failure: what the sandbox saw, then what experiments show, then symptoms."""

from twinpath.harness.check.bench import Bench
from twinpath.harness.check.faults import Fault
from twinpath.harness.check.findings import Findings
from twinpath.harness.explain import experiments, loading, symptoms
from twinpath.harness.observation import MISMATCHES, Kind, Observation
from twinpath.harness.subject.subjects import Scope

RANDOM = (
    "whose sequence is not Python's and differs by engine. "
    "Copy examples/random/random.lua from twinpath: it gives random.Random's sequence."
)
SET_WORDS = {"set", "frozenset", "Set", "SetComp", "hash", "keys"}
ORDER = "pairs and next have no fixed order. Sort the keys, or keep them in a list."
SHARING = {
    "Lua": "the Lua uses one table twice, so a change to either shows in both. Make a new one.",
    "Python": "the Lua makes a copy, and so misses any later change. Keep the table itself.",
}
CALLBACK = (
    "a callback may have effects, so call it just when the Python does, with the same values."
)
UNSEEN_ORDER = "a set has no order of insertion for pairs to keep. Sort its keys."


def leak(written: dict[str, str]) -> str:
    cause = "state leaks between calls: in a freshly loaded Lua this input passes."
    if not written:
        return cause
    names = ", ".join(f"{name} ({where})" for name, where in written.items())
    return f"{cause} It sets the global {names}: a missing `local`?"


def has_sets(failed: Observation, findings: Findings) -> bool:
    """Whether the Python may have walked a set. The experiment that tells is slow."""
    words = findings.charts[0].words(failed.trace.taken)
    return bool(words & SET_WORDS) or findings.has_sets or failed.size.has_set


def causes(bench: Bench, fault: Fault, findings: Findings) -> list[str]:
    pair, failed = bench.pair, fault.small.seen
    kind, notes = failed.problem.kind, failed.outcome.notes
    for generator, where in sorted(notes.get("called", {}).items()):
        return [f"{where} calls {generator}, {RANDOM}"]
    found = loading.missing_names(pair, failed.outcome)
    if (
        kind not in MISMATCHES
        or pair.subject.scope in (Scope.SHARED_STATE, Scope.CONSTANTS)
        or (found and not fault.small.earlier)
    ):
        return found
    if shown := experiments.unsteady_python(bench, failed) or experiments.jit_fault(
        bench, fault.small
    ):
        return shown
    alike, walks_sets = [failed, *fault.alike], pair.is_users and has_sets(failed, findings)
    if fault.small.earlier:  # a set may also come out in another order once it has been copied
        blamed = experiments.python_hash_seed(bench, alike) if walks_sets else []
        return blamed or [*found, leak(notes.get("written", {}))]
    if not pair.is_users:
        return []
    shared = [SHARING[side]] if (side := failed.problem.shared_in) else []
    if kind is Kind.SHARING:
        return shared
    if kind is Kind.CALLBACK:
        return [CALLBACK]
    words = (chart.words(failed.trace.taken) for chart in findings.charts)
    if kind is Kind.DIFFERENCE and (found := experiments.rounding(bench, failed, *words)):
        return found
    blamed = experiments.python_hash_seed(bench, alike) if walks_sets else []
    if kind is Kind.ORDER:
        return [*blamed, UNSEEN_ORDER if pair.port.platform.keeps_insertion_order else ORDER]
    return blamed or symptoms.guess(pair.subject, alike, findings) or shared
