"""A mismatch in words, with the names that the script has in a report."""

from dataclasses import replace

from twinpath.bridge.messages import Event, Reply
from twinpath.bridge.values import Opaque, Tables, index_text
from twinpath.harness.check.compare import (
    Heaps,
    Keys,
    Mismatch,
    Root,
    Sharing,
    field_of,
    is_sparse,
    unfolded,
)
from twinpath.harness.observation import Difference, Kind, Part, Problem, brief
from twinpath.harness.script.lines import EDIT, SELF, Ref, Script
from twinpath.harness.script.names import python_name
from twinpath.harness.subject.signature import Role, location
from twinpath.harness.subject.twins import Twins


def event_text(event: Event, tables: Tables) -> str:
    return "(" + ", ".join(brief(unfolded(each, tables)) for each in event.arguments) + ")"


def times(count: int) -> str:
    return {0: "never", 1: "once", 2: "twice"}.get(count, f"{count:,} times")


class Wording:
    def __init__(self, twins: Twins, script: Script, heaps: Heaps) -> None:
        self.twins, self.subject, self.script, self.heaps = twins, twins.subject, script, heaps
        self.spread: set[int] = set()
        """The steps at which Lua gave several values for one."""

    def parameter(self, root: Root) -> str:
        name, arguments = self.script[root.step]
        signature, at = self.subject.signatures[name], root.argument or 0
        if self.subject.is_adapted(signature):
            return f"argument {at + 1}"
        return "target" if name == EDIT else signature.lua_names(arguments)[at]

    def start(self, root: Root, keys: Keys, step: int) -> tuple[Part, str, Keys, tuple[Ref, ...]]:
        """What a place is in, the name of that, the keys from there, and any variable it needs."""
        name, arguments = self.script[root.step]
        role, is_now = self.subject.signatures[name].role, root.step == step
        parameter = None if root.argument is None else self.parameter(root)
        if parameter == "options" and keys and keys[0] in arguments and not is_now:
            parameter, keys = keys[0], keys[1:]
        is_object = parameter == SELF if parameter else role is Role.CONSTRUCTOR
        constructed = sum(
            self.subject.signatures[n].role is Role.CONSTRUCTOR for n, _ in self.script
        )
        if is_now and is_object and constructed <= 1 and keys and isinstance(keys[0], str):
            return Part.FIELD, keys[0], keys[1:], ()
        if is_now and role is Role.CONSTANT:
            return Part.CONSTANT, name, keys, ()
        if is_now and not (parameter or is_object):
            return Part.VALUES if step in self.spread else Part.RESULT, "", keys, ()
        given = arguments.get(parameter or "")
        if isinstance(given, Ref):
            ref = given
        elif parameter and (is_now or parameter not in arguments):
            of_line = "" if is_now else f" of line {root.step + 1}"
            return Part.ARGUMENT if is_now else Part.EARLIER, parameter + of_line, keys, ()
        else:
            ref = Ref(root.step, parameter)
        part = Part.ARGUMENT if is_now and parameter else Part.EARLIER
        return part, python_name(self.subject, self.script, ref), keys, (ref,)

    def place(self, root: Root, keys: Keys, step: int) -> tuple[str, tuple[Ref, ...]]:
        part, name, keys, refs = self.start(root, keys, step)
        name = {
            Part.FIELD: f"the field {name}",
            Part.RESULT: "result" if keys else "the result",
        }.get(part, name)
        return (name or part.value) + "".join(map(index_text, keys)), refs

    def sharing(self, found: Sharing, step: int) -> Problem:
        (first, refs), (second, more) = (self.place(*each, step) for each in found[:2])
        one, two = ("Lua", "Python") if found.is_in_lua else ("Python", "Lua")
        summary = f"{first} and {second} are one table in {one}, and two in {two}"
        return Problem(Kind.SHARING, summary, refs=refs + more, shared_in=one)

    def opaque(self, found: Mismatch) -> Problem:
        name = self.script[found.root.step].name
        signature, twin = self.subject.signatures[name], self.twins.function(name)
        what = "the result" if found.root.argument is None else "an argument"
        if isinstance(found.python, Opaque):
            where, reason = location(signature.function), found.python.reason
        else:
            where, reason = twin.where if twin else "Lua", getattr(found.lua, "reason", "")
        return Problem(Kind.VALUE, f"{where}: {what} of {signature.short_name} {reason}")

    def problem(self, found: Mismatch | Sharing, step: int) -> Problem:
        if isinstance(found, Sharing):
            return self.sharing(found, step)
        if isinstance(found.python, Opaque) or isinstance(found.lua, Opaque):
            return self.opaque(found)
        part, name, keys, refs = self.start(found.root, found.keys, step)
        ours, theirs = self.heaps.python, self.heaps.lua
        wholes = unfolded(found.root.python, ours), unfolded(found.root.lua, theirs)
        if part is Part.FIELD:
            wholes = field_of(wholes[0], name), field_of(wholes[1], name)
        values = unfolded(found.python, ours), unfolded(found.lua, theirs)
        difference = Difference(*values, keys, part, name, wholes)
        summary, (expected, given) = str(difference), wholes
        is_list = isinstance(expected, list) or (isinstance(expected, dict) and "n" in expected)
        if part is Part.RESULT and is_list and is_sparse(given):
            summary = f"the result is sparse, a list with holes: {summary}"
        side = self.sharing(found.sharing, step).shared_in if found.sharing else None
        return Problem(Kind.DIFFERENCE, summary, difference=difference, refs=refs, shared_in=side)

    def unlike_events(self, number: int, python: Event, lua: Event) -> Problem:
        if python.source != lua.source:
            return Problem(Kind.CALLBACK, f"call {number} of a callback goes to another one in Lua")
        ours, theirs = event_text(python, self.heaps.python), event_text(lua, self.heaps.lua)
        sharing = ", with other tables shared" if ours == theirs else ""
        summary = f"call {number} of a callback is given {ours} in Python and {theirs} in Lua"
        return Problem(Kind.CALLBACK, summary + sharing)

    def state_at_event(self, number: int, found: Mismatch | Sharing, step: int) -> Problem:
        problem = self.problem(found, step)
        summary = problem.summary.removeprefix("after the call, ")
        return replace(
            problem,
            kind=Kind.CALLBACK,
            summary=f"during call {number} of a callback, {summary}",
            difference=None,
        )

    def unlike_counts(self, python: Reply, lua: Reply) -> Problem:
        ours, theirs = times(python.event_count), times(lua.event_count)
        summary = f"a callback is called {ours} in Python and {theirs} in Lua"
        shorter = min(python.event_count, lua.event_count)
        for event in python.events[shorter:][:1]:
            summary += f"; only Python gives it {event_text(event, self.heaps.python)}"
        for event in lua.events[shorter:][:1]:
            summary += f"; only Lua gives it {event_text(event, self.heaps.lua)}"
        return Problem(Kind.CALLBACK, summary)

    def no_member(self, step: int) -> Problem:
        name, arguments = self.script[step]
        given, member = arguments[SELF], self.twins.member_of(name)
        is_constructed = (
            isinstance(given, Ref)
            and not (given.parameter or given.path)
            and (self.subject.signatures[self.script[given.line].name].role is Role.CONSTRUCTOR)
        )
        summary = f"the object has no method {member.names[0]}"
        if isinstance(given, Ref) and not is_constructed:
            subject = python_name(self.subject, self.script, given)
            summary = f"{subject} has no method {member.names[0]} in Lua: was its metatable set?"
            return Problem(Kind.VALUE, summary, refs=(given,))
        return Problem(Kind.VALUE, summary)
