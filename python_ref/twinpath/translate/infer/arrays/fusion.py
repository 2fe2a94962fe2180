"""The one loop that works out a whole expression over arrays."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from twinpath.translate.infer.arrays import items
from twinpath.translate.infer.arrays.items import Item
from twinpath.translate.infer.arrays.kinds import (
    is_column,
    may_be_from_nothing,
    note_items,
    note_write,
    ranks_of,
    refuse_floats,
)
from twinpath.translate.infer.arrays.lazy import Input, Lazy, Operand, Term, dtype_sources, parts_in
from twinpath.translate.infer.builder import Builder
from twinpath.translate.infer.value import Value, comparison, helper, literal, load, logical, plus
from twinpath.translate.ir import tree as ir
from twinpath.translate.ir import types as t
from twinpath.translate.ir.types import Type

POSITION = t.whole(1, t.LENGTH.high, t.LONGEST)


@dataclass(eq=False)
class Computed(Lazy):
    term: Term
    spare: Operand | None = None
    """An operand that nothing will read again, so its lists may take the result."""

    def array(self, builder: Builder, value: Value) -> ir.Expr:
        return Sweep(builder, self.term).into_new(value, self.spare)

    def input(self, builder: Builder, value: Value) -> Input:
        return self.term


def computed(term: Term, of: Type) -> Value:
    return Value(ir.Placeholder(type=of), lazy=Computed(term))


def at(row: ir.Expr, position: ir.Expr, of: Type) -> ir.Item:
    """`position` counts from 1."""
    return ir.Item(row, plus(position, -1), ir.Proof.IN_RANGE, type=of)


def padded(item: ir.Expr, padding: Value | None) -> ir.Expr:
    if padding is None:
        return item
    if padding.constant is True:
        return comparison("!=", item, literal(False))
    return logical("or", item, padding.code, of=item.type)


class Sweep:
    """It visits each place of the shape that its operands broadcast to, or that of its target."""

    def __init__(self, builder: Builder, source: Input, mask: Input | None = None) -> None:
        self.builder = builder
        self.source = source
        self.mask = mask
        self.uses = Counter(map(id, parts_in(*filter(None, [mask, source]))))
        self.lists = builder.new("list")
        """The type of its rows and the like, which nothing else sees."""
        self.places: list[tuple[Operand, ir.Expr]] = []
        """Where each operand's item is, in the turn that is being built."""
        self.known: dict[Term, Item] = {}
        self.spare: Operand | None = None

    def operands(self, *inputs: Input | None) -> list[Operand]:
        found: list[Operand] = []
        for part in parts_in(*filter(None, inputs)):
            if isinstance(part, Operand) and all(
                each.array.code != part.array.code for each in found
            ):
                found.append(part)
        return found

    def named(self, name: str, code: ir.Expr) -> ir.Expr:
        return self.named_results([name], code)[0]

    def named_results(self, names: list[str], code: ir.Expr) -> list[ir.Expr]:
        of = self.lists if code.type.all(t.Array) else code.type
        variables: list[ir.Expr] = [load(self.builder.temporary(name), of) for name in names]
        self.builder.emit(ir.Assign(variables, [code]))
        return variables

    def call(self, name: str, *arguments: Operand | ir.Expr) -> ir.Expr:
        codes = [each.array.code if isinstance(each, Operand) else each for each in arguments]
        return helper(name, self.lists, *codes).code

    @contextmanager
    def counting(self, name: str, last: ir.Expr) -> Iterator[ir.Expr]:
        builder = self.builder
        counter = builder.temporary(name)
        loop = ir.ForRange(literal(1), last, literal(1), False, targets=[counter])
        with builder.where(block=loop.body, state=builder.state.copy()):
            yield load(counter, POSITION)
        builder.emit(loop)

    @contextmanager
    def along_one_row(self, target: Operand | None, result: ir.Expr | None) -> Iterator[ir.Expr]:
        """For plain lists. Gives the place of the item that is to be set."""
        operands = self.operands(target, self.source)
        size: ir.Expr = ir.Length(operands[0].array.code, type=t.LENGTH)
        rows = [each.array.code for each in operands]
        if len(operands) > 1:
            common = helper("common_length", t.LENGTH, *rows).code
            size = self.named("size", size if target else common)
            for place, each in enumerate(operands):
                if each is not target:
                    rows[place] = self.named(f"{each.name}_row", self.call("stretched", each, size))
        if result:
            self.builder.emit(ir.Assign([result], [ir.Sequence([], type=self.lists)]))
        with self.counting("i", size) as i:
            pairs = zip(operands, rows, strict=True)
            self.places = [(each, at(row, i, each.item)) for each, row in pairs]
            yield at(result or rows[0], i, t.ANY)

    def shape(self, target: Operand | None) -> ir.Expr:
        operands = self.operands(target, self.source)
        if target and self.mask:
            return self.call("masked_shape", target, *self.operands(self.mask))
        if len(operands) == 1:
            return self.call("shape_of", *operands)
        return self.call("target_shape" if target else "common_shape", *operands)

    def rows(self, operand: Operand, shape: ir.Expr) -> list[ir.Expr]:
        """Its rows and, for a window, the places in them of its items."""
        names = [f"{operand.name}_rows", f"{operand.name}_picks"]
        if operand.is_window:
            return self.named_results(names, self.call("window_rows", operand, shape))
        name = "outer_rows" if is_column(operand.array) else "rows_of"
        return self.named_results(names[:1], self.call(name, operand, shape))

    def settle_dtype(self, shape: ir.Expr, operands: list[Operand]) -> None:
        """The floats of an array that was made from an empty list go no further than a cast."""
        odd = [each for each in operands if may_be_from_nothing(each.array)]
        sources = [
            each
            for each in self.operands(*dtype_sources(self.source))
            if may_be_from_nothing(each.array)
        ]
        if len(sources) < len(odd):
            self.builder.emit(ir.Evaluate(self.call("take_dtype_from", shape, *sources)))

    def work_out_columns(self) -> None:
        """What is the same all along a row is worked out before the loop over that."""
        ready = [each.array.code for each, _ in self.places]

        def is_ready(part: Input) -> bool:
            return all(each.array.code in ready for each in self.operands(part))

        terms = (each for each in parts_in(self.source) if isinstance(each, Term))
        for term in filter(is_ready, terms):
            if not self.mask and term not in self.known:
                self.known[term] = items.reusable(self.builder, self.item(term), "same")

    @contextmanager
    def along_all_rows(self, target: Operand | None, result: ir.Expr | None) -> Iterator[ir.Expr]:
        operands = self.operands(target, self.mask, self.source)
        shape = self.named("shape", self.shape(target))
        sources = [self.rows(each, shape) for each in operands]
        own = sources[0][0]
        if result:
            self.settle_dtype(shape, operands)
            own = load(self.builder.temporary("rows"), self.lists)
            blank = self.call("blank_array", shape, *filter(None, [self.spare]))
            self.builder.emit(ir.Assign([result, own], [blank]))
        width = ir.Item(shape, literal(-1), ir.Proof.IN_RANGE, type=t.LENGTH)
        with self.counting("i", ir.Length(own, type=t.LENGTH)) as i:
            own_row = self.named("row", at(own, i, self.lists)) if result else None
            rows = []
            for each, (source, *picks) in zip(operands, sources, strict=True):
                row = at(source, i, self.lists)
                if is_column(each.array) and not picks and each is not target:
                    item = self.named(f"{each.name}_item", at(row, literal(1), each.item))
                    self.places.append((each, item))
                else:
                    rows.append((each, self.named(f"{each.name}_row", row), picks))
            self.work_out_columns()
            with self.counting("j", width) as j:
                places = [
                    (each, at(row, at(picks[0], j, POSITION) if picks else j, each.item))
                    for each, row, picks in rows
                ]
                self.places = places + self.places
                yield at(own_row, j, t.ANY) if own_row else self.places[0][1]

    def fill(self, target: Operand | None, result: ir.Expr | None) -> Type:
        """Returns the type of the items that it sets."""
        operands = self.operands(target, self.source)
        is_one_row = all(ranks_of(each.array) == [1] and not each.is_window for each in operands)
        is_one_row &= not (result and any(may_be_from_nothing(each.array) for each in operands))
        terms = [
            each
            for each in parts_in(*filter(None, [self.mask, self.source]))
            if isinstance(each, Term)
        ]
        strict = (
            source
            for term in terms
            if term.refuses_floats
            for source in dtype_sources(replace(term, sets_dtype=False))
        )
        for operand in self.operands(*strict):
            refuse_floats(self.builder, operand.array)
        walk = self.along_one_row if is_one_row and not self.mask else self.along_all_rows
        with walk(target, result) as place:
            return self.set_item(place)

    def item(self, part: Input) -> Item:
        if isinstance(part, Item):
            return part
        if isinstance(part, Operand):
            place = next(code for each, code in self.places if each.array.code == part.array.code)
            return Item(Value(padded(place, part.padding)), part.dtype)
        if part not in self.known:
            found, deferral = part.combine([self.item(each) for each in part.inputs]), part.deferral
            if deferral:
                deferral.loops += 1
                if deferral.loops > 1:
                    deferral.give_up(self.builder)
            if (deferral and not found.rivals) or self.uses[id(part)] > 1:
                found = items.reusable(self.builder, found, deferral.name if deferral else "")
            self.known[part] = found
        return self.known[part]

    def set_item(self, place: ir.Expr) -> Type:
        builder = self.builder
        is_chosen = self.item(self.mask).number.code if self.mask else None
        with builder.where(block=[]):
            found = items.finished(builder, self.item(self.source))
            statements = [*builder.block, ir.Assign([place], [found.code])]
        builder.emit(*[ir.If(is_chosen, statements)] if is_chosen else statements)
        return found.type

    def into_new(self, value: Value, spare: Operand | None = None) -> ir.Expr:
        self.spare = spare
        result = load(self.builder.temporary("result"), value.type)
        note_items(value.type, self.fill(None, result))
        return result

    def into(self, target: Operand) -> None:
        note_write(self.builder, target.reads, self.fill(target, None))
