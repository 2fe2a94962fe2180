"""A script as Python and as Lua that can be pasted."""

import re
from collections.abc import Collection, Sequence
from typing import Any

from twinpath.bridge.messages import WHOLE_MODULE, Function, Notes, Reply
from twinpath.bridge.values import LuaFunction, Named, Value, index_text, literal
from twinpath.harness.check.compare import by_axis
from twinpath.harness.inputs.codec import Seeded
from twinpath.harness.report.literals import Iterated, Source, is_long_run, python_literal
from twinpath.harness.script.lines import (
    EDIT,
    SELF,
    By,
    Key,
    Line,
    Ref,
    Script,
    refs_in,
    stand_ins,
    with_stand_ins,
)
from twinpath.harness.script.names import python_name, variable
from twinpath.harness.subject.callbacks import Pure
from twinpath.harness.subject.convert import Converter
from twinpath.harness.subject.operators import OPERATORS
from twinpath.harness.subject.signature import Role, Signature
from twinpath.harness.subject.subjects import Subject
from twinpath.harness.subject.twins import Twins


def filled_in(form: str, it: str, parts: Sequence[str]) -> str:
    """An operator's form, where `b` takes all the arguments unless there is a `c`."""
    has_c = form.endswith(" c")
    words = {"a": it, "b": parts[0] if has_c else ", ".join(parts), "c": "".join(parts[-1:])}
    return re.sub(r"\b[abc]\b", lambda found: words[found[0]], form)


class Listing:
    """Which of a script's values need a variable. `mentioned` are those that a report names."""

    def __init__(self, subject: Subject, script: Script, mentioned: Collection[Ref] = ()) -> None:
        self.subject, self.script = subject, script
        shown = (line for line in script if not subject.is_unlisted(line))
        refs = [*mentioned, *(ref for line in shown for ref in refs_in(line.arguments))]
        self.named = {(ref.line, ref.parameter) for ref in refs}
        callbacks = [p for line in script for p in stand_ins(line.arguments) if isinstance(p, Pure)]
        repeated = dict.fromkeys(each for each in callbacks if callbacks.count(each) > 1)
        self.callbacks = {each: f"callback_{at}" for at, each in enumerate(repeated, 1)}

    def variable(self, at: int, parameter: str | None) -> str | None:
        is_constructed = (
            not parameter and self.subject.signatures[self.script[at].name].role is Role.CONSTRUCTOR
        )
        is_named = (at, parameter) in self.named or is_constructed
        return variable(self.subject, self.script, at, parameter) if is_named else None

    def with_variables(self, at: int) -> Line:
        """The line, with its arguments that have variables given by those."""
        name, arguments = self.script[at]
        return Line(name, arguments | {p: Ref(at, p) for p in arguments if (at, p) in self.named})


class PythonListing(Listing):
    def text(self, value: Any) -> str:
        def source(part: Any) -> Any:
            if isinstance(part, Ref):
                return Source(python_name(self.subject, self.script, part))
            return Source(self.callbacks[part]) if part in self.callbacks else part

        return python_literal(with_stand_ins(value, source))

    def edit(self, target: Ref, key: Key, **given: Any) -> str:
        place = self.text(Ref(target.line, target.parameter, (*target.path, key)))
        if given:
            return f"{place} = {self.text(given['value'])}"
        return f"{self.text(target)}.remove({key[1]!r})" if key[0] is By.MEMBER else f"del {place}"

    def parts(self, line: Line) -> list[str]:
        signature = self.subject.signatures[line.name]
        given = {
            n: Iterated(v) if n in signature.iterators else v for n, v in line.arguments.items()
        }
        by_position, by_name = signature.split(given)
        return [
            *map(self.text, by_position),
            *(f"{name}={self.text(v)}" for name, v in by_name.items()),
        ]

    def call(self, line: Line) -> str:
        signature = self.subject.signatures[line.name]
        if line.name == EDIT:
            return self.edit(**line.arguments)
        if signature.role is Role.CONSTANT:
            return line.name
        parts = self.parts(line)
        if not signature.has_object:
            return f"{line.name}({', '.join(parts)})"
        it = self.text(line.arguments[SELF])
        if signature.role is Role.OPERATOR:
            return filled_in(OPERATORS[signature.attribute].python, it, parts)
        endings = {Role.GETTER: "", Role.SETTER: f" = {''.join(parts)}"}
        return f"{it}.{signature.attribute}" + endings.get(signature.role, f"({', '.join(parts)})")

    def lines(self) -> list[str]:
        lines = [f"{name} = {python_literal(each)}" for each, name in self.callbacks.items()]
        for at, line in enumerate(self.script):
            if self.subject.is_unlisted(line):
                continue
            for parameter, value in line.arguments.items():
                if name := self.variable(at, parameter):
                    lines.append(f"{name} = {self.text(value)}")
            name, line = self.variable(at, None), self.with_variables(at)
            own = self.subject.python_line(line, name, self.text)
            lines.append(own or (f"{name} = " if name else "") + self.call(line))
        return lines


def lua_callee(name: str, twin: Function | None) -> str:
    if name == WHOLE_MODULE:
        return "port"
    owner, _, last = (name if twin and twin.is_global else f"port.{name}").rpartition(".")
    return f"{owner}{':' if twin and twin.takes_self else '.'}{last}" if owner else last


def constructed(maker: str, value: Value) -> str:
    """A vector or a buffer, as the runner made it from an argument."""
    axes = by_axis(value)
    parts = [axes[axis] for axis in "xyz" if axis in axes] if isinstance(axes, dict) else [value]
    return f"{maker}({', '.join(map(literal, parts))})"


