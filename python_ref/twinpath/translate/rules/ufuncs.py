"""numpy's functions of one item at a time.

The rule `item.NAME` is given items that are already of the dtypes which numpy works in. Its result
is then wrapped round, or rounded to a float32.
"""

import ast

from twinpath.translate.rules.rule import Python, Rule, Special

OPERATORS: dict[type, str] = {
    ast.Add: "add",
    ast.Sub: "subtract",
    ast.Mult: "multiply",
    ast.Div: "divide",
    ast.FloorDiv: "floor_divide",
    ast.Mod: "remainder",
    ast.Pow: "power",
    ast.MatMult: "matmul",
    ast.BitAnd: "bitwise_and",
    ast.BitOr: "bitwise_or",
    ast.BitXor: "bitwise_xor",
    ast.LShift: "left_shift",
    ast.RShift: "right_shift",
    ast.USub: "negative",
    ast.UAdd: "positive",
    ast.Invert: "invert",
    ast.Lt: "less",
    ast.LtE: "less_equal",
    ast.Gt: "greater",
    ast.GtE: "greater_equal",
    ast.Eq: "equal",
    ast.NotEq: "not_equal",
}
COMPARISONS = {
    "less": "<",
    "less_equal": "<=",
    "greater": ">",
    "greater_equal": ">=",
    "equal": "==",
    "not_equal": "!=",
}
ON_BITS = {"bitwise_and", "bitwise_or", "bitwise_xor", "invert", "left_shift", "right_shift"}
KEEP_LOW_BITS = {"add", "subtract", "multiply", "negative", "positive", "invert"}
KEEP_LOW_BITS |= {"bitwise_and", "bitwise_or", "bitwise_xor"}
"""Their operands need not have wrapped round, since the result's low bits come out the same."""
NEVER_ROUND = {"negative", "positive", "absolute", "fabs", "minimum", "maximum", "sign"}
NEVER_ROUND |= {"floor", "ceil", "trunc", "rint", "copysign", "fmod"}
AS_IN_LUA = {"exp": "exp", "log": "log", "sin": "sin", "cos": "cos", "tan": "tan"}
AS_IN_LUA |= {"arcsin": "asin", "arccos": "acos", "arctan": "atan"}
HYPOT = """
    square = a * a + b * b
    item.sqrt(square) if 1e-290 < square < 1e290 else item.far_hypot(a, b)
"""
BOOLS, WHOLES = "a: boolean, b: boolean", "a: whole, b: whole"


def item(names: str, parameters: str, body: str | Python) -> Rule:
    """A Lua body gives a float."""
    heading = "|".join(f"item.{name}" for name in names.split())
    return Rule(f"{heading}({parameters}) -> float", body)


