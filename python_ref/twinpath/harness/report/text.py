"""Failures and unreached lines in words, for a terminal or for pytest."""

import itertools
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from twinpath.bridge.engines import WITH_INTEGERS
from twinpath.bridge.messages import Reply
from twinpath.bridge.values import decode, literal
from twinpath.errors import printable
from twinpath.files import read_bytes
from twinpath.harness.check.compare import result_of
from twinpath.harness.observation import Kind, Observation, Part
from twinpath.harness.report.pasteable import lua_lines, python_lines
from twinpath.harness.results import Failure, Result

LONGEST_VALUE = 400
LONGEST_INPUT = 4000
NO_CODE = re.compile(r"(\s|[,;(){}]|\b(end|else|do|then)\b)*(--.*)?")


def cut(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[:limit]}… ({len(text)} characters; see --json)"


def labelled(label: str, lines: Iterable[str]) -> list[str]:
    labels = itertools.chain([label], itertools.repeat(""))
    return [f"  {left:<14} {line}".rstrip() for left, line in zip(labels, lines, strict=False)]


def reply_lines(replies: Sequence[Reply], step: int, arguments_differ: bool) -> list[str]:
    if step >= len(replies):
        return []
    reply = replies[step]
    if reply.error is not None:
        return [f"raised {cut(reply.error, LONGEST_VALUE)}", *(f"  {f}" for f in reply.traceback)]
    lines = [", ".join(map(literal, reply.values)) or "nil"]
    if arguments_differ:
        lines.append("and left its arguments as " + ", ".join(map(literal, reply.arguments)))
    return [cut(line, LONGEST_VALUE) for line in lines]


def engine_pattern(result: Result, failure: Failure) -> str:
    agreeing = [engine for engine in result.engines if not result.failed_on(engine)]
    if not agreeing:
        return ""
    newer = [engine in WITH_INTEGERS for engine in failure.engines]
    if all(newer) and not set(agreeing) & set(WITH_INTEGERS):
        return " (only on 5.3 and later, which have integers)"
    if not any(newer) and set(agreeing) <= set(WITH_INTEGERS):
        return " (only before 5.3, where every number is a double)"
    return f" (not on {', '.join(agreeing)})"


def drawings(result: Result, failed: Observation) -> list[str]:
    draw, sides = result.pair.presentation.draw, (failed.python.replies, failed.outcome.replies)
    if draw is None:
        return []
    left, right = (draw(failed.input, result_of(side[0]) if side else None) for side in sides)
    if not left:
        return []
    width = max(len("Python"), *map(len, left)) + 4
    rows = itertools.zip_longest(["Python", *left], ["Lua", *right], fillvalue="")
    return ["", *(f"    {python:<{width}}{lua}".rstrip() for python, lua in rows), ""]


def attempt_lines(result: Result, failure: Failure, failed: Observation) -> list[str]:
    subject, problem, python, lua = result.pair.subject, failed.problem, [], []
    for given in [*failure.earlier, failed.input]:
        python += python_lines(subject, given)
        if result.twin:
            lua += lua_lines(subject, given, failed.call.name, result.twin)
    lines = drawings(result, failed)
    lines += labelled("Python call", (cut(line, LONGEST_INPUT) for line in python))
    lines += labelled("Lua call", (cut(line, LONGEST_INPUT) for line in lua))
    changed = bool(problem.difference and problem.difference.part is Part.ARGUMENT)
    if not failed.python.fault:
        lines += labelled("Python gave", reply_lines(failed.python.replies, problem.step, changed))
    alike: dict[tuple[str, ...], list[str]] = {}
    for engine in failure.engines:
        outcome = failed.lua[engine]
        shown = [] if outcome.fault else reply_lines(outcome.replies, problem.step, changed)
        if problem.kind is Kind.ORDER:
            reordered = reply_lines(outcome.reordered or [], problem.step, changed)
            shown = [*shown, *(f"{line} with pairs reversed" for line in reordered[:1])]
        # Engines word one error differently, so one wording stands for all.
        key = next((k for k in alike if k[:1] and k[0][:6] == "raised" == "".join(shown)[:6]), None)
        alike.setdefault(key or tuple(shown), []).append(engine)
    for gave, engines in alike.items():
        which = f"  [{', '.join(engines)}]" * (len(alike) > 1)
        lines += labelled("Lua gave", [gave[0] + which, *gave[1:]] if gave else [])
    return lines


def which_call(failure: Failure) -> str:
    failed = failure.seen
    if not (failed and failed.problem.step):
        return ""
    return f"at call {failed.problem.step}, {failed.call.methods[failed.problem.step - 1].name}: "


def describe(result: Result, failure: Failure, replay: str = "") -> str:
    engines = ", ".join(failure.engines) + engine_pattern(result, failure)
    lines = [f"{result.pair.name} fails on {engines}", f"  {which_call(failure)}{failure.summary}"]
    lines += labelled("Traceback", failure.traceback)
    if failure.seen:
        lines += attempt_lines(result, failure, failure.seen)
    if result.twin and not result.pair.port.driver:
        lines += labelled("Lua function", [result.twin.where])
    for cause in failure.causes:
        lines += labelled("Likely cause", [cause])
    return printable("\n".join(lines + labelled("Replay", [replay] if replay else [])))


def unreached(results: Sequence[Result]) -> dict[str, list[int]]:
    """The lines of each of the port's files that no input reached on any engine."""
    reached: dict[str, dict[int, bool]] = {}
    for survey in (survey for result in results for survey in result.surveys):
        for file, lines in survey.lines.items():
            known = reached.setdefault(file, {})
            known.update({line: hit or known.get(line, False) for line, hit in lines.items()})
    preludes = {result.pair.port.prelude.name for result in results if result.pair.port.prelude}
    found = {}
    for file in sorted(reached.keys() - preludes):
        text = read_bytes(Path(file)).splitlines() if Path(file).is_file() else []
        missed = [n for n, hit in reached[file].items() if not hit and 0 < n <= len(text)]
        found[file] = sorted(n for n in missed if not NO_CODE.fullmatch(decode(text[n - 1])))
    return {file: lines for file, lines in found.items() if lines}


def spans(numbers: Sequence[int]) -> str:
    runs = itertools.groupby(enumerate(numbers), lambda item: item[1] - item[0])
    groups = [[number for _, number in run] for _, run in runs]
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in groups)
