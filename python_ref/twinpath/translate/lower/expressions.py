"""Names, operators, attributes and subscripts: finding what each means, and passing it on."""

import ast
import enum
from dataclasses import replace

from twinpath.translate.infer import kinds as k
from twinpath.translate.infer.kinds import Plain, Progress
from twinpath.translate.infer.program import Class, Function, Variable
from twinpath.translate.lower import arithmetic, subscripts
from twinpath.translate.lower.attributes import attribute
from twinpath.translate.lower.calls import special
from twinpath.translate.lower.conditions import as_boolean
from twinpath.translate.lower.context import Context, lowers
from twinpath.translate.lower.records import raw
from twinpath.translate.lower.value import Library, Value, constant
from twinpath.translate.lower.variables import load, resolve
from twinpath.translate.lua import tree as lua
from twinpath.translate.lua.build import call
from twinpath.translate.parse.sources import Source
from twinpath.translate.refusal import Unsupported
from twinpath.translate.rules.table import apply, library_value

OPERATORS = {
    ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Div: "truediv", ast.FloorDiv: "floordiv",
    ast.Mod: "mod", ast.Pow: "pow", ast.BitAnd: "and", ast.BitOr: "or", ast.BitXor: "xor",
    ast.LShift: "lshift", ast.RShift: "rshift", ast.MatMult: "matmul",
}  # fmt: skip
NATIVE = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Mod: "%", ast.Pow: "^"}


@lowers(ast.Constant)
def literal(c: Context, node: ast.Constant) -> Value:
    value = node.value
    if isinstance(value, complex) or value is ...:
        raise Unsupported(f"the value {ast.unparse(node)}", "Use real numbers, text or None")
    if isinstance(value, int) and abs(value) > 1e308:
        raise Unsupported("a number this large", "Lua's numbers are exact only to 2^53")
    if isinstance(value, str) and any("\ud800" <= each <= "\udfff" for each in value):
        raise Unsupported("a lone surrogate", "UTF-8 cannot hold it: write the whole character")
    spelling = ""
    if type(value) is int and 9 < value < 2**32 and c.line == getattr(node, "lineno", 0):
        written = c.scope.source.lines[c.line - 1].encode()[node.col_offset : node.end_col_offset]
        spelling = f"0x{value:X}" if written[:2].lower() == b"0x" else ""
    return constant(value, spelling)


def named(c: Context, node: ast.expr) -> Value | None:
    found = resolve(c, node)
    if isinstance(found, str):
        return library_value(c, found)
    if isinstance(found, Source):
        raise Unsupported("a module as a value", "Name what you need from it")
    if not isinstance(found, Variable):
        return None
    if isinstance(function := found.definition, Function):
        Progress.add(function.marks, ["value"])
        c.calls.add(((c.scope.source, c.unit), function))
    if isinstance(owner := found.definition, Class):
        if owner.is_error and not any(each.methods for each in owner.lineage()):
            raise Unsupported("a class of errors as a value", "Raise it, or name it after except")
        return load(c, found).typed(k.of(k.ClassOf(owner.live)))
    return load(c, found)


@lowers(ast.Name, Library)
def name(c: Context, node: ast.Name) -> Value:
    if found := named(c, node):
        return found
    raise Unsupported(f"`{node.id}`, which is not defined here", "Define it at the top of the file")


@lowers(ast.Attribute)
def dotted(c: Context, node: ast.Attribute) -> Value:
    if found := named(c, node):
        return found
    match node.value, node.attr:
        case (
            (ast.Attribute(value, "__class__") | ast.Call(ast.Name("type"), [value])),
            "__name__",
        ):
            return c.python("class_name(value)", value=value)
        case value, "__class__":
            return c.python("type(value)", value=value)
        case ast.Call(ast.Name("super"), []), _:
            return c.expr(ast.Call(node, [], []))
    value = c.expr(node.value)
    if value.type.is_box(*k.SEQUENCES, "dict", "set") or value.type.all(k.Text | k.Regex):
        return c.python(f"lambda item: value.{node.attr}(item)", value=c.held(value, firmly=True))
    return attribute(c, value, node.attr)


