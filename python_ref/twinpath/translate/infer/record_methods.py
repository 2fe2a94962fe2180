"""The methods that Python writes for a dataclass or a named tuple, as Python to be built."""

import ast
import copy
import dataclasses
import itertools
import re
from collections.abc import Iterator

from twinpath.translate.infer.keys import is_own_key
from twinpath.translate.infer.macros import Macro
from twinpath.translate.infer.parameters import Factory
from twinpath.translate.ir.program import Class
from twinpath.translate.parse.class_bodies import CONSTRUCT
from twinpath.translate.parse.names import own_nodes


def default_of(declared: ast.AnnAssign) -> ast.expr | None:
    match declared.value:
        case ast.Call(ast.Name("field") | ast.Attribute(attr="field"), _, keywords):
            given = {keyword.arg: keyword.value for keyword in keywords}
            if factory := given.get("default_factory"):
                return ast.copy_location(Factory(factory, [], []), factory)
            return given.get("default")
    return declared.value


def parsed(text: str, **holes: ast.expr) -> ast.FunctionDef:
    """A method whose parameters keep their names. Its other names are builtins or holes."""
    tree = ast.parse(text)
    own = {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
    kept = {name: ast.Name(name, ast.Load()) for name in own}
    (found,) = Macro(tree.body, {}, frozenset(), frozenset()).expanded(kept | holes, 0)
    assert isinstance(found, ast.FunctionDef)
    return found


def init_parameters(class_: Class) -> tuple[list[str], list[str]]:
    """Those that are given by position, and those only by keyword."""
    declared = class_.declarations
    if class_.is_tuple:
        return class_.all_fields, []
    taken = {
        name: field
        for name, field in vars(class_.live)["__dataclass_fields__"].items()
        if field.init and "ClassVar" not in ast.unparse(declared[name].annotation)
    }
    keywords = [name for name, field in taken.items() if field.kw_only is True]
    return [name for name in taken if name not in keywords], keywords


def init_method(class_: Class) -> ast.FunctionDef:
    declared, fields = class_.declarations, class_.record_fields or []
    positional, keywords = init_parameters(class_)
    taken = positional + keywords
    defaults = {name: found for name in declared if (found := default_of(declared[name]))}
    listed = ["self", *positional, *(["*"] if keywords else []), *keywords]
    heading = ", ".join(f"{name}=default_{name}" if name in defaults else name for name in listed)
    lines = [
        f"self.{name} = {name}" if name in taken else f"self.{name} = default_{name}"
        for name in fields
        if name in taken or name in defaults
    ]
    if hasattr(class_.live, "__post_init__"):
        only_for_init = [name for name in taken if name not in fields]
        lines.append(f"self.__post_init__({', '.join(only_for_init)})")
    holes = {f"default_{name}": value for name, value in defaults.items()}
    node = parsed(f"def __init__({heading}): {'; '.join(lines) or 'pass'}", **holes)
    for parameter in [*node.args.args[1:], *node.args.kwonlyargs]:
        parameter.annotation = declared[parameter.arg].annotation
    return node


def compared_parts(method: ast.FunctionDef) -> list[ast.expr]:
    """What an `__eq__` compares of its own object with the same of the other."""
    own, other = (each.arg for each in [*method.args.posonlyargs, *method.args.args][:2])
    found: dict[str, ast.expr] = {}
    for node in own_nodes(*method.body):
        if isinstance(node, ast.Compare) and len(node.ops) == 1:
            for ours, theirs in itertools.permutations([node.left, node.comparators[0]]):
                mirrored = re.sub(rf"\b{own}\b", other, text := ast.unparse(ours))
                is_of_class = "__class__" in text or "type(" in text
                if mirrored == ast.unparse(theirs) != text and not is_of_class:
                    if not isinstance(node.ops[0], ast.Eq | ast.NotEq | ast.Is):
                        return []
                    found[text] = ours
    return list(found.values())


def key_from_hash(class_: Class) -> ast.FunctionDef | None:
    """A class's own __hash__ gives its key, if it hashes just what __eq__ compares.

    Else the key is what __eq__ compares, if that is plain to see.
    """
    own = {
        each.name: each
        for ancestor in reversed(list(class_.lineage()))
        for each in ancestor.node.body
        if isinstance(each, ast.FunctionDef)
    }
    is_new = any(own.get(name) in class_.node.body for name in ("__hash__", "__eq__"))
    if not ({"__hash__", "__eq__"} <= own.keys() and is_new) or is_own_key(class_.live):
        return None
    hashed, compared = (
        {node.attr for node in own_nodes(*own[name].body) if isinstance(node, ast.Attribute)}
        for name in ("__hash__", "__eq__")
    )
    node = copy.copy(own["__hash__"])
    match node.body:
        case [*before, ast.Return(ast.Call(ast.Name("hash"), [parts]))] if hashed == compared:
            key = parts if isinstance(parts, ast.Tuple) else ast.Tuple([parts], ast.Load())
        case _ if (listed := compared_parts(own["__eq__"])) and own["__eq__"] in class_.node.body:
            node, before, key = copy.copy(own["__eq__"]), [], ast.Tuple(listed, ast.Load())
            node.args = ast.arguments([], node.args.args[:1], None, [], [], None, [])
        case _ if not compared - {"__class__"}:  # all its objects are equal
            before, key = [], ast.Tuple([], ast.Load())
        case _:
            return None
    node.name, node.returns, node.body = "__key__", None, [*before, ast.Return(key)]
    return node


def repr_method(class_: Class, shown: list[str]) -> ast.FunctionDef:
    inside = ", ".join(f"{name}={{self.{name}!r}}" for name in shown)
    return parsed(f'def __repr__(self): return f"{class_.name}({inside})"')


def field_test(class_: Class, name: str) -> str:
    """As in a tuple, an array is equal to itself, and else its `==` must give one truth."""
    ours, theirs = f"self.{name}", f"other.{name}"
    field = getattr(class_.live, "__dataclass_fields__", {}).get(name)
    if field and "ndarray" in str(field.type).lower():
        return f"({ours} is {theirs} or bool({ours} == {theirs}))"
    return f"{ours} == {theirs}"


def equality_methods(class_: Class, compared: list[str]) -> Iterator[ast.FunctionDef]:
    tests = ["same_class(self, other)", *(field_test(class_, name) for name in compared)]
    yield parsed(f"def __eq__(self, other): return {' and '.join(tests)}")
    has_own_eq = any(getattr(each, "name", "") == "__eq__" for each in class_.node.body)
    if vars(class_.live).get("__hash__", True) and not has_own_eq:
        parts = "".join(f"self.{name}, " for name in compared)
        yield parsed(f"def __key__(self): return ({parts})")


def order_methods(compared: list[str]) -> Iterator[ast.FunctionDef]:
    *firsts, last = compared
    for method, sign in [("__lt__", "<"), ("__le__", "<=")]:
        lines = [f"def {method}(self, other):"]
        lines += [f"if self.{n} != other.{n}: return self.{n} {sign} other.{n}" for n in firsts]
        lines.append(f"return self.{last} {sign} other.{last}")
        yield parsed("\n  ".join(lines))


def dataclass_methods(class_: Class) -> Iterator[ast.FunctionDef]:
    options, fields = vars(class_.live)["__dataclass_params__"], dataclasses.fields(class_.live)
    compared = [each.name for each in fields if each.compare]
    if options.init:
        yield init_method(class_)
    if options.repr:
        yield repr_method(class_, [each.name for each in fields if each.repr])
    if options.eq:
        yield from equality_methods(class_, compared)
    if options.order and compared:
        yield from order_methods(compared)


def generated_methods(class_: Class) -> Iterator[ast.FunctionDef]:
    if key := key_from_hash(class_):
        yield key
    if "__dataclass_params__" in vars(class_.live):
        yield from dataclass_methods(class_)
    elif class_.is_tuple and not any(each.is_tuple for each in class_.parents):
        names = class_.record_fields or []
        if not any(getattr(each, "name", "") == CONSTRUCT for each in class_.node.body):
            yield init_method(class_)
        yield repr_method(class_, names)
        yield from equality_methods(class_, names)
        yield from order_methods(names) if names else ()
