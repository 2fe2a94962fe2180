"""Comprehensions, and the builtins that only feed a loop: range, enumerate, zip and the like."""

import ast
from collections.abc import Callable

from twinpath.translate.infer import kinds as k
from twinpath.translate.lower import loops, subscripts
from twinpath.translate.lower.arithmetic import as_int
from twinpath.translate.lower.assignments import assign
from twinpath.translate.lower.context import Context
from twinpath.translate.lower.loops import Body, Run
from twinpath.translate.lower.value import Value, constant, has_holes, packed
from twinpath.translate.lower.variables import library_name
from twinpath.translate.lua import tree as lua
from twinpath.translate.lua.build import call
from twinpath.translate.refusal import Unsupported

VIEWS = ("keys", "values", "items")
NATIVE = ("range", "enumerate", "zip", "reversed", "unordered", "itertools.count")
AS_GENERATORS = {
    ("map", 2): "(a(item) for item in b)",
    ("map", 3): "(a(x, y) for x, y in zip(b, c))",
    ("filter", 2): "(item for item in b if a(item))",
    ("itertools.filterfalse", 2): "(item for item in b if not a(item))",
    ("itertools.starmap", 2): "(a(*item) for item in b)",
    ("itertools.compress", 2): "(item for item, is_kept in zip(a, b) if is_kept)",
    ("itertools.chain.from_iterable", 1): "(item for items in a for item in items)",
    ("itertools.repeat", 1): "(a for _ in itertools.count())",
    ("itertools.repeat", 2): "(a for _ in range(b))",
}
"""Each is lowered as the generator expression that does the same."""


def stream_name(c: Context, node: ast.expr) -> str:
    """What kind of stream an expression is, if it is one."""
    if isinstance(node, ast.GeneratorExp):
        return "generator"
    if not isinstance(node, ast.Call) or any(isinstance(each, ast.Starred) for each in node.args):
        return ""
    name = library_name(c, node.func)
    if name in NATIVE or (name, len(node.args)) in AS_GENERATORS:
        return name
    is_view = isinstance(node.func, ast.Attribute) and node.func.attr in VIEWS and not node.args
    is_own = any(
        view in owner.methods
        for owner in c.known.classes.values()
        for view in VIEWS
        if is_view and view == getattr(node.func, "attr", "")
    )
    return (
        "view"
        if is_view
        and not (
            is_own
            and (
                "own view",
                c.scope.source,
                getattr(node, "lineno", 0),
                getattr(node, "col_offset", 0),
            )
            in c.known.notes
        )
        else ""
    )


def given(node: ast.Call, *names: str) -> dict[str, ast.expr]:
    found = dict(zip(names, node.args, strict=False)) | {str(k.arg): k.value for k in node.keywords}
    if len(node.args) > len(names) or not found.keys() <= {*names}:
        raise Unsupported("these arguments", f"It takes {', '.join(names)}")
    return found


def range_arguments(c: Context, node: ast.Call) -> list[Value]:
    if node.keywords or not 1 <= len(node.args) <= 3:
        raise Unsupported("these arguments for range", "Give it one to three numbers")
    values = [as_int(c, value) for value in c.operands(node.args)]
    return [constant(0), *values, constant(1)] if len(values) == 1 else [*values, constant(1)][:3]


def viewed(c: Context, node: ast.Call) -> tuple[Value, str]:
    """The dict of `.items()` and the like, or the result of an object's own such method."""
    assert isinstance(node.func, ast.Attribute)
    owner = c.expr(node.func.value)
    if owner.type.is_box("dict"):
        return owner, node.func.attr
    if not owner.type.all(k.Instance):
        raise subscripts.unsupported(f"`.{node.func.attr}()` of", owner.type)
    c.known.note(
        ("own view", c.scope.source, getattr(node, "lineno", 0), getattr(node, "col_offset", 0))
    )
    c.pending += 1
    raise Unsupported("a method that is named like a dict's", "Rename it")