ITEM_RULES = [
    # Bools
    item("add maximum bitwise_or logical_or", BOOLS, Python("a | b")),
    item("multiply minimum bitwise_and logical_and", BOOLS, Python("a & b")),
    item("bitwise_xor logical_xor", BOOLS, Python("a != b")),
    item("invert logical_not", "a: boolean", Python("not a")),
    item("absolute floor ceil trunc", "a: boolean", Python("a")),
    item("where", "test, a, b", Python("a if test else b")),
    item("logical_and", "a, b", Python("bool(a) & bool(b)")),
    item("logical_or", "a, b", Python("bool(a) | bool(b)")),
    item("logical_xor", "a, b", Python("bool(a) != bool(b)")),
    item("logical_not", "a", Python("not a")),
    *(item(name, "a, b", Python(f"a {sign} b")) for name, sign in COMPARISONS.items()),
    # Whole numbers, for which numpy gives 0 where Python would divide by zero
    item("floor_divide", "a: whole, b: positive", Python("a // b")),
    item("floor_divide", WHOLES, Python("a // b if b else 0")),
    item("remainder", "a: whole, b: positive", Python("a % b")),
    item("remainder", WHOLES, Python("a % b if b else 0")),
    item("fmod", WHOLES, Python("0 if not b else a % abs(b) if a >= 0 else -(-a % abs(b))")),
    item("power", "a: whole, b: small_count", Python("a ** b")),
    item("power", WHOLES, Python("pow(a, natural(b), 2**64)")),
    item("bitwise_and", WHOLES, Python("a & b")),
    item("bitwise_or", WHOLES, Python("a | b")),
    item("bitwise_xor", WHOLES, Python("a ^ b")),
    item("invert", "a: whole", Python("~a")),
    item("left_shift", "a: whole, b: small_count", Python("a << b")),
    item("left_shift", WHOLES, Python("a << shift_count(b)")),
    item("right_shift", "a: whole, b: small_count", Python("a >> b")),
    item("right_shift", WHOLES, Python("a >> shift_count(b)")),
    item("sign", "a: whole", Python("1 if a > 0 else -1 if a < 0 else 0")),
    item("floor ceil trunc", "a: whole", Python("a")),
    item("isnan isinf", "a: whole", Python("False")),
    item("isfinite", "a: whole", Python("True")),
    # Any numbers
    item("add", "a, b", Python("a + b")),
    item("subtract", "a, b", Python("a - b")),
    item("multiply", "a, b", Python("a * b")),
    item("negative", "a", Python("-a")),
    item("positive", "a", Python("a")),
    item("absolute fabs", "a", Python("abs(a)")),
    item("square", "a", Python("a * a")),
    # Floats, for which numpy gives inf or NaN where Python would raise an error
    item("divide", "a, b", "a / b"),
    item("reciprocal", "a: float", "1 / a"),
    item("floor_divide", "a, b", "array_floordiv(a, b)"),
    item("single_floor_divide", "a, b", "single_floordiv(a, b)"),
    item("remainder", "a, b", "array_mod(a, b)"),
    item("fmod", "a, b", "math.fmod(a + 0.0, b)"),
    item("power", "a, b", "a ^ tonumber(b)"),
    item("power_for_all", "a, b", "array_power(a, b)"),
    item("sign", "a", Python("1.0 if a > 0 else -1.0 if a < 0 else abs(a)")),
    item("floor", "a", "float_floor(a)"),
    item("ceil", "a", "-float_floor(-a)"),
    item("trunc", "a", "a < 0 and -float_floor(-a) or float_floor(a)"),
    item("rint", "a", "rint(a)"),
    item("copysign", "a, b", "copysign(a, b)"),
    *(item(name, "a", f"math.{own}(a)") for name, own in AS_IN_LUA.items()),
    item("sqrt", "a", "square_root(a)"),
    item("arctan2", "a, b", "atan2(a, b)"),
    item("hypot", "a, b", Python(HYPOT)),
    item("far_hypot", "a, b", "hypot({ a, b })"),
    item("exp2", "a", "2 ^ a"),
    item("log2", "a", "a > 0 and log2(a) or math.log(a)"),
    item("log10", "a", "base_ten(a, 10)"),
    item("log1p", "a", "a > -1 and log1p(a) or math.log(1 + a)"),
    item("expm1", "a", "a < 700 and expm1(a) or math.exp(a)"),
    item("tanh", "a", "tanh(a)"),
    item("sinh", "a", "math.abs(a) < 1400 and sinh(a) or a * math.huge"),
    item("cosh", "a", "math.abs(a) < 1400 and cosh(a) or math.abs(a) * math.huge"),
    item("degrees rad2deg", "a", Python("math.degrees(a)")),
    item("radians deg2rad", "a", Python("math.radians(a)")),
    *(item(name, "a", Python(f"math.{name}(a)")) for name in ("isnan", "isinf", "isfinite")),
]
NOT_UFUNCS = ("where", "power_for_all", "far_hypot", "single_floor_divide")
ARITIES = {
    name: len(rule.parameters.parameters)
    for rule in ITEM_RULES
    for name in (each.removeprefix("item.") for each in rule.names)
    if name not in NOT_UFUNCS
}
OPERANDS = {1: "a: operand", 2: "a: operand, b: operand"}

RULES = [
    *ITEM_RULES,
    Rule("natural(n: int) -> natural", "natural(n)"),
    Rule("shift_count(n: int) -> bit_count", "shift_count(n)"),
    *(
        Rule(
            f"numpy.{name}({OPERANDS[count]}, out: ndarray = None, *, where: operand = None)",
            Special("elementwise.ufunc", name),
        )
        for name, count in ARITIES.items()
    ),
]