class LuaListing(Listing):
    def __init__(
        self,
        twins: Twins,
        script: Script,
        mentioned: Collection[Ref],
        notes: Notes,
        replies: Sequence[Reply],
    ) -> None:
        """A run's `notes` and `replies` tell how the port's members and results were reached."""
        super().__init__(twins.subject, script, mentioned)
        self.twins, self.replies = twins, replies
        self.classes, self.typed, self.ways, self.fields = (
            notes.get(kind, {}) for kind in ("class", "typed", "member", "field")
        )
        self.convert = Converter(lambda ref: LuaFunction(self.spelled(ref)))

    def key_text(self, key: Key) -> str:
        by, name = key
        return index_text(
            name + 1
            if by is By.POSITION
            else self.fields.get(name, name)
            if by is By.FIELD
            else name
        )

    def spelled(self, ref: Ref) -> str:
        return variable(self.subject, self.script, ref.line, ref.parameter) + "".join(
            map(self.key_text, ref.path)
        )

    def dress(self, record: Named, fields: str) -> str:
        if (name := record.class_name) in self.classes:
            return f"setmetatable({fields}, {self.classes[name]})"
        return constructed(self.typed[name], record) if name in self.typed else fields

    def text(self, value: Value, place: str = "") -> str:
        """`place` is the call and the argument's number, which may have given it a Luau type."""
        if isinstance(value, LuaFunction):
            return next(
                (name for each, name in self.callbacks.items() if each.lua == value.source),
                value.source,
            )
        if (each := self.typed.get(f"{place} items")) and isinstance(value, list):
            return "{" + ", ".join(constructed(each, item) for item in value) + "}"
        if place in self.typed and value is not None:
            return constructed(self.typed[place], value)
        if isinstance(value, str) and is_long_run(value):
            return f"({literal(value[0])}):rep({len(value)})"
        return literal(value, self.dress)

    def parts(self, line: Line) -> list[str]:
        signature, called = self.subject.signatures[line.name], self.twins.call_name(line.name)
        values = self.subject.lua_arguments(line, self.convert)
        parts = [self.text(value, f"{called} {at}") for at, value in enumerate(values, 1)]
        for at, parameter in enumerate(signature.positional, signature.has_object):
            generator = line.arguments.get(parameter.name)
            if isinstance(generator, Seeded) and not self.subject.is_adapted(signature):
                parts[at] = f"random.new({generator.first})"
        return parts

    def member(self, signature: Signature, it: str, parts: list[str]) -> str:
        member = self.twins.member_of(signature.name)
        way = self.ways.get(self.twins.call_name(signature.name))
        if way is None and member.operator:
            return filled_in(member.operator, it, parts)
        way = way or f":{member.names[0]}"
        if way[0] == "=":
            return f"{it}.{way[1:]}" + (
                f" = {''.join(parts) or 'nil'}" if signature.role is Role.SETTER else ""
            )
        if way[0] in ":.":
            return f"{it}{way}({', '.join(parts)})"
        twin = self.twins.functions[way]
        return f"{way if twin.is_global else f'port.{way}'}({', '.join([it, *parts])})"

    def call(self, line: Line) -> str:
        signature = self.subject.signatures[line.name]
        if line.name == EDIT:
            place = self.spelled(line.arguments["target"]) + self.key_text(line.arguments["key"])
            return f"{place} = {self.text(self.convert(line.arguments.get('value')))}"
        if signature.role is Role.CONSTANT:
            return self.ways.get(line.name, line.name)
        parts = self.parts(line)
        while parts[-1:] == ["nil"]:
            parts.pop()
        if signature.has_object:
            return self.member(signature, parts[0], parts[1:])
        name = self.twins.call_name(line.name)
        return f"{lua_callee(name, self.twins.functions.get(name))}({', '.join(parts)})"

    def argument(self, line: Line, parameter: str) -> str:
        signature = self.subject.signatures[line.name]
        number, option = signature.lua_place(line.arguments, parameter)
        if option:
            return self.text(
                self.convert(line.arguments[parameter], signature.shapes.get(parameter))
            )
        return self.parts(line)[number - 1]

    def statement(self, at: int, line: Line, name: str | None) -> str:
        call, role = self.call(line), self.subject.signatures[line.name].role
        if (
            name
            and at < len(self.replies)
            and len(self.replies[at].values) > 1
            and role is not Role.CONSTRUCTOR
        ):
            call = f"{{{call}}}"
        is_statement = role in (Role.EDIT, Role.SETTER) or re.fullmatch(
            r"[\w.:]+\(.*\)", call, re.DOTALL
        )
        # Lua has no statement that is only a value.
        return (
            f"local {name} = {call}" if name else call if is_statement else f"local result = {call}"
        )

    def lines(self) -> list[str]:
        lines = [f"local {name} = {each.lua}" for each, name in self.callbacks.items()]
        for at, line in enumerate(self.script):
            if self.subject.is_unlisted(line):
                continue
            for parameter in line.arguments:
                if name := self.variable(at, parameter):
                    lines.append(f"local {name} = {self.argument(line, parameter)}")
            name, line = self.variable(at, None), self.with_variables(at)
            own = self.subject.lua_line(line, name, self.parts)
            lines.append(own or self.statement(at, line, name))
        return lines


def python_lines(subject: Subject, script: Script, mentioned: Collection[Ref] = ()) -> list[str]:
    return PythonListing(subject, script, mentioned).lines()


def lua_lines(
    twins: Twins,
    script: Script,
    mentioned: Collection[Ref],
    notes: Notes,
    replies: Sequence[Reply] = (),
) -> list[str]:
    return LuaListing(twins, script, mentioned, notes, replies).lines()
