"""A condition that the user promises of the inputs, such as `level >= 0`."""

import ast
import builtins
import inspect
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from inspect import Parameter
from types import CodeType
from typing import Any

from twinpath.errors import InputError
from twinpath.harness.script.lines import SELF, Arguments
from twinpath.harness.subject.signature import Role, Signature
from twinpath.types.bounds import narrowed
from twinpath.types.hints import namespace_of
from twinpath.types.shapes import Number, Shape

MIRRORED = {ast.Lt: ast.Gt, ast.LtE: ast.GtE, ast.Gt: ast.Lt, ast.GtE: ast.LtE, ast.Eq: ast.Eq}


@cache
def parsed(text: str) -> tuple[ast.expr, CodeType, frozenset[str]]:
    """Its tree, its code, and the names that it reads from outside itself."""
    try:
        tree = ast.parse(text.strip(), mode="eval")
        code = compile(tree, "<assumption>", "eval")
    except (SyntaxError, ValueError, RecursionError) as error:
        reason = getattr(error, "msg", error)
        raise InputError(f"assume: {text!r} is not a Python condition: {reason}") from error
    names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    bound = {node.id for node in names if not isinstance(node.ctx, ast.Load)}
    bound |= {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
    return tree.body, code, frozenset(node.id for node in names) - bound


def parameter_names(signature: Signature) -> set[str]:
    return {each.name for each in signature.parameters} | (
        {SELF} if signature.has_object else set()
    )


@cache
def scope_of(signature: Signature) -> dict[str, Any]:
    """What a condition can name: the function's defaults, its module's names, and `math`."""
    defaults = {p.name: p.default for p in signature.parameters if p.default is not Parameter.empty}
    defaults |= {signature.more_positional: (), signature.more_keywords: {}}
    return {"math": math, **namespace_of(inspect.unwrap(signature.function)), **defaults}


def comparisons(tree: ast.expr) -> Iterator[tuple[str, type, float]]:
    """Those with a plain number that must all hold, each with the number on the right."""
    if isinstance(tree, ast.BoolOp) and isinstance(tree.op, ast.And):
        yield from (found for part in tree.values for found in comparisons(part))
    if not isinstance(tree, ast.Compare):
        return
    for left, sign, right in zip(
        [tree.left, *tree.comparators], tree.ops, tree.comparators, strict=False
    ):
        for one, kind, other in (
            (left, type(sign), right),
            (right, MIRRORED.get(type(sign)), left),
        ):
            try:
                number = ast.literal_eval(other)
            except ValueError:
                continue
            if kind and type(number) in (int, float):
                yield ast.unparse(one), kind, number


@dataclass(frozen=True)
class Assumption:
    text: str

    def __post_init__(self) -> None:
        parsed(self.text)

    @property
    def names(self) -> frozenset[str]:
        return parsed(self.text)[2]

    @cache  # noqa: B019  (there are few, and they last as long as the run)
    def applies_to(self, signature: Signature) -> bool:
        """Whether it names a parameter of this function, and nothing that is unknown there."""
        names, own = self.names, parameter_names(signature)
        known = own | scope_of(signature).keys() | vars(builtins).keys()
        return signature.role is not Role.EDIT and bool(names & own) and names <= known

    def holds(self, signature: Signature, arguments: Arguments) -> bool:
        """One that raises, as `grid[y]` may, does not hold."""
        _, code, names = parsed(self.text)
        scope = {name: value for name, value in scope_of(signature).items() if name in names}
        try:
            return bool(eval(code, scope | arguments))
        except Exception:
            return False

    def narrowing(self, name: str, shape: Shape) -> Shape:
        """A parameter's shape within any plain bounds that it sets, so few draws are wasted."""
        for written, sign, number in comparisons(parsed(self.text)[0]):
            is_length = written == f"len({name})"
            if not (is_length or (written == name and isinstance(shape, Number))):
                continue
            low, high = ("shortest", "longest") if is_length else ("low", "high")
            gap = 1 if (is_length or getattr(shape, "whole", False)) and number % 1 == 0 else 0
            if sign in (ast.Gt, ast.GtE, ast.Eq) and hasattr(shape, low):
                least = max(number + gap * (sign is ast.Gt), getattr(shape, low))
                shape = narrowed(shape, **{low: math.ceil(least) if is_length else least})
            if sign in (ast.Lt, ast.LtE, ast.Eq) and hasattr(shape, high):
                shape = narrowed(
                    shape, **{high: min(number - gap * (sign is ast.Lt), getattr(shape, high))}
                )
        return shape


def refuse_unused(assumptions: Sequence[Assumption], signatures: Iterable[Signature]) -> None:
    listed = list(signatures)
    for assumption in assumptions:
        if not any(map(assumption.applies_to, listed)):
            problem = "no function that is checked has the parameters that it names"
            raise InputError(f"assume: {assumption.text!r} applies nowhere: {problem}")