def run_of(c: Context, node: ast.expr, is_watchful: bool = False) -> Run | Value:
    """Items by index if they can be had so, and else an iterator."""
    name = stream_name(c, node)
    if isinstance(node, ast.Call) and name in ("range", "itertools.count"):
        if name == "range":
            start, stop, step = range_arguments(c, node)
        else:
            found = given(node, "start", "step")
            start, step = c.operands(
                [found.get("start", constant(0)), found.get("step", constant(1))]
            )
        start, step = c.held(start, "start", firmly=True), c.held(step, "step", firmly=True)
        sign = {1: "start + i", -1: "start - i"}.get(step.constant, "start + i * step")
        size = None
        if name == "range":
            source = {1: "stop - start", -1: "start - stop"}.get(step.constant)
            size = (
                c.python(source, start=start, stop=stop)
                if source
                else c.lua("range_size(a, b, n)", k.NATURAL, a=start, b=stop, n=step)
            )
        return Run(size, lambda i: c.python(sign, start=start, i=i, step=step))
    if isinstance(node, ast.Call) and name == "reversed" and len(node.args) == 1:
        run = run_of(c, node.args[0])
        if not isinstance(run, Run) or not run.size:
            raise Unsupported("reversed() of an iterator", "Make a list of it first")
        count, at = c.held(run.size, "size", firmly=True), run.at
        return Run(count, lambda i: at(c.python("size - 1 - i", size=count, i=i)))
    if isinstance(node, ast.Call) and name in ("zip", "enumerate"):
        return zipped(c, node, name)
    value = loops.walkable(
        c, c.python("list(items)", items=node) if name == "view" else c.expr(node)
    )
    if value.type.boxes("iterator"):
        return value if value.type.is_box("iterator") else c.python("iter(items)", items=value)
    if is_watchful and value.type.is_sequence and loops.is_resized_here(c, node):
        return loops.watched(c, value)
    is_indexed = value.type.is_sequence or value.type.all(k.Text)
    return loops.run_of(c, value if is_indexed else c.python("list(items)", items=value))


def zipped(c: Context, node: ast.Call, name: str) -> Run:
    """An iterator among them is asked for its items one by one, and ends the loop."""
    if name == "enumerate":
        found = given(node, "iterable", "start")
        counter = c.expand("itertools.count(start)", start=found.get("start", constant(0)))
        sources, is_strict = [counter, found["iterable"]], False
    else:
        strict = given(ast.Call(node.func, [], node.keywords), "strict").get(
            "strict", ast.Constant(False)
        )
        if not isinstance(strict, ast.Constant) or not node.args:
            raise Unsupported("zip() with these arguments", "Give strict as True or False")
        sources, is_strict = node.args, bool(strict.value)
    runs = [run_of(c, source, is_watchful=not is_strict) for source in sources]
    runs = [run if isinstance(run, Run) else pulled(c, run) for run in runs]
    sizes = [run.size for run in runs if isinstance(run, Run) and run.size]
    if is_strict and len(sizes) < len(runs):
        raise Unsupported("a strict zip() of an iterator", "Make a list of it first")
    size = sizes[0] if sizes else None
    if sizes[1:]:
        size = Value(call("math.min", *(each.code for each in sizes)), k.INT)
    if is_strict and sizes[1:]:
        size = Value(call("strict_size", *(each.code for each in sizes)), k.INT)
    return Run(size, lambda i: packed([run.at(i) for run in runs if isinstance(run, Run)]))


def pulled(c: Context, iterator: Value) -> Run:
    source = c.held(iterator, "source", firmly=True)

    def at(_: Value) -> Value:
        loops.advanced(c)
        item = c.stored(Value(lua.Call(source.code, []), source.type.item), "item")
        c.emit(lua.If(lua.Binary("==", item.code, lua.NIL), [lua.Jump(c.loops[-1])]))
        return item

    return Run(None, at)


def enumerated(c: Context, node: ast.Call, target: ast.expr, body: Body) -> None:
    found = given(node, "iterable", "start")
    source, start = found["iterable"], found.get("start", ast.Constant(0))
    if stream_name(c, source) in ("", "view", "generator"):
        if not stream_name(c, source):
            source = items = loops.walkable(c, c.expr(source))
            if items.type.all(k.Text) and not items.type.is_ascii:
                items = subscripts.characters(c, items)
            match target, start:
                case ast.Tuple([ast.Name() as counter, item]), ast.Constant(int(first)) if (
                    first in (0, 1)
                ):
                    if (
                        items.type.is_sequence
                        and not has_holes(items.type)
                        and loops.may_shift(c, counter)
                    ):
                        return loops.walk_list(c, items, item, body, counter, 1 - first)
                    if items.type.all(k.Text) and loops.may_shift(c, counter):
                        return loops.walk_run(
                            c, loops.run_of(c, items), item, body, counter=counter, first=first
                        )
            is_resized = items.type.is_used(k.Use.GROWS) or items.type.is_used(k.Use.SHRINKS)
            if (items.type.is_sequence and not is_resized) or items.type.all(k.Text):
                whole = ast.Call(node.func, [source, start], [])
                return loops.walk_run(c, zipped(c, whole, "enumerate"), target, body)
        index, item = loops.own_name(c, "index"), loops.own_name(c, "item")
        assign(c, index, c.python("start - 1", start=start))

        def counted() -> None:
            own = ast.Name(index.id, ast.Load())
            assign(c, index, c.python("index + 1", index=own))
            assign(c, target, packed([c.expr(own), c.expr(ast.Name(item.id, ast.Load()))]))
            body()

        return each(c, source, item, counted)
    loops.walk_run(c, zipped(c, node, "enumerate"), target, body)
    return None


