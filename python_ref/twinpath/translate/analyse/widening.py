"""Writing into the tree what was decided of its whole numbers: wide operations, and checks."""

from twinpath.bridge.helper_lines import wide_text
from twinpath.translate.analyse.integer_uses import Need, Remainder, Use, Uses
from twinpath.translate.analyse.integers import Form, Integers, has_large_floats, overflowing
from twinpath.translate.analyse.wrapping import (
    as_float_product,
    guard_running_product,
    is_unguarded_product,
    may_wrap_as_ints,
    number,
    without_wrapping,
)
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.numbers import EXACT
from twinpath.translate.ir.operation import call_of
from twinpath.translate.ir.program import Function, Usage
from twinpath.translate.ir.types import Type
from twinpath.translate.ir.walking import (
    called_in,
    operands,
    own_code,
    set_operands,
    walk,
    with_operands,
)
from twinpath.translate.rules import integers as rules
from twinpath.translate.rules.operations import OPERATIONS


def helper(name: str, of: Type, *arguments: ir.Expr) -> ir.Expr:
    return ir.Primitive(call_of(name, len(arguments)), list(arguments), type=of)


def wide_constant(value: int, of: Type) -> ir.Expr:
    return ir.Constant(wide_text(value) if abs(value) > EXACT else value, type=of)


def unreduced(node: ir.Expr, modulus: int) -> ir.Expr:
    match node:
        case ir.Arithmetic("%", ir.Arithmetic("+" | "-") as inner, ir.Constant(size)):
            return inner if size == modulus and node.type.overflow else node
    return node


def below_last_bit(node: ir.Expr, modulus: ir.Expr) -> ir.Expr:
    """2^53 itself fits, but not with another bit set."""
    is_at_limit = node.type.integer and node.type.integer.reach == EXACT
    return ir.Arithmetic("%", node, modulus, type=t.INT) if is_at_limit else node


def reduced(node: ir.Arithmetic, modulus: int) -> ir.Expr:
    """The same operation, as far as its remainder goes."""
    left, right, size = node.left, node.right, number(modulus)
    match node.operator:
        case "*":
            return helper("mul_mod", node.type, left, right, size)
        case "**":
            return helper("pow_mod", node.type, left, right, size)
        case "<<" if 0 <= (right.type.exactly or -1) < 53:
            return helper("mul_mod", node.type, left, number(2 ** (right.type.exactly or 0)), size)
        case "<<":
            factor = helper("pow_mod", t.INT, number(2), helper("natural", t.INT, right), size)
            return helper("mul_mod", node.type, left, factor, size)
        case "+" | "-":
            if modulus <= 2**48:  # there is room for one remainder to do for a whole row of sums
                node = ir.Arithmetic(node.operator, unreduced(left, modulus), right, type=node.type)
            return ir.Arithmetic("%", node, size, type=node.type)
        case "|" | "^":
            return with_operands(node, [below_last_bit(each, size) for each in (left, right)])
    return node


