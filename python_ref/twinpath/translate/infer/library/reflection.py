"""`hasattr`, `getattr`, `setattr` and `type`."""

import ast
import inspect
import math
import re
from types import FunctionType

from twinpath.translate.infer.attributes import attribute, field_type, function_fields, is_set
from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.cases import any_builtin, by_cases
from twinpath.translate.infer.displays import new_dict
from twinpath.translate.infer.field_stores import delete_field, store_field
from twinpath.translate.infer.objects import ANY_FIELD, classes_in, classes_named_by, topmost
from twinpath.translate.infer.passing import names_table
from twinpath.translate.infer.sorts import python_class, sort_of, sort_test
from twinpath.translate.infer.type_tests import named_classes
from twinpath.translate.infer.value import (
    NONE,
    OMITTED,
    Value,
    constant,
    helper,
    logical,
    named_value,
)
from twinpath.translate.infer.variables import class_table, member_of
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.program import Class
from twinpath.translate.ir.types import Kind, Plain
from twinpath.translate.parse.source import Source
from twinpath.translate.refusal import NOT_TRANSLATED, Unsupported

MOST_NAMES = 16
POSITIONAL = inspect.Parameter.POSITIONAL_OR_KEYWORD


def object_has(builder: Builder, value: Value, name: str) -> Value:
    classes = classes_in(builder, value.type)
    having = [each for each in classes if name in dir(each.live) or name in each.all_fields]
    having = [
        each for each in having if not inspect.ismemberdescriptor(getattr(each.live, name, 0))
    ]
    if len(having) == len(classes):
        builder.discard(value)
        return constant(True)
    value = builder.reusable(value)
    firsts = topmost(having)
    tests = [helper("is_instance", t.BOOL, value, class_table(each)).code for each in firsts]
    if any(field_type(builder, each, name) for each in classes):
        tests.append(is_set(builder, value, name))
    if any(each.method("__getattr__") for each in classes) and not name.startswith("__"):
        source = f"try:\n value.{name}\n found = True\nexcept AttributeError: found = False\nfound"
        return builder.python(source, value=value)
    return Value(logical("or", *tests)) if tests else constant(False)


def kind_has(kind: Kind, name: str) -> bool:
    if isinstance(kind, t.ClassOf):
        return hasattr(kind.of, name)
    if isinstance(kind, t.Named):
        is_file = isinstance(kind.meaning, Source)
        return hasattr(kind.meaning.module if is_file else kind.value, name)
    is_function = isinstance(kind, t.Callee | t.Callback)
    return name in dir(FunctionType if is_function else python_class(kind))


def has_named(builder: Builder, value: Value, name: str) -> Value:
    of = value.type
    if of.is_unknown:
        objects = t.of(
            *(t.Instance(each.live) for each in classes_in(builder, of) if not each.parents)
        )
        known = of.where(lambda kind: kind is not Plain.ANY)
        of = t.union([any_builtin(builder), objects, t.NONE, known])

    def answer(case: Value) -> Value:
        if case.type.all(t.Instance):
            return object_has(builder, case, name)
        if case.type.all(t.Callee) and name not in dir(FunctionType):
            return Value(is_set(builder, function_fields(case), name))
        builder.discard(case)
        return constant(kind_has(case.type.kinds[0], name))

    def answer_of(kind: Kind) -> object:
        is_asked = isinstance(kind, t.Instance) or (
            isinstance(kind, t.Callee) and name not in dir(FunctionType)
        )
        return type(kind) if is_asked else kind_has(kind, name)

    answers = set(map(answer_of, of.kinds))
    if answers == {True, False}:
        yes, no = (of.where(lambda kind: answer_of(kind) is each) for each in (True, False))  # noqa: B023
        return Value(sort_test(builder, builder.reusable(value).typed(of), yes, no))
    if len(answers) == 1:
        return answer(value.typed(of))
    return by_cases(builder, value.typed(of), answer, key=answer_of)


def name_pattern(node: ast.expr) -> str:
    """What the text that an expression makes must look like."""
    match node:
        case ast.Constant(str(text)):
            return re.escape(text)
        case ast.BinOp(left, ast.Add(), right):
            return name_pattern(left) + name_pattern(right)
        case ast.JoinedStr(parts):
            return "".join(map(name_pattern, parts))
        case ast.BinOp(ast.Constant(str(form)), ast.Mod()) | ast.Call(
            ast.Attribute(ast.Constant(str(form)), "format")
        ):
            return re.escape(re.split("[%{]", form)[0]) + ".*"
    return ".*"


def member_names(builder: Builder, value: Value, written: ast.expr) -> list[str]:
    """The methods, properties and class variables that a name which is worked out may be."""
    if (module := value.type.only(t.Named)) and isinstance(module.meaning, Source):
        names = [n for n in module.meaning.namespace if member_of(builder, module.meaning, n)]
    else:
        classes = [*classes_named_by(builder, value.type), *classes_in(builder, value.type)]
        lineage = [each for class_ in classes for each in class_.lineage()]
        names = [name for each in lineage for name in [*each.methods, *each.variables]]
        names += [n for each in classes if each.is_enum for n in each.live.__members__]  # type: ignore[attr-defined]
    fitting = (n for n in names if re.fullmatch(name_pattern(written), n) and n.isidentifier())
    return [name for name in dict.fromkeys(fitting) if not name.startswith("__")]


