"""`isinstance` and `type`: settled by the types where they can be, and else when the Lua runs."""

import ast
import builtins
import collections
import collections.abc
import numbers

from twinpath.translate.infer import kinds as k
from twinpath.translate.infer.kinds import Kind, Plain, Type
from twinpath.translate.infer.spelling import in_python
from twinpath.translate.lower.conditions import as_test, narrow
from twinpath.translate.lower.context import Context
from twinpath.translate.lower.records import values_of
from twinpath.translate.lower.value import Test, Value
from twinpath.translate.lower.variables import class_of, library_name
from twinpath.translate.lua import tree as lua
from twinpath.translate.lua.build import call, joined, negated, template
from twinpath.translate.refusal import Unsupported

MODULES = {"": builtins, "collections": collections, "numbers": numbers}
MODULES |= {"collections.abc": collections.abc, "typing": collections.abc}
BOXES = {"list": list, "tuple": tuple, "deque": collections.deque, "set": set, "dict": dict}
SCALARS = {int: k.INT, float: k.FLOAT, str: k.of(k.Text()), bool: k.BOOL, type(None): k.NONE}
TAGS: dict[object, str] = {
    int: "number",
    float: "number",
    str: "string",
    bytes: "string",
    bool: "boolean",
}
TAGS |= {
    type(None): "nil",
    collections.abc.Callable: "function",
    collections.abc.Iterator: "function",
}


def named_classes(c: Context, node: ast.expr) -> list[type]:
    match node:
        case ast.Tuple(parts) | ast.List(parts):
            return [kind for part in parts for kind in named_classes(c, part)]
        case ast.BinOp(left, ast.BitOr(), right):
            return named_classes(c, left) + named_classes(c, right)
        case ast.Constant(None):
            return [type(None)]
    if owner := class_of(c, node):
        return [owner.live]
    module, _, name = library_name(c, node).rpartition(".")
    if not isinstance(found := getattr(MODULES.get(module), name, None), type):
        raise Unsupported("a class that is not named here", "Name a builtin class or your own")
    return [found]


def python_class(kind: Kind) -> type:
    match kind:
        case k.Number():
            return int if kind.is_whole else float
        case k.Text():
            return bytes if kind.is_bytes else str
        case k.Box():
            return BOXES.get(kind.kind, collections.abc.Iterator)
        case k.Instance(owner) | k.Member(owner):
            return owner
        case k.Callee() | k.Callback():
            return collections.abc.Callable  # type: ignore[return-value]
    plain = {Plain.NONE: type(None), Plain.BOOL: bool, Plain.ERROR: Exception}
    return tuple if isinstance(kind, k.Tuple) else plain.get(kind, object)  # type: ignore[arg-type]


def tag_of(c: Context, kind: Kind) -> str:
    """What Lua's `type` says of it, or `object`."""
    if isinstance(kind, k.Member):
        return tag_of(c, values_of(c, kind).kinds[0])
    return "object" if isinstance(kind, k.Instance) else TAGS.get(python_class(kind), "table")


def instance_test(c: Context, value: Value, classes: list[type], is_exact: bool = False) -> Test:
    def is_one(kind: type) -> bool:
        return kind in classes if is_exact else issubclass(kind, tuple(classes))

    of, own = value.type, [kind for kind in classes if kind in c.known.classes]
    if not of:
        raise Unsupported("isinstance of an unknown value", "Give it a type hint")
    is_open = of.has(Plain.ANY)
    yes = of.where(lambda kind: kind is not Plain.ANY and is_one(python_class(kind)))
    no = of.where(lambda kind: kind not in yes.kinds)
    objects = [kind for kind in own if not c.known.classes[kind].is_enum]
    parents = tuple(kind.of for kind in no.each(k.Instance))
    yes = k.union(
        [yes, *(k.of(k.Instance(o)) for o in objects if is_open or issubclass(o, parents))]
    )
    has_later = is_exact and any(c.known.classes[kind].children for kind in objects)
    no = k.join(no, yes) if has_later else no
    if is_open:
        if unknown := [kind for kind in classes if kind not in (*SCALARS, *objects)]:
            raise Unsupported(
                f"a test for {unknown[0].__name__} on a value of unknown type",
                "Give it a type hint",
            )
        yes = k.union([yes, *(found for kind, found in SCALARS.items() if is_one(kind))])
    if not (yes and no) and not (c.is_refusing and not own):
        return as_test(c, lua.TRUE if yes else lua.FALSE)
    value = c.held(value)
    test = as_test(c, run_time_test(c, value, yes, no, classes, is_exact))
    narrow(test.yes, value, yes or k.ANY)
    narrow(test.no, value, no or k.ANY)
    return test


def run_time_test(
    c: Context, value: Value, yes: Type, no: Type, classes: list[type], is_exact: bool
) -> lua.Expr:
    """Where it guards an error, it also tells values that the hints rule out."""
    ours = dict.fromkeys(tag_of(c, kind) for kind in yes.kinds)
    theirs = {tag_of(c, kind) for kind in no.kinds if kind is not Plain.ANY}
    if c.is_refusing:
        plain = (kind for kind in classes if kind not in c.known.classes)
        ours |= dict.fromkeys(
            "number" if issubclass(int, kind) and kind is not object else TAGS.get(kind, "table")
            for kind in plain
        )
    takes = {kind for kind in (int, float) if issubclass(kind, tuple(classes))}
    is_split = "number" in ours and len(takes) == 1 and ("number" in theirs or no.has(Plain.ANY))
    if (is_split or (ours.keys() & theirs) - {"object"}) and not (
        c.is_refusing and (is_split or not ours.keys() & theirs)
    ):
        construct = f"a test that tells {in_python(yes)} from {in_python(no)}"
        raise Unsupported(construct, "They look alike in Lua: pass a flag, or use two functions")
    tests = []
    for tag in ours:
        if tag == "object":
            source = "getmetatable(x) == class" if is_exact else "is_instance(x, class)"
            owners = (c.known.classes[kind] for kind in classes if kind in c.known.classes)
            found = [template(source, x=value.code, **{"class": owner.code}) for owner in owners]
            tests += found or [call("is_object", value.code)]
        elif tag == "number" and takes == {int} and (c.is_refusing or is_split):
            tests.append(call("is_int", value.code))
        else:
            code = template(f'type(x) == "{tag}"' if tag != "nil" else "x == nil", x=value.code)
            if tag == "number" and takes == {float} and (is_split or not yes.each(k.Number)):
                code = lua.Binary("and", code, negated(call("is_int", value.code)))
            elif tag == "table" and "object" in theirs:
                code = lua.Binary("and", code, negated(call("is_object", value.code)))
            tests.append(code)
    return joined("or", tests)
