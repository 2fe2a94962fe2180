"""What to say of a call of the library that no rule fits."""

import ast
import copy
from collections.abc import Iterable

from twinpath.translate.infer.arrays.conversion import FOR_TEXT, refuse_unknown
from twinpath.translate.infer.arrays.promotion import dtypes_in
from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.numbers import is_surely_number
from twinpath.translate.infer.sorts import python_class
from twinpath.translate.infer.value import Value
from twinpath.translate.ir import types as t
from twinpath.translate.ir.dtypes import BITS
from twinpath.translate.ir.spelling import in_python
from twinpath.translate.parse.standard import standard_value
from twinpath.translate.refusal import NOT_TRANSLATED, Unsupported
from twinpath.translate.rules.advice import advice_for
from twinpath.translate.rules.rule import Rule
from twinpath.translate.rules.table import RULES

SPREAD = " of a list"
"""Ends the name of a rule for a call whose last argument is `*items`."""
FOR_ARRAYS = ("numpy.", "ndarray.")
ONE_OF_EACH: list[object] = [None, True, 1, 1.5, "1", b"1", (), [], {}, set()]
EXAMPLES = {type(each): each for each in ONE_OF_EACH}


def no_rule(builder: Builder, name: str, positional: list[ast.expr]) -> Unsupported:
    shown = name.removesuffix(SPREAD).removeprefix("operator ")
    if name.endswith(SPREAD) and shown in RULES:
        return Unsupported(f"`{shown}` with `*`", "Pass the items one by one")
    obstacle = builder.known.project.obstacles.get(shown.partition(".")[0])
    if obstacle and not shown.startswith("numpy."):
        return Unsupported(f"`{shown}`, since {obstacle}", advice_for(shown))
    if shown.startswith(".") and isinstance(positional[0], Value):
        return Unsupported(f"`{shown}` of {in_python(positional[0].type)}", advice_for(shown))
    return Unsupported(f"`{shown}`", advice_for(shown))


def no_fit(name: str, arguments: list[ast.expr]) -> Unsupported:
    shown = name.removesuffix(SPREAD).removeprefix("operator ")
    types = [node.type for node in arguments if isinstance(node, Value)]
    families_of = [set(map(t.family, of.present.kinds)) - {(t.Number, True)} for of in types]
    if any(of.is_unknown for of in types):
        advice = "Give it a type hint"
    elif any(len(each) > 1 for each in families_of):
        advice = "Tell the types apart with isinstance first"
    else:
        advice = advice_for(shown, "Write it with other arguments, or as a loop")
    construct = f"`{shown}` for {', '.join(map(in_python, types)) or 'these arguments'}"
    return Unsupported(construct, advice, python_error(name, arguments))


def python_error(name: str, arguments: list[ast.expr]) -> str:
    """What Python raises for arguments of these types, if it does. It is asked, with examples."""
    objects = [node for node in arguments if isinstance(node, Value) and node.type.all(t.Instance)]
    if objects and name.startswith("operator "):  # their own methods have been asked
        return "TypeError: unsupported operand types"
    if name.startswith(FOR_ARRAYS):  # a number may stand where an array is meant
        has_number = any(
            isinstance(each, Value) and is_surely_number(each.type) for each in arguments[:2]
        )
        return f"{NOT_TRANSLATED}: {name} of a number" if has_number else ""
    function = standard_value(name.replace("operator ", "operator.").replace("or.and", "or.and_"))
    kinds = [node.type.kinds[0] for node in arguments if isinstance(node, Value) and node.type]
    is_known = all(python_class(kind) in EXAMPLES for kind in kinds)
    if (
        not (callable(function) and is_known and 0 < len(kinds) == len(arguments))
        or name[:5] == "print"
    ):
        return ""
    try:
        function(*(copy.copy(EXAMPLES[python_class(kind)]) for kind in kinds))
    except TypeError:
        return "TypeError: unsupported type"
    except Exception:
        pass
    return ""


def refuse_statistics(name: str, arguments: list[ast.expr]) -> None:
    """They turn their result into the type of the items, so a mean of numpy's ints is cut short."""
    types = (each.type for each in arguments if isinstance(each, Value))
    dtypes = (dtype for of in types for inner in of.nested() for dtype in dtypes_in(inner))
    if name.startswith("statistics.") and not {*BITS, "float32"}.isdisjoint(dtypes):
        raise Unsupported(f"`{name}` of numpy's numbers", "Use numpy's own, or .tolist()")


def refuse_for_numpy(name: str, arguments: list[ast.expr]) -> None:
    """What is not worth trying case by case."""
    if not name.startswith("numpy."):
        return
    values = [each for each in arguments if isinstance(each, Value)]
    refuse_unknown(values)
    if name == "numpy.where" and any(each.type.all(t.Text) for each in values):
        raise Unsupported("an array of text", FOR_TEXT)


def refuse_keywords(name: str, candidates: list[Rule], keywords: Iterable[str]) -> None:
    for keyword in keywords:
        if "." in name and not any(rule.takes_keyword(keyword) for rule in candidates):
            is_numpys = name.startswith(FOR_ARRAYS)
            advice = advice_for(f"numpy.{keyword}=") if is_numpys else "Leave it out"
            raise Unsupported(f"`{name}` with `{keyword}=`", advice)
