"""`Index` and `Cell`, which count from 1 in what a Lua function takes, gives and keeps."""

from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.value import (
    NONE,
    Value,
    assignment,
    helper,
    load,
    logical,
    packed,
    plus,
)
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.program import counts_from_one
from twinpath.translate.ir.types import Mutation
from twinpath.translate.refusal import Unsupported
from twinpath.types import shapes
from twinpath.types.shapes import Shape

TO_LUA, TO_PYTHON = 1, -1
PLAINER = "Hint it with plain ints, and add or subtract 1 yourself"


class Shifter(Value):
    """A function for a macro to call, which shifts its argument."""

    def __init__(self, shape: Shape, step: int) -> None:
        super().__init__(ir.Placeholder(type=t.ANY))
        self.shape = shape
        self.step = step


def shifted(builder: Builder, value: Value, shape: Shape | None, step: int) -> Value:
    """The value as Lua's callers have it, or as the Python has it."""
    if shape is None or not counts_from_one(shape) or not value.type.present:
        return value
    if value.type.may_be_none:
        return shifted_unless_none(builder, value, shape, step)
    match shape:
        case shapes.Number():
            return Value(plus(value.code, step, t.INT if step == TO_LUA else value.type))
        case shapes.Tested(inner) | shapes.Drawn(inner):
            return shifted(builder, value, inner, step)
        case shapes.Either((shapes.NONE, inner) | (inner,)):
            return shifted(builder, value, inner, step)
        case shapes.Fixed(is_cell=True) if step == TO_PYTHON:
            return cell_as_tuple(builder, value)
        case shapes.Fixed():
            return shifted_tuple(builder, value, shape, step)
        case shapes.Items(item) if shape.is_iterator:
            return shifted_iterator(builder, value, item, step)
        case shapes.Items() | shapes.Table():
            return shifted_copy(builder, value, shape, step)
    raise Unsupported("an Index or Cell in this kind of hint", PLAINER)


def shifted_unless_none(builder: Builder, value: Value, shape: Shape, step: int) -> Value:
    value = builder.reusable(value)
    with builder.where(block=[]):
        moved = shifted(builder, Value(value.typed(value.type.present).code), shape, step)
        statements = builder.block
    of = t.optional(moved.type)
    if not statements:
        return Value(logical("and", value.code, moved.code, of=of))
    result = builder.temporary("moved")
    builder.emit(assignment(result, NONE.code))
    builder.emit(ir.If(value.code, [*statements, assignment(result, moved.code)]))
    return Value(load(result, of))


def cell_as_tuple(builder: Builder, value: Value) -> Value:
    cell = builder.reusable(value, "cell").code
    kind = value.type.only(t.Tuple) or t.Tuple((t.INT, t.INT))
    axes = zip("xy", kind.parts, strict=False)
    return packed([Value(plus(ir.Field(cell, axis, type=t.INT), -1, of)) for axis, of in axes])


def shifted_tuple(builder: Builder, value: Value, shape: shapes.Fixed, step: int) -> Value:
    value = builder.reusable(value, "cell" if shape.is_cell else "")
    parts = [builder.python(f"value[{at}]", value=value) for at in range(len(shape.parts))]
    moved = [shifted(builder, *each, step) for each in zip(parts, shape.parts, strict=True)]
    if shape.is_cell:
        return Value(ir.Record(["x", "y"], [each.code for each in moved], type=value.type))
    return packed(moved)


def shifted_iterator(builder: Builder, value: Value, item: Shape, step: int) -> Value:
    source = builder.in_temporary(helper("iterate", value.type, value), "source")
    body = ir.Body()
    with builder.where(body=body, block=body.statements):
        taken = Value(ir.Call(source.code, [], type=t.optional(value.type.item)))
        moved = shifted(builder, builder.in_temporary(taken, "item"), item, step)
        builder.emit(ir.Return([moved.code]))
    return Value(ir.Closure(body, type=builder.new("iterator", value.type.item)))


def shifted_copy(
    builder: Builder, value: Value, shape: shapes.Items | shapes.Table, step: int
) -> Value:
    holes: dict[str, Value] = {"move": Shifter(shape.item, step), "value": value}
    if isinstance(shape, shapes.Table):
        source = "{move_key(key): move(item) for key, item in value.items()}"
        holes["move_key"] = Shifter(shape.key, step)
    elif shape.is_set:
        source = "{move(item) for item in value}"
    else:
        source = "[move(item) for item in value]"
    made = builder.python(source, **holes)
    if step == TO_PYTHON and made.type.undergoes(Mutation.WRITES):
        construct = "a change to an argument, result or field that holds an Index or Cell"
        raise Unsupported(construct, f"Change a copy of it. Or: {PLAINER.lower()}")
    return made
