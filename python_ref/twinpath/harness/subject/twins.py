"""Which of the Lua's functions and values is the twin of each of a subject's."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from twinpath.bridge.messages import WHOLE_MODULE, Form, Function, Member
from twinpath.bridge.values import spellings
from twinpath.harness.subject.constants import constant_spellings
from twinpath.harness.subject.controls import Controls, controls_of
from twinpath.harness.subject.operators import OPERATORS
from twinpath.harness.subject.signature import Role, Signature
from twinpath.harness.subject.subjects import Subject
from twinpath.types.names import name_of

CONSTRUCTORS = ("new", "New")


def lua_word(signature: Signature) -> str:
    """In a class, `new` is taken by the constructor."""
    return "new_" if signature.owner and signature.attribute == "new" else signature.attribute


def usual_names(signature: Signature, asked: str | None = None) -> list[str]:
    """What a function's or a constructor's twin is usually called."""
    if signature.role is Role.CONSTRUCTOR:
        name = asked or signature.name
        return [name if name.lower().endswith("new") else f"{name}.new"]
    prefix = signature.name.removesuffix(signature.short_name)
    return [asked] if asked else [prefix + name for name in spellings(lua_word(signature))]


def first_among(names: list[str], found: Collection[str]) -> str | None:
    return next((name for name in names if name in found), None)


def function_twin(signature: Signature, functions: Collection[str]) -> str | None:
    """By its own name, or else by that name in the one table that has it."""
    short = spellings(lua_word(signature))
    nested = [found for found in functions if found.partition(".")[2] in short]
    is_only = len(nested) == 1 and not signature.owner
    return first_among([*usual_names(signature), *short, *(nested if is_only else [])], functions)


def constructor_twin(name: str, functions: Collection[str]) -> str | None:
    """`Name.new`, or `Name` itself if that can be called."""
    return first_among([*(f"{name}.{each}" for each in CONSTRUCTORS), name], functions)


def constant_twin(signature: Signature, values: Collection[str]) -> str | None:
    """For an enum's member, it is the enum: a member that the Lua's lacks is a difference."""
    if signature.owner and hasattr(signature.owner, "__members__"):
        return first_among([name_of(signature.owner)], values)
    return first_among([signature.name], values)


@dataclass
class Twins:
    subject: Subject
    functions: Mapping[str, Function]
    names: dict[str, str] = field(default_factory=dict)
    """By line name: the Lua's name for a function, constructor or constant."""
    missing: set[str] = field(default_factory=set)
    """The line names that have no twin. A member's joins them when an object is seen to lack it."""
    members: dict[str, Member] = field(default_factory=dict)
    """By the name that a call has in Lua."""
    controls: Controls = field(default_factory=Controls)

    def call_name(self, name: str) -> str:
        signature = self.subject.signatures[name]
        if signature.has_object and signature.short_name == "new":
            return f"{name}_"
        return name if signature.role is Role.CONSTANT else self.names.get(name, name)

    def member_of(self, name: str) -> Member:
        return self.members[self.call_name(name)]

    def function(self, name: str) -> Function | None:
        """A member's own if it is beside its constructor, and else the constructor."""
        signature = self.subject.signatures[name]
        if not (signature.has_object and signature.owner):
            return self.functions.get(self.names.get(name, ""))
        member = self.member_of(name)
        beside = first_among([f"{member.beside}{each}" for each in member.names], self.functions)
        return self.functions.get(beside or self.names.get(name_of(signature.owner), ""))

    def beside(self, owner: type) -> str | None:
        """What the names of a class's functions begin with."""
        constructor = self.names.get(name_of(owner))
        if constructor is None or constructor.rpartition(".")[2] not in CONSTRUCTORS:
            return constructor and f"{constructor}."
        return constructor[: -len("new")]

    def is_optional(self, signature: Signature) -> bool:
        """A class that has no twin fails by itself, and not in each pair that meets it."""
        is_own = signature.name in self.subject.own_names
        is_ported = bool(signature.owner and name_of(signature.owner) in self.names)
        return signature.is_optional or not (is_own or is_ported)

    def member(self, signature: Signature, owner: type) -> Member:
        name, operator, fields = signature.attribute, None, tuple[str, ...]()
        words = [lua_word(signature)]
        if signature.role is Role.GETTER:
            words, fields = [*words, f"get_{name}"], spellings(name)
        elif signature.role is Role.SETTER:
            words, fields = [f"set_{name}"], spellings(name)
        elif signature.role is Role.OPERATOR:
            words, operator = [name, *OPERATORS[name].words], OPERATORS[name].lua
        # One that the Python has too is the twin of that.
        words[1:] = [word for word in words[1:] if not hasattr(owner, word)]
        names = tuple(
            each for word in words for each in ([word] if word[:2] == "__" else spellings(word))
        )
        form = Form[signature.role.name]
        return Member(
            form, names, fields, self.beside(owner), operator, self.is_optional(signature)
        )

    def add_members(self) -> None:
        for name, signature in self.subject.signatures.items():
            twin, owner = self.names.get(name), signature.owner
            if signature.role is Role.EDIT:
                self.members[name] = Member(Form.EDIT)
            elif signature.has_object and owner:
                self.members[self.call_name(name)] = self.member(signature, owner)
            elif twin is None:
                self.missing.add(name)
            elif signature.role is Role.CONSTRUCTOR and owner:
                self.members[twin] = Member(Form.CONSTRUCTOR, beside=self.beside(owner))
            elif signature.role is Role.CONSTANT:
                entry = () if twin == name else constant_spellings(signature.short_name)
                self.members[name] = Member(Form.CONSTANT, field=entry, beside=twin)


def twins_of(
    subject: Subject,
    functions: Mapping[str, Function],
    values: Collection[str] = (),
    asked: str | None = None,
    python_names: Collection[str] = (),
) -> Twins:
    """`asked` is the name that the user gave for the twin of its first function, or its class."""
    found: dict[str, str | None] = {}
    for name, signature in subject.signatures.items():
        is_asked = asked and signature is subject.first
        if signature.role is Role.CONSTRUCTOR:
            found[name] = constructor_twin(asked if asked and is_asked else name, functions)
        elif signature.role is Role.CONSTANT:
            found[name] = constant_twin(signature, values)
        elif signature.role is Role.FUNCTION and is_asked:
            found[name] = first_among(usual_names(signature, asked), functions)
        elif signature.role is Role.FUNCTION:
            found[name] = function_twin(signature, functions)
    if subject.first.role is Role.FUNCTION and not (asked or found[subject.first.name]):
        found[subject.first.name] = first_among([WHOLE_MODULE], functions)
    lacking = [name_of(kind) for kind in subject.classes if not found[name_of(kind)]]
    is_own = subject.is_class and subject.first.name in lacking
    if subject.may_be_the_module if is_own else len(lacking) == 1:
        found[lacking[0]] = first_among(
            [*CONSTRUCTORS, WHOLE_MODULE] if is_own else [*CONSTRUCTORS], functions
        )
    twins = Twins(subject, functions, {name: twin for name, twin in found.items() if twin})
    twins.add_members()
    twins.controls = controls_of(functions, {*python_names, *twins.names.values()})
    return twins
