"""The methods that Python writes for a dataclass or a named tuple, as Python to be lowered."""

import ast
import copy
import dataclasses
from collections.abc import Iterator

from twinpath.translate.infer.program import Class
from twinpath.translate.lower.macros import Macro
from twinpath.translate.lower.parameters import EACH_CALL
from twinpath.translate.parse.names import own_nodes


def declarations(owner: Class) -> dict[str, ast.AnnAssign]:
    statements = (each for ancestor in reversed([*owner.lineage()]) for each in ancestor.node.body)
    return {
        s.target.id: s
        for s in statements
        if isinstance(s, ast.AnnAssign) and isinstance(s.target, ast.Name)
    }


def default_of(declared: ast.AnnAssign) -> ast.expr | None:
    match declared.value:
        case ast.Call(ast.Name("field") | ast.Attribute(attr="field"), _, keywords):
            given = {keyword.arg: keyword.value for keyword in keywords}
            if factory := given.get("default_factory"):
                made = ast.copy_location(ast.Call(factory, [], []), factory)
                setattr(made, EACH_CALL, True)
                return made
            return given.get("default")
    return declared.value


def parsed(text: str, **holes: ast.expr) -> ast.FunctionDef:
    """A method whose own names are those of the Python, and whose others are builtins or holes."""
    tree = ast.parse(text)
    names = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    own = {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
    kept = {name: ast.Name(name, ast.Load()) for name in names & own}
    (found,) = Macro(tree.body, {}, frozenset()).expanded(kept | holes, 0)
    assert isinstance(found, ast.FunctionDef)
    return found


def constructor(owner: Class) -> ast.FunctionDef:
    declared = declarations(owner)
    every = getattr(owner.live, "__dataclass_fields__", dict.fromkeys(declared))
    real = owner.record_fields or []
    taken = [
        n
        for n, f in every.items()
        if f is None or (f.init and "ClassVar" not in ast.unparse(declared[n].annotation))
    ]
    late = [name for name in taken if getattr(every[name], "kw_only", False) is True]
    defaults = {name: found for name in every if (found := default_of(declared[name]))}
    listed = [
        f"{n}=default_{n}" if n in defaults else n
        for n in [*(n for n in taken if n not in late), *late]
    ]
    listed[len(listed) - len(late) : len(listed) - len(late)] = ["*"] * bool(late)
    lines = [
        f"self.{n} = {n if n in taken else f'default_{n}'}"
        for n in real
        if n in taken or n in defaults
    ]
    if hasattr(owner.live, "__post_init__"):
        lines.append(f"self.__post_init__({', '.join(name for name in taken if name not in real)})")
    text = f"def __init__({', '.join(['self', *listed])}): {'; '.join(lines) or 'pass'}"
    node = parsed(text, **{f"default_{name}": value for name, value in defaults.items()})
    for parameter in [*node.args.args[1:], *node.args.kwonlyargs]:
        parameter.annotation = declared[parameter.arg].annotation
    return node


def key_from_hash(owner: Class) -> ast.FunctionDef | None:
    """A class's own __hash__ gives its key, if it hashes just what __eq__ compares."""
    own = {each.name: each for each in owner.node.body if isinstance(each, ast.FunctionDef)}
    if not {"__hash__", "__eq__"} <= own.keys():
        return None
    hashed, compared = (
        {n.attr for n in own_nodes(*own[name].body) if isinstance(n, ast.Attribute)}
        for name in ("__hash__", "__eq__")
    )
    match own["__hash__"].body[-1]:
        case ast.Return(ast.Call(ast.Name("hash"), [parts])) if hashed == compared:
            node = copy.copy(own["__hash__"])
            node.name, node.returns = "__key__", None
            node.body = [
                *node.body[:-1],
                ast.Return(
                    parts if isinstance(parts, ast.Tuple) else ast.Tuple([parts], ast.Load())
                ),
            ]
            return node
    return None


def ordered(sign: str, names: list[str]) -> str:
    lines = [f"if self.{n} != other.{n}: return self.{n} {sign} other.{n}" for n in names[:-1]]
    return "\n  ".join([*lines, f"return self.{names[-1]} {sign} other.{names[-1]}"])


def written_methods(owner: Class) -> Iterator[ast.FunctionDef]:
    if key := key_from_hash(owner):
        yield key
    options = vars(owner.live).get("__dataclass_params__")
    if not (options or (owner.is_tuple and not owner.parent)):
        return
    names = compared = shown = owner.record_fields or []
    if options:
        compared = [each.name for each in dataclasses.fields(owner.live) if each.compare]
        shown = [each.name for each in dataclasses.fields(owner.live) if each.repr]
    if not options or options.init:
        yield constructor(owner)
    if not options or options.repr:
        inside = ", ".join(f"{name}={{self.{name}!r}}" for name in shown)
        yield parsed(f'def __repr__(self): return f"{owner.name}({inside})"')
    if not options or options.eq:
        tests = ["same_class(self, other)", *(f"self.{n} == other.{n}" for n in compared)]
        yield parsed(f"def __eq__(self, other): return {' and '.join(tests)}")
    has_own_eq = any(getattr(each, "name", "") == "__eq__" for each in owner.node.body)
    if vars(owner.live).get("__hash__", True) and (not options or options.eq) and not has_own_eq:
        yield parsed(f"def __key__(self): return ({''.join(f'self.{n}, ' for n in compared)})")
    if names and compared and (not options or options.order):
        for name, sign in [("__lt__", "<"), ("__le__", "<=")]:
            yield parsed(f"def {name}(self, other):\n  {ordered(sign, compared)}")