class Widener:
    def __init__(self, integers: Integers, uses: Uses) -> None:
        self.integers = integers
        self.uses = uses

    def check_for(self, of: Type) -> str | None:
        """The helper that raises an error if such a value has a number beyond 2^53."""
        if self.integers.holds_wide(of):
            return "narrow"
        is_rounded = any(inner.may_overflow or inner.is_int for inner in overflowing(of))
        return "exact" if is_rounded and not has_large_floats(of) else None

    def checked(self, value: ir.Expr, check: str | None) -> ir.Expr:
        if check is None:
            return value
        if value.type.all(t.Number) and not value.type.may_be_none:
            return helper(check, value.type, value)
        return ir.Primitive(OPERATIONS[f"all {check}"], [value], type=value.type)

    def converted(self, value: ir.Expr, use: Use) -> ir.Expr:
        if use in (Need.DOUBLE, Need.FLOAT) and self.integers.is_wide(value.type):
            return helper("wide_float", t.FLOAT, value)
        if use not in (Need.FITS, Need.SHOWN):
            return value
        check = self.check_for(value.type)
        if check == "exact" and isinstance(value, ir.Field) and not value.type.may_overflow:
            return value  # it was checked when it was stored
        return value if use is Need.SHOWN and check == "narrow" else self.checked(value, check)

    def has_wide(self, node: ir.Expr) -> bool:
        return any(self.integers.is_wide(each.type) for each in [node, *operands(node)])

    def arithmetic(self, node: ir.Arithmetic) -> ir.Expr:
        form = self.integers.form(node.type)
        if self.has_wide(node):
            return helper(rules.WIDE_OPERATORS[node.operator], node.type, node.left, node.right)
        if is_unguarded_product(node) and any(map(is_unguarded_product, operands(node))):
            return as_float_product(node)  # three factors of a few millions pass 2^63
        if is_unguarded_product(node) and may_wrap_as_ints(node):
            return as_float_product(node)
        if isinstance(form, Remainder):
            return reduced(node, form.modulus) if node.type.may_overflow else node
        return without_wrapping(node) if form is Form.DOUBLE else node

    def primitive(self, node: ir.Primitive) -> ir.Expr:
        name = node.operation.name
        if name in rules.EXTREMES and self.has_wide(node):
            return helper("wide_extreme", node.type, number(rules.EXTREMES[name]), *node.arguments)
        is_rounded = any(each.type.may_overflow for each in node.arguments)
        if name in rules.EXTREMES and is_rounded and node.type.is_int and not node.type.overflow:
            return helper("math.floor", node.type, node)  # so that Lua 5.3 has an integer again
        wide = rules.WIDE_HELPERS.get(node.operation.callee)
        if wide and self.has_wide(node):
            return ir.Primitive(node.operation.calling(wide), node.arguments, type=node.type)
        return node

    def comparison(self, node: ir.Compare) -> ir.Expr:
        sides = [node.left.type, node.right.type]
        are_numbers = all(of.all(t.Number) and not of.may_be_none for of in sides)
        is_identity = node.operator in ("==", "!=") and (
            not are_numbers or all(of.is_int for of in sides)
        )
        if is_identity or not self.has_wide(node):
            return node
        gap = helper(
            "wide_compare", t.INT if all(of.is_int for of in sides) else t.FLOAT, *operands(node)
        )
        return with_operands(node, [gap, number(0)])

    def constant(self, node: ir.Expr, value: int) -> ir.Expr:
        form = self.integers.form(node.type)
        if isinstance(form, Remainder):
            return ir.Constant(value % form.modulus, type=node.type)
        return wide_constant(value, node.type) if form is Form.WIDE else node

    def computed(self, node: ir.Expr) -> ir.Expr:
        match node:
            case ir.Arithmetic():
                return self.arithmetic(node)
            case ir.Primitive():
                return self.primitive(node)
            case ir.Compare():
                return self.comparison(node)
            case ir.Negative(operand) if self.has_wide(node):
                return helper("wide_sub", node.type, number(0), operand)
            case ir.Comparer("<" | "less", subjects) if any(
                map(self.integers.holds_wide, subjects)
            ):
                return ir.Comparer("wide_less", subjects, type=node.type)
        return node

    def new_operands(self, node: ir.Node) -> list[ir.Expr]:
        pairs = zip(operands(node), self.uses.of(node), strict=True)
        return [self.converted(self.expression(operand), use) for operand, use in pairs]

    def expression(self, node: ir.Expr) -> ir.Expr:
        """Expressions may stand in several places, so they are copied and not changed."""
        value = node.type.exactly
        is_fixed = (
            all(isinstance(each, FIXED) for each in walk(node)) if node.type.overflow else False
        )
        if value is not None and is_fixed:
            return self.constant(node, value)
        return self.computed(with_operands(node, self.new_operands(node)))

    def check_returns(self, body: ir.Body) -> None:
        for node in own_code(body):
            if isinstance(node, ir.Return):
                node.values = [self.converted(value, Need.FITS) for value in node.values]


FIXED = (ir.Constant, ir.Arithmetic, ir.Negative)
"""A number that is made of only these can be written as its value."""


def is_only_called_by_game(function: Function, called: set[Function]) -> bool:
    result = function.result_type
    gives_later = function.is_generator or any(
        inner.may_be(t.Callee) or inner.containers("iterator") for inner in result.nested()
    )
    return function not in called and Usage.AS_VALUE not in function.usage and not gives_later


def check_results(
    widener: Widener, nodes: list[ir.Node], called: set[Function]
) -> dict[Function, str]:
    """Each public function checks what it returns, if only the game calls it. The others remain."""
    remaining = {}
    for body in (node for node in nodes if isinstance(node, ir.Body)):
        function = body.function
        if function is None or function not in widener.uses.boundary.functions:
            continue
        check = widener.check_for(function.outgoing_type)
        if check and is_only_called_by_game(function, called):
            widener.check_returns(body)
        elif check:
            remaining[function] = check
    return remaining


def widen(
    module: ir.Module, integers: Integers, uses: Uses, wrapped: set[Function]
) -> dict[Function, str]:
    """Returns the public functions whose results need a check that their own callers must not get.

    Each has the name of that check. The game calls those in `wrapped` by way of another anyway.
    """
    widener, nodes = Widener(integers, uses), list(walk(module.top))
    for node in nodes:
        if isinstance(node, ir.Stmt):
            set_operands(node, widener.new_operands(node))
        if isinstance(node, ir.Assign):
            guard_running_product(node)
        if isinstance(node, ir.ForRange) and node.first.type.may_overflow:
            # Lua 5.3 counts in integers only if it starts from one.
            node.first = helper("math.floor", t.INT, node.first)
    return check_results(widener, nodes, called_in([module.top]) | wrapped)
