"""Hints as types, by way of the shapes from which the harness draws its inputs."""

import collections
import enum
import typing
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any, get_args

from twinpath.translate.infer import kinds as k
from twinpath.translate.infer.kinds import Box, Type, Use
from twinpath.types import shapes
from twinpath.types.hints import UNSAID, Reader
from twinpath.types.shapes import Shape

CONTAINERS: dict[type, str] = {
    tuple: "tuple",
    collections.deque: "deque",
    set: "set",
    frozenset: "set",
}
DICTS = {collections.Counter: Use.COUNTER, collections.defaultdict: Use.DEFAULT}
GENERIC = shapes.Unknown("any type will do")


@dataclass(frozen=True, eq=False)
class Special(shapes.Table):
    use: Use = Use.PLAIN


class WideReader(Reader):
    """Also reads the hints for which the harness can draw nothing, and never picks an example."""

    def of_class(self, kind: Any, hint: Any) -> Shape:
        if kind is Any or kind is object:
            return GENERIC
        if kind is typing.ClassVar and get_args(hint):
            return self.read(get_args(hint)[0])
        if kind in (collections.Counter, collections.defaultdict, collections.OrderedDict):
            key, item, *_ = list[Shape]([*map(self.read, get_args(hint)), UNSAID, UNSAID])
            item = shapes.Number(whole=True) if kind is collections.Counter else item
            return Special(key, item, DICTS.get(kind, Use.PLAIN))
        shape = super().of_class(kind, hint)
        is_class = isinstance(shape, shapes.Unknown | shapes.Object) and isinstance(kind, type)
        return shapes.Record(make=kind) if is_class and shape is not UNSAID else shape

    def record(self, kind: type) -> Shape:
        return super().record(kind) if typing.is_typeddict(kind) else shapes.Record(make=kind)

    def callback(self, parameters: Any, result: Any) -> Shape:
        listed = parameters if isinstance(parameters, list) else []
        return shapes.Callback(tuple(map(self.read, listed)), self.read(result))

    def variable(self, hint: typing.TypeVar) -> Shape:
        limits = tuple(map(self.read, hint.__constraints__ or filter(None, [hint.__bound__])))
        return shapes.Either((*limits, *([] if hint.__constraints__ else [GENERIC])))


def read(hint: Any, names: Mapping[str, Any]) -> Shape:
    return WideReader(names).read(hint)


@dataclass
class Typer:
    classes: Collection[type]
    is_ascii: bool
    generic: Type
    """What `Any` and a type variable are. What a hint leaves unsaid is learnt from use."""

    def __post_init__(self) -> None:
        self.made: dict[Shape, Type] = {}
        self.begun: dict[Shape, int] = collections.Counter()

    def of_value(self, value: object) -> Type:
        match value:
            case enum.Enum():
                return k.of(k.Member(type(value))) if type(value) in self.classes else k.ANY
            case None | bool():
                return k.NONE if value is None else k.BOOL
            case int() | float():
                is_plain = abs(value) < 2**1000
                bounds = (value, value) if is_plain else (0 if value > 0 else -k.INF, k.INF)
                return k.of(k.Number(isinstance(value, int), *bounds))
            case str() | bytes():
                is_char = len(value) == 1 and isinstance(value, str)
                return k.of(k.Text(value.isascii(), is_char, isinstance(value, bytes)))
            case tuple():
                return k.tuple_of(map(self.of_value, value))
        return k.ANY

    def box(self, shape: Shape, kind: str, length: int = 0) -> Box:
        self.made[shape] = k.of(box := Box(kind).starts(length, None))
        return box

    def type_of(self, shape: Shape) -> Type:
        match shape:
            case _ if shape in self.made:
                return self.made[shape]
            case shapes.Number(whole, low, high):
                return k.of(k.Number(whole, low, high))
            case shapes.Text(of_bytes):
                is_char = shape.shortest == shape.longest == 1 and not of_bytes
                return k.of(k.Text(self.is_ascii and not of_bytes, is_char, of_bytes))
            case shapes.Choice(values):
                return k.union(map(self.of_value, values))
            case shapes.Fixed(parts):
                return k.tuple_of(map(self.type_of, parts))
            case shapes.Either(options):
                return k.union(map(self.type_of, options))
            case shapes.Alias(inner) | shapes.Tested(inner) | shapes.Drawn(inner):
                self.begun[shape] += 1
                found = self.type_of(inner) if self.begun[shape] < 3 else k.ANY
                self.begun[shape] -= 1
                return found
            case shapes.Record(make=type() as make) | shapes.Object(make):
                return k.of(k.Instance(make)) if make in self.classes else k.NEVER
            case shapes.Rng():
                return k.of(k.Plain.RANDOM)
            case shapes.Callback(parameters, result):
                return k.of(k.Callback(tuple(map(self.type_of, parameters)), self.type_of(result)))
            case shapes.Items(item, container):
                kind = "iterator" if shape.is_iterator else CONTAINERS.get(container, "list")
                self.box(shape, kind, shape.shortest).item.add(self.type_of(item))
            case shapes.Table(key, item):
                box = self.box(shape, "dict").starts(0)
                box.use(shape.use if isinstance(shape, Special) else Use.PLAIN)
                box.key.add(self.type_of(key))
                box.item.add(self.type_of(item))
            case shapes.Record(fields, optional):
                box = self.box(shape, "dict").starts(0, frozenset(fields.keys() - optional))
                box.use(Use.PLAIN)
                box.key.add(k.union(map(self.of_value, fields)))
                for name, each in fields.items():
                    box.field(name).add(self.type_of(each))
            case _:
                return self.generic if shape is GENERIC else k.NEVER
        return self.made[shape]
