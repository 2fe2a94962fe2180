"""Making objects: each class's `new`, and the calls of it."""

import ast

from twinpath.translate.infer import kinds as k
from twinpath.translate.infer.program import Class
from twinpath.translate.lower import functions
from twinpath.translate.lower.annotations import heading, tag
from twinpath.translate.lower.calls import Given, invoke, method_name
from twinpath.translate.lower.context import Context
from twinpath.translate.lower.value import Value
from twinpath.translate.lower.written import declarations, default_of
from twinpath.translate.lua import tree as lua
from twinpath.translate.lua.build import call, field
from twinpath.translate.lua.tree import Const, Entry, Table
from twinpath.translate.refusal import Unsupported


def is_separate(owner: Class) -> bool:
    """Whether `new` must leave the work to `init`, which other classes call too."""
    first = owner.method("__init__")
    users = (each for each in owner.descendants() if each is not owner)
    return first is not None and (
        first.owner is not owner
        or "__init__" in owner.wanted
        or any(each.method("__init__") is first for each in users)
    )


def as_fields(owner: Class, code: lua.Function) -> list[lua.Expr]:
    """Take the statements that only copy a record's arguments out of its constructor."""
    entries, defaults = list[lua.Expr](), dict[lua.Expr, lua.Expr]()
    for statement in list(code.body) if "__init__" in owner.written else []:
        match statement:
            case lua.Assign([lua.Var() as own], [lua.Binary("or") as value]) if not owner.method(
                "__post_init__"
            ):
                defaults[own] = value
            case lua.Assign([lua.Index(_, key)], [lua.Var() as own]):
                entries.append(Entry(key, defaults.pop(own, own)))
            case _:
                continue
        code.body.remove(statement)
    code.body[:0] = [lua.Assign([own], [value]) for own, value in defaults.items()]
    return entries


def constructor(c: Context, owner: Class) -> None:
    first, own = owner.method("__init__"), lua.Var("self")
    above: lua.Block = [tag(f"@return {owner.name}")]
    if first is None:
        code = lua.Function([], [lua.Return([call("setmetatable", Table([]), owner.code)])])
    elif is_separate(owner) or (first.scope.source, first.name) in c.known.refused:
        above.insert(0, tag("@param ... any As for init."))
        made = lua.Assign([own], [call("setmetatable", Table([]), owner.code)])
        started = lua.Do(lua.Call(own, [lua.VARARGS], method_name(owner, "__init__")))
        code = lua.Function([], [made, started, lua.Return([own])], [own], has_varargs=True)
    else:
        code = functions.lowered(c, first)
        above, own, entries = (
            heading(first, owner.name),
            code.parameters.pop(0),
            as_fields(owner, code),
        )
        table = call("setmetatable", Table(entries), owner.code)
        lua.replace_each(
            code.body, lambda s: [lua.Return([own])] if type(s) is lua.Return else None
        )
        at = next((at for at, each in enumerate(code.body) if own in lua.mentions(each)), None)
        while (
            at
            and isinstance(above_it := code.body[at - 1], lua.Comment)
            and not above_it.is_trailing
        ):
            at -= 1
        if at is None:
            code.body += [] if lua.ends(code.body) else [lua.Return([table])]
        else:
            code.body.insert(at, lua.Assign([own], [table]))
            code.body += [] if lua.ends(code.body) else [lua.Return([own])]
    c.emit(*above, lua.Assign([field(owner.code, "new")], [code]))


def construct(
    c: Context, owner: Class, table: lua.Expr, given: Given, is_exact: bool = True
) -> Value:
    """`is_exact` is false if the class may be one that inherits from `owner`."""
    of = k.of(k.Instance(owner.live))
    firsts = (
        [*filter(None, [owner.method("__init__")])] if is_exact else owner.overrides("__init__")
    )
    if not firsts:
        if given.positional or given.named:
            raise Unsupported(f"arguments for {owner.name}, which has no __init__", "Write one")
        return Value(lua.Call(field(table, "new"), []), of)
    made = invoke(c, firsts, given, lambda codes: lua.Call(field(table, "new"), codes)).code
    assert isinstance(made, lua.Call)
    names = [parameter.name for parameter in firsts[0].parameters[1:]]
    is_plain = (
        is_exact
        and "__init__" in owner.written
        and names == owner.record_fields
        and not owner.method("__post_init__")
    )
    if (
        given.named
        and is_plain
        and not any(p.kind is p.kind.KEYWORD_ONLY for p in firsts[0].parameters)
    ):
        codes = dict(zip(names, made.arguments, strict=False))
        defaults = {
            n: default_of(declarations(owner)[n]) for n in names if codes.get(n, lua.NIL) is lua.NIL
        }
        if all(
            d is None or isinstance(d, ast.Constant) or (isinstance(d, ast.Tuple) and not d.elts)
            for d in defaults.values()
        ):
            codes |= {
                name: c.expr(found).code
                for name, found in defaults.items()
                if found and name not in given.named
            }
            entries = [
                Entry(Const(n), codes[n]) for n in names if codes.get(n, lua.NIL) is not lua.NIL
            ]
            made = call("setmetatable", Table([*entries]), table)
    return Value(made, of)