def clauses(
    c: Context, listed: list[ast.comprehension], body: Body, is_blind: bool = False
) -> None:
    if not listed:
        return body()
    first, *rest = listed

    def inside() -> None:
        if first.ifs:
            test = ast.BoolOp(ast.And(), first.ifs) if first.ifs[1:] else first.ifs[0]
            return loops.when(c, test, lambda: clauses(c, rest, body, is_blind))
        clauses(c, rest, body, is_blind)
        return None

    each(c, first.iter, first.target, inside, is_blind)
    return None


def blindly(c: Context, lower: Callable[[bool], None]) -> None:
    """Lower what does not show the order of its items, unless working them out changes things."""
    site, effects = ("order shows", c.fresh_site()), c.effects
    lower(site not in c.known.notes)
    if c.effects > effects:
        c.known.note(site)


def each(c: Context, node: ast.expr, target: ast.expr, body: Body, is_blind: bool = False) -> None:
    """Lower `for target in node`. If `is_blind`, any order of the items would do."""
    name = stream_name(c, node)
    if isinstance(node, ast.GeneratorExp):

        def given_item() -> None:
            assign(c, target, c.expr(node.elt))
            body()

        return clauses(c, node.generators, given_item, is_blind)
    if not name or not isinstance(node, ast.Call):
        value = c.expr(node)
        if value.type.is_sequence and has_holes(value.type) and loops.is_resized_here(c, node):
            return loops.walk_run(c, loops.watched(c, value), target, body)
        return loops.walk_value(c, value, target, body, is_blind)
    if source := AS_GENERATORS.get((name, len(node.args))):
        holes = dict(zip("abc", node.args, strict=False))
        if name == "itertools.repeat":
            holes["a"] = c.held(c.expr(holes["a"]), firmly=True)
        elif isinstance(holes["a"], ast.Constant) and "filter" in name:
            holes["a"] = c.expand("bool")
        return each(c, c.expand(source, **holes), target, body, is_blind)
    if name == "unordered":
        return unordered(c, node.args[0], target, body)
    if name == "view":
        container, view = viewed(c, node)
        return loops.walk_dict(c, container, view, target, body, is_blind)
    if name == "range":
        start, stop, step = range_arguments(c, node)
        return loops.count(c, target, start, stop, step, body)
    if name == "enumerate":
        return enumerated(c, node, target, body)
    if (
        name == "reversed"
        and len(node.args) == 1
        and isinstance(inner := node.args[0], ast.Call)
        and stream_name(c, inner) == "range"
        and len(inner.args) < 3
    ):
        start, stop, _ = range_arguments(c, inner)
        first, last = (c.python("end - 1", end=end) for end in (stop, start))
        return loops.count(c, target, first, last, constant(-1), body)
    is_backwards = name == "reversed" and len(node.args) == 1
    run = run_of(c, node.args[0] if is_backwards else node)
    if not isinstance(run, Run) or (is_backwards and not run.size):
        raise Unsupported("reversed() of an iterator", "Make a list of it first")
    loops.walk_run(c, run, target, body, is_backwards)
    return None


def unordered(c: Context, node: ast.expr, target: ast.expr, body: Body) -> None:
    """For a macro whose own statements do not show the order."""
    site, changes = ("order shows", c.fresh_site()), [0]

    def own_part() -> None:
        before = c.effects
        body()
        changes[0] += c.effects - before

    effects = c.effects
    each(c, node, target, own_part, site not in c.known.notes)
    if c.effects - effects > changes[0]:
        c.known.note(site)