def likely(builder: Builder, names: list[str]) -> list[str]:
    """Each name costs a branch. So of many, only those count that the program has as text."""
    return names if len(names) <= MOST_NAMES else [n for n in names if n in builder.known.texts]


def by_name(
    builder: Builder, name: Value, names: list[str], form: str, otherwise: str, **holes: Value
) -> Value:
    """`form` is the Python for each of the names in turn, and `otherwise` for any other."""
    kept = likely(builder, names)
    lines = [f"if name == {each!r}: found = {form.format(each)}" for each in kept]
    if others := " ".join(each for each in names if each not in kept):
        complaint = f"{NOT_TRANSLATED}: {builder.place}: a member that the program never names"
        lines.append(f"if f' {{name}} ' in {f' {others} '!r}: found = fail({complaint!r})")
    chain = "\nel".join(lines) + "\nelse: " if lines else ""
    return builder.python(f"{chain}found = {otherwise}\nfound", name=name, **holes)


def any_field(builder: Builder, value: Value, name: Value) -> Value:
    classes = classes_in(builder, value.type)
    slots = [builder.watch(slot) for each in classes for slot in list(each.fields.values())]
    for each in classes:
        builder.watch(each.field(ANY_FIELD))
    if not (of := t.union(slot.type for slot in slots)):
        builder.await_types()
    return Value(ir.Entry(value.code, name.code, type=of or t.NONE))


def has_attribute(builder: Builder, value: Value, name: ast.expr) -> Value:
    given = builder.expr(name)
    if given.text is not None:
        return has_named(builder, value, given.text)
    value, given = builder.all_reusable([value, given])
    names = member_names(builder, value, name)
    otherwise = "any_field(value, name) is not None" if value.type.may_be(t.Instance) else "False"
    form = "hasattr(value, {0!r})"
    return by_name(builder, given, names, form, otherwise, value=value)


def get_attribute(builder: Builder, value: Value, name: ast.expr, default: list[Value]) -> Value:
    given = builder.expr(name)
    value, given, *default = builder.all_reusable([value, given, *default])
    if given.text is not None and not given.text.isidentifier():
        raise Unsupported("an attribute whose name is not one", "Use a dict")
    if given.text is not None and not default:
        return builder.expr(ast.Attribute(value, given.text))
    if given.text is not None:
        source = f"value.{given.text} if hasattr(value, name) else default"
        return builder.python(source, value=value, name=given, default=default[0])
    if not value.type.may_be(t.Instance | t.ClassOf | t.Named) and not value.type.is_unknown:
        raise Unsupported("getattr() of a builtin's member by a name that varies", "Use a dict")
    field = "any_field(value, name)" if value.type.may_be(t.Instance) else "None"
    if default:
        form, otherwise = "getattr(value, {0!r}, default)", f"or_else({field}, default)"
    else:
        form, otherwise = "value.{0}", f"must_have({field}, name)"
    names = member_names(builder, value, name)
    return by_name(builder, given, names, form, otherwise, value=value, default=[*default, NONE][0])


def set_attribute(builder: Builder, is_raw: bool, value: Value, name: Value, new: Value) -> Value:
    if name.text is not None:
        builder.emit(store_field(builder, value, name.text, new, is_raw))
        return NONE
    classes = classes_in(builder, value.type)
    if not classes:
        raise Unsupported("setattr() of what is not an object", "Use a dict")
    value, name, new = builder.all_reusable([value, name, new])
    if not is_raw and any(each.method("__setattr__") for each in classes):
        return builder.python("value.__setattr__(name, new)", value=value, name=name, new=new)
    methods = (method for each in classes for own in each.lineage() for method in own.methods)
    setters = [each.removesuffix(".setter") for each in methods if each.endswith(".setter")]
    form, otherwise = "object.__setattr__(value, {0!r}, new)", "set_any_field(value, name, new)"
    return by_name(
        builder, name, list(dict.fromkeys(setters)), form, otherwise, value=value, new=new
    )


def delete_attribute(builder: Builder, value: Value, name: Value) -> Value:
    if name.text is None:
        value, name = builder.all_reusable([value, name])
        return set_any_field(builder, value, name, OMITTED)
    delete_field(builder, value, name.text)
    return NONE


def set_field(builder: Builder, value: Value, name: Value, new: Value) -> Value:
    if name.text is None:
        return set_any_field(builder, *builder.all_reusable([value, name, new]))
    return set_attribute(builder, True, value, name, new)


