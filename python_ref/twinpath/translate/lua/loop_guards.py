"""Guarding numeric loops against a fault of LuaJIT's.

Once it has compiled a loop for 32-bit integers, LuaJIT on ARM64 runs one turn of a loop that should
have none, if a bound or the step is beyond 32 bits.
"""

from twinpath.translate.lua import tree as lua
from twinpath.translate.lua.build import call, template, whole
from twinpath.translate.lua.tree import Block, Const, Expr, For, Function

SMALL = 2**30


def small(code: Expr) -> int | None:
    number = whole(code)
    return number if number is not None and abs(number) < SMALL else None


def clamped(loop: For, step: int) -> bool:
    """With a constant at one end, the other need go no further than just past that."""
    first, last = loop.values[:2]
    if (start := small(first)) is not None:
        loop.values[1] = call("math.max" if step > 0 else "math.min", last, Const(start - step))
    elif (end := small(last)) is not None:
        loop.values[0] = call("math.min" if step > 0 else "math.max", first, Const(end + step))
    return start is not None or small(last) is not None


def guard_loops(function: Function) -> None:
    def guarded(loop: lua.Stmt) -> Block | None:
        if not isinstance(loop, For) or not loop.may_be_far:
            return None
        step = small(loop.values[2]) if len(loop.values) > 2 else 1
        if step and clamped(loop, step):
            return None
        before: Block = []
        for at, name in enumerate(["first", "last", "step"][: len(loop.values)]):
            if any(isinstance(node, lua.Call) for node in lua.walk(loop.values[at])):
                function.variables.append(made := lua.Var(name, is_made=True))
                before.append(lua.Assign([made], [loop.values[at]]))
                loop.values[at] = made
        first, last, *rest = loop.values
        if step:
            has_turns: Expr = lua.Binary("<=" if step > 0 else ">=", first, last, is_total=True)
        else:
            has_turns = template("(last - first) / step >= 0", first=first, last=last, step=rest[0])
        return [*before, lua.If(has_turns, [loop])]

    lua.replace_each(function.body, guarded)