@lowers(ast.Subscript)
def subscript(c: Context, node: ast.Subscript) -> Value:
    if isinstance(node.slice, ast.Slice):
        return c.expr(
            ast.Call(Library("get_slice"), [node.value, *subscripts.slice_bounds(node.slice)], [])
        )
    container, key = c.operands([node.value, node.slice])
    if (table := container.type.only(k.ClassOf)) and issubclass(table.of, enum.Enum):
        members = lua.Table(
            [
                lua.Entry(lua.Const(n), lua.Index(container.code, lua.Const(n)))
                for n in table.of.__members__
            ]
        )
        code = members if c.known.classes[table.of].methods else container.code
        return Value(call("lookup", code, key.code), k.of(k.Member(table.of)))
    return subscripts.item(c, container, key)


@lowers(ast.UnaryOp)
def unary(c: Context, node: ast.UnaryOp) -> Value:
    if isinstance(node.op, ast.Not):
        return as_boolean(c, c.test(node))
    value = c.expr(node.operand)
    method = {ast.USub: "__neg__", ast.UAdd: "__pos__"}.get(type(node.op), "__invert__")
    if found := special(c, value, method):
        return (
            replace(found, code=lua.Unary("-", value.code))
            if method == "__neg__" and not found.several
            else found
        )
    if not arithmetic.is_numeric(value.type):
        raise subscripts.unsupported("a sign before", value.type)
    if isinstance(node.op, ast.Invert):
        return c.python("-1 - x", x=arithmetic.as_int(c, value))
    return arithmetic.negative(c, value) if method == "__neg__" else arithmetic.as_number(c, value)


def is_only_numeric(value: Value) -> bool:
    others = value.type.present.where(
        lambda kind: not isinstance(kind, k.Number) and kind is not Plain.BOOL
    )
    return bool(value.type.present) and not others


@lowers(ast.BinOp)
def binary(c: Context, node: ast.BinOp) -> Value:
    operator, word = type(node.op), OPERATORS[type(node.op)]
    left, right = c.operands([as_set(c, node, side) for side in (node.left, node.right)])
    if found := special(c, left, f"__{word}__", right):
        is_native = operator in NATIVE and not found.several and left.type.all(k.Instance)
        return (
            replace(found, code=lua.Binary(NATIVE[operator], left.code, right.code))
            if is_native
            else found
        )
    if right.type.all(k.Instance) and (left.has_effects or right.has_effects):
        left, right = c.all_held([left, right])
    if found := special(c, right, f"__r{word}__", left):
        return found
    flag = left.type.only(k.Member)
    if flag and issubclass(flag.of, enum.Flag) and operator in arithmetic.BITS:
        left, right = (Value(each.code, k.NATURAL) for each in (left, right))
        return Value(arithmetic.arithmetic(c, operator, left, right).code, k.of(flag))
    a, b = raw(c, left), raw(c, right)
    if a.type == b.type == k.BOOL and operator in arithmetic.BITS:
        source = {ast.BitAnd: "a and b", ast.BitOr: "a or b"}.get(operator, "a ~= b")
        return c.lua(source, k.BOOL, a=a, b=b)
    plain = [is_only_numeric(a), is_only_numeric(b)]
    is_sure = (
        all(plain)
        or (any(plain) and operator not in (ast.Mult, ast.Mod))
        or operator in (ast.Div, ast.FloorDiv, ast.Pow)
    )
    is_sure |= operator is not ast.Add and not any(
        v.type.where(lambda kind: isinstance(kind, k.Text | k.Box | k.Tuple) or kind is Plain.ANY)
        for v in (a, b)
    )
    if is_sure and arithmetic.is_numeric(a.type) and arithmetic.is_numeric(b.type):
        return arithmetic.arithmetic(c, operator, a, b)
    return apply(c, [f"operator {word}"], [a, b], {})


def as_set(c: Context, node: ast.BinOp, side: ast.expr) -> ast.expr:
    """A dict's keys may stand beside a set's operators."""
    is_keys = isinstance(side, ast.Call) and getattr(side.func, "attr", "") == "keys"
    return c.expand("set(keys)", keys=side) if is_keys else side