def own_fields(builder: Builder, value: Value) -> Value:
    """A copy of `__dict__`, in the order in which its class first sets each."""
    classes = classes_in(builder, value.type)
    of = t.union(builder.watch(slot).type for c in classes for slot in list(c.fields.values()))
    table = new_dict(builder)
    table.key.add(t.ASCII)
    table.item.add(of)
    lineage = (each for class_ in classes for each in reversed(list(class_.lineage())))
    names = list(dict.fromkeys(name for each in lineage for name in each.own_fields))
    builder.known.asked_about.update(names)
    return helper("object_fields", t.of(table), value, names_table(names))


def set_any_field(builder: Builder, value: Value, name: Value, new: Value) -> Value:
    classes: list[Class] = classes_in(builder, value.type)
    for each in classes:
        each.field(ANY_FIELD).add(t.NEVER if new is OMITTED else new.type)
    builder.effect(*(f".{field}" for each in classes for field in each.fields))
    builder.emit(ir.Assign([ir.Entry(value.code, name.code, type=new.type)], [new.code]))
    return NONE


def must_have(builder: Builder, found: Value, name: Value) -> Value:
    if found.type.may_be_none and found.type.present:
        return found  # it may have been set to None
    return helper("must_have", found.type.present, found, name)


def is_callable(builder: Builder, value: Value) -> Value:
    return has_named(builder, value, "__call__")


def is_sort(builder: Builder, sort: str, value: Value) -> Value:
    """`inspect.ismethod` and its kin."""

    def passes(kind: Kind) -> bool:
        if isinstance(kind, t.Callee | t.Callback):
            is_method = isinstance(kind, t.Callee) and kind.function.has_receiver
            return sort in ("routine", "method" if is_method else "function")
        if isinstance(kind, t.ClassOf | t.Named):
            return sort == "class" and isinstance(getattr(kind, "value", type), type)
        return sort == "generator" and sort_of(kind) == "iterator"

    yes, no = value.type.where(passes), value.type.where(lambda kind: not passes(kind))
    if yes and no:
        return Value(sort_test(builder, builder.reusable(value), yes, no))
    if value.type.is_unknown:
        raise Unsupported(f"`inspect.is{sort}` of a value of unknown type", "Give it a type hint")
    builder.discard(value)
    return constant(bool(yes))


def is_subclass(builder: Builder, kind: Value, wanted: ast.expr) -> Value:
    classes = named_classes(builder, wanted)

    def answer(case: Value) -> Value:
        if named := case.type.only(t.Named):
            return constant(issubclass(named.value, tuple(classes)))
        own = [class_table(builder.use(each)) for each in classes if each in builder.known.classes]
        if all(issubclass(each.of, tuple(classes)) for each in case.type.each(t.ClassOf)):
            return constant(True)
        tests = [helper("is_subclass", t.BOOL, case, table).code for table in own]
        return Value(logical("or", *tests)) if tests else constant(False)

    return by_cases(builder, builder.reusable(kind), answer)


def type_of(builder: Builder, value: Value) -> Value:
    of = value.type
    if of.all(t.Instance) and not of.may_be_none:
        classes = t.of(*(t.ClassOf(kind.of) for kind in of.each(t.Instance)))
        return helper("getmetatable", classes, value)
    if builder.is_message:
        return helper("type", t.ASCII, value)
    if (member := of.only(t.Member)) and not of.may_be_none:
        return Value(class_table(builder.known.classes[member.of]))
    own = list(dict.fromkeys(map(python_class, of.kinds)))
    if len(own) == 1 and not of.is_unknown:
        builder.discard(value)
        return named_value(t.Named(own[0]))
    if len(set(map(sort_of, of.kinds))) > 1 or of.is_unknown:
        return by_cases(builder, value, lambda case: type_of(builder, case))
    # Each branch knows more of the value than the whole does.
    source = f"type(x) if isinstance(x, {(bool if bool in own else own[0]).__name__}) else type(x)"
    return builder.python(source, x=builder.placed(value))


def class_name(builder: Builder, value: Value) -> Value:
    if value.type.has(Plain.ERROR):
        return helper("error_class", t.ASCII, value)
    found = type_of(builder, value)
    return found if found.type.all(t.Text) else attribute(builder, found, "__name__")


def short_text(builder: Builder, value: Value) -> Value:
    """`reprlib.repr`, which is for people to read."""
    builder.caution("`reprlib.repr` gives the whole text here, and only roughly Python's.")
    return helper("shown", t.TEXT, value, constant(True))


def bind_count(builder: Builder, function: Value, count: Value) -> Value:
    """`inspect.signature(function).bind(*arguments)`, for the error that it may raise."""
    count = builder.reusable(count)

    def check(case: Value) -> Value:
        callee = case.type.only(t.Callee)
        if not callee:
            raise Unsupported("`inspect.signature` of a function from outside", "Pass a flag")
        own = [each for each in callee.function.given_parameters if each.kind is POSITIONAL]
        most = math.inf if callee.function.rest else len(own)
        least = sum(each.default is None for each in own)
        source = "if not least <= count <= most: raise TypeError('wrong arguments')\nNone"
        return builder.python(source, least=constant(least), count=count, most=constant(most))

    return by_cases(builder, function, check, key=lambda kind: kind)
