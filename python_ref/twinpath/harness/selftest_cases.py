"""One case of a selftest as Lua: a script, and what the reference did at each of its lines."""

import copy
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from twinpath.bridge.messages import Reply, Shows
from twinpath.bridge.values import (
    Held,
    LuaFunction,
    Named,
    Node,
    Opaque,
    Tables,
    Value,
    entries,
    leaves,
    literal,
    quote,
    spellings,
    table,
)
from twinpath.errors import InputError
from twinpath.harness.check.bench import Bench
from twinpath.harness.check.compare import result_of
from twinpath.harness.observation import Kind, Observation
from twinpath.harness.report.pasteable import python_lines
from twinpath.harness.subject.convert import Fields, NotFound


def expected(value: Value, hidden: Collection[str]) -> Value:
    """With selftest.lua's marks on what is not compared as plain data."""
    if isinstance(value, NotFound):
        return LuaFunction("marks.NOT_FOUND")
    if isinstance(value, Opaque | LuaFunction):
        return LuaFunction("marks.ANY")
    if isinstance(value, Node):
        return LuaFunction(f"marks.node({value.number})")
    if isinstance(value, Fields):
        shown = (name for name in value if f"{value.owner}.{name}" not in hidden)
        fields: Value = [
            table([(1, [*spellings(n)]), (2, expected(value[n], hidden))]) for n in shown
        ]
        return LuaFunction(f"marks.object({literal(fields)})")
    if isinstance(value, list | dict):
        parts = entries(value).items()
        return table(
            (key[0] if isinstance(key, tuple) else key, expected(item, hidden))
            for key, item in parts
        )
    return value


def each_expected(values: Sequence[Value], hidden: Collection[str]) -> Value:
    return table((at, expected(value, hidden)) for at, value in enumerate(values, 1))


def changed(changes: Tables | None, hidden: Collection[str]) -> Value:
    return (
        table((number, expected(form, hidden)) for number, form in changes.items())
        if changes
        else None
    )


def answer(
    reply: Reply, length: int | None, is_shown: bool, is_ordered: bool, hidden: Collection[str]
) -> Value:
    events: list[Value] = [
        table(
            {
                "source": each.source,
                "arguments": each_expected(each.arguments, hidden),
                "changes": changed(each.changes, hidden),
            }.items()
        )
        for each in reply.events
    ]
    tables = [value if isinstance(value, list | dict | Node) else None for value in reply.arguments]
    parts: dict[str, Value] = {
        "raises": reply.error is not None or None,
        "result": expected(result_of(reply), hidden) if is_shown else LuaFunction("marks.ANY"),
        "tuple": bool(length) or None,
        "arguments": each_expected(tables, hidden) or None,
        "changes": changed(reply.changes, hidden),
        "events": events or None,
        "event_count": reply.event_count or None if is_ordered else LuaFunction("marks.ANY"),
    }
    return table(parts.items())


def with_runner(value: Any) -> Any:
    """A script, with the calls of runner.lua that the wire would have made in reading it."""
    if isinstance(value, Held):
        return LuaFunction(
            f"runner.held({value.call}, {value.argument}, {literal(list(value.keys))})"
        )
    if isinstance(value, LuaFunction):
        return LuaFunction(
            f"runner.callback({quote(value.source)}, function() return {value.source} end)"
        )
    if isinstance(value, list):
        return list(map(with_runner, value))
    if isinstance(value, dict):
        value = copy.copy(value)
        value.update({key: with_runner(item) for key, item in value.items()})
    return value


def dressed(record: Named, fields: str) -> str:
    return f"runner.dress({quote(record.class_name)}, {fields})"


def recorded(bench: Bench, seen: Observation) -> str:
    run, subject = seen.python, bench.pair.subject
    assert seen.calls
    calls = seen.calls.calls
    values: list[Value] = [value for call in calls for value in call.arguments]
    values += [
        value for reply in run.replies for value in (*reply.values, *(reply.changes or {}).values())
    ]
    reason = run.fault and f"Python: {run.fault.message}"
    if any(isinstance(leaf, int) and abs(leaf) > 2**53 for leaf in leaves(values)):
        reason = "a number beyond 2^53 cannot be written exactly for every Lua; bound the hints"
    if seen.problems and seen.problem.kind is Kind.VALUE:
        reason = reason or seen.problem.summary
    if reason:
        raise InputError(f"{python_lines(subject, seen.script)[-1]}: {reason}")
    hidden = bench.judge.hidden()
    answers = [
        answer(
            reply,
            run.tuples[at],
            calls[at].shows is not Shows.NOTHING,
            at not in run.unordered,
            hidden,
        )
        for at, reply in enumerate(run.replies)
    ]
    script = replace(seen.calls, recall=None, calls=[call._replace(objects=()) for call in calls])
    sent = literal(with_runner(script.for_runner()), dressed)
    return f"{sent}, {literal(answers)}, {literal(seen.calls.recall)}"
