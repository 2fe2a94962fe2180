"""A library's functions that got no inputs of their own, but need none for a pass to hold."""

import dis
import inspect
from collections.abc import Sequence
from dataclasses import replace
from types import CodeType

from twinpath.bridge.trace import TRUE, Watch
from twinpath.harness.observation import Kind
from twinpath.harness.results import Result
from twinpath.harness.subject.signature import Role, Signature, short_path

Lines = set[tuple[str, int]]


def lines_compared(results: Sequence[Result]) -> Lines:
    """Those of the Python that ran for an input on which the two sides agreed."""
    return {
        (site.file, line)
        for findings in (result.findings for result in results)
        for key, site in findings.charts[0].sites.items()
        if site.watch is Watch.STATEMENTS and findings.takers[True][key, TRUE]
        for line in site.lines
    }


def has_run(code: CodeType, compared: Lines) -> bool:
    file = short_path(code.co_filename)
    return any((file, line) in compared for _, _, line in code.co_lines())


def is_abstract(code: CodeType) -> bool:
    """All that it does is to raise NotImplementedError."""
    returns = any(
        each.opname.startswith(("RETURN", "YIELD")) for each in dis.get_instructions(code)
    )
    return code.co_names == ("NotImplementedError",) and not returns


def excuse(signature: Signature, compared: Lines) -> str | None:
    code = getattr(inspect.unwrap(signature.function), "__code__", None)
    if code is None or signature.role is Role.CONSTRUCTOR:
        return None
    if has_run(code, compared):
        return "Checked only through other calls, for want of inputs of their own"
    return "Not checked, since they only raise NotImplementedError" if is_abstract(code) else None


def without_excused(results: Sequence[Result]) -> tuple[list[Result], list[str]]:
    """With notes that name each one. Code that no compared input has run still fails."""
    compared, names, kept = lines_compared(results), dict[str, list[str]](), []
    for result in results:
        subject, excused = result.pair.subject, set()
        for name, reason in result.pair.unchecked.items():
            if not subject.trusts_hints and (said := excuse(subject.signatures[name], compared)):
                names.setdefault(said, []).append(name)
                excused.add((Kind.UNCHECKED, reason))
        failures = [each for each in result.failures if (each.kind, each.summary) not in excused]
        kept.append(replace(result, failures=failures))
    return kept, [f"{said}: {', '.join(each)}." for said, each in names.items()]
