"""`Index` and `Cell`, which count from 1 in what a Lua function takes, gives and keeps."""

from twinpath.translate.infer import kinds as k
from twinpath.translate.infer.kinds import Type, Use
from twinpath.translate.lower.context import Context
from twinpath.translate.lower.value import Value, packed
from twinpath.translate.lua import tree as lua
from twinpath.translate.lua.build import call, field, plus
from twinpath.translate.refusal import Unsupported
from twinpath.types import shapes
from twinpath.types.shapes import Shape

PLAINER = "Hint it with plain ints, and add or subtract 1 yourself"


def counts_from_one(shape: Shape | None, seen: tuple[Shape, ...] = ()) -> bool:
    """A record's fields are shifted when they are read, and not here."""
    if shape is None or shape in seen or (isinstance(shape, shapes.Record) and shape.make):
        return False
    inside = (counts_from_one(child, (*seen, shape)) for child in shapes.children(shape))
    return getattr(shape, "is_index", False) or any(inside)


def shifted(c: Context, value: Value, shape: Shape | None, step: int) -> Value:
    """With a step of 1, the value as Lua's callers have it. With -1, as the Python has it."""
    if shape is None or not counts_from_one(shape) or not value.type.present:
        return value
    if value.type.may_be_nil:
        value = c.held(value)
        with c.where(block=[]):
            moved, statements = (
                shifted(c, Value(value.code, value.type.present), shape, step),
                c.block,
            )
        if statements:
            c.emit(lua.Assign([result := c.temporary("moved")], [lua.NIL]))
            c.emit(lua.If(value.code, [*statements, lua.Assign([result], [moved.code])]))
        code = result if statements else lua.Binary("and", value.code, moved.code)
        return Value(code, k.join(moved.type, k.NONE))
    match shape:
        case shapes.Number():
            return Value(plus(value.code, step), k.INT if step > 0 else value.type)
        case shapes.Tested(inner) | shapes.Drawn(inner):
            return shifted(c, value, inner, step)
        case shapes.Either(options) if (
            len(kept := [o for o in options if o is not shapes.NONE]) == 1
        ):
            return shifted(c, value, kept[0], step)
        case shapes.Fixed(is_cell=True) if step < 0:
            cell = c.held(value, "cell").code
            of = value.type.only(k.Tuple) or k.Tuple((k.INT, k.INT))
            axes = zip("xy", of.parts, strict=False)
            return packed([Value(plus(field(cell, axis), -1), part) for axis, part in axes])
        case shapes.Fixed(parts):
            value = c.held(value, "cell" if shape.is_cell else "")
            own = [c.python(f"value[{at}]", value=value) for at in range(len(parts))]
            own = [shifted(c, *each, step) for each in zip(own, parts, strict=True)]
            if not shape.is_cell:
                return packed(own)
            axes_given = zip("xy", own, strict=True)
            table = lua.Table([lua.Entry(lua.Const(axis), n.code) for axis, n in axes_given])
            return Value(table, value.type)
        case shapes.Items(item) if shape.is_iterator:
            return shifted_iterator(c, value, item, step)
        case shapes.Items() | shapes.Table():
            return shifted_copy(c, value, shape, step)
    raise Unsupported("an Index or Cell in this kind of hint", PLAINER)


def shifted_iterator(c: Context, value: Value, item: Shape, step: int) -> Value:
    source = c.stored(Value(call("iterate", value.code), value.type), "source")
    function = lua.Function([])
    with c.where(code=function, block=function.body):
        each = c.stored(Value(lua.Call(source.code, []), k.join(value.type.item, k.NONE)), "item")
        c.emit(lua.Return([shifted(c, each, item, step).code]))
    return Value(function, k.of(c.box("iterator", value.type.item)))


def shifted_copy(c: Context, value: Value, shape: shapes.Items | shapes.Table, step: int) -> Value:
    def moved(of: Shape) -> Shifting:
        return Shifting(of, step)

    if isinstance(shape, shapes.Table):
        source = "{key(k): item(v) for k, v in unordered(value.items())}"
        made = c.python(source, key=moved(shape.key), item=moved(shape.item), value=value)
    else:
        source = (
            "{move(item) for item in value}" if shape.is_set else "[move(item) for item in value]"
        )
        made = c.python(source, move=moved(shape.item), value=value)
    if step < 0 and made.type.is_used(Use.CHANGES):
        construct = "a change to an argument, result or field that holds an Index or Cell"
        raise Unsupported(construct, f"Change a copy of it. Or: {PLAINER.lower()}")
    return made


class Shifting(Value):
    """A function for a macro to call, which shifts its argument."""

    def __init__(self, shape: Shape, step: int) -> None:
        super().__init__(lua.NIL, Type((k.Plain.ANY,)))
        self.shape, self.step = shape, step
