"""Reading a type hint as a shape. One that cannot be read becomes Unknown, with the reason."""

import collections
import dataclasses
import enum
import functools
import inspect
import itertools
import operator
import random
import sys
import types
import typing
from collections import abc
from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any, get_args, get_origin

from twinpath.types.bounds import checked, marked
from twinpath.types.shapes import (
    BOOL,
    NONE,
    Alias,
    Array,
    Callback,
    Choice,
    Either,
    Fixed,
    Items,
    Number,
    Object,
    Record,
    Rng,
    Shape,
    Table,
    Text,
    Unknown,
    unknown_in,
)
from twinpath.types.written import written_types

HEAP_TYPE = 1 << 9
"""The flag that a class has if a `class` statement could have made it."""
OWN_CLASS = "Self"
UNSAID = Unknown("say what it holds, as in list[int] or dict[str, int]")
PLAIN: dict[Any, Shape] = {
    int: Number(whole=True),
    float: Number(whole=False),
    str: Text(),
    bytes: Text(of_bytes=True),
    bool: BOOL,
    None: NONE,
    type(None): NONE,
    random.Random: Rng(),
    Any: UNSAID,
    object: UNSAID,
}
CONTAINERS: dict[Any, type] = {
    **dict.fromkeys([list, abc.Sequence, abc.MutableSequence, abc.Iterable, abc.Collection], list),
    **dict.fromkeys([set, abc.Set, abc.MutableSet], set),
    **{kind: kind for kind in (tuple, frozenset, collections.deque)},
}


def is_record(kind: Any) -> bool:
    return isinstance(kind, type) and (
        typing.is_typeddict(kind) or dataclasses.is_dataclass(kind) or hasattr(kind, "_asdict")
    )


def written_method(kind: type, name: str) -> Any:
    """As a class of the user's has it, and not a built-in one or a bare named tuple. Or None."""
    owner = next(each for each in kind.__mro__ if name in vars(each))
    is_written = is_users_class(owner) and not (
        issubclass(owner, tuple) and "_fields" in vars(owner)
    )
    return getattr(owner, name) if is_written else None


def is_literal_record(kind: Any) -> bool:
    """A class built on a named tuple needs its constructor, unless its hints tell all."""
    if is_record(kind) and issubclass(kind, tuple) and "_fields" not in vars(kind):
        return bool(annotations_of(kind)) and not written_method(kind, "__new__")
    return is_record(kind)


def is_users_class(kind: type) -> bool:
    """Whether it is written in Python, and is not one of Python's own."""
    package = kind.__module__.partition(".")[0]
    is_written = bool(kind.__flags__ & HEAP_TYPE) and not issubclass(kind, BaseException)
    return is_written and package not in (*sys.stdlib_module_names, "numpy")


def namespace_of(owner: Any) -> Mapping[str, Any]:
    module = sys.modules.get(getattr(owner, "__module__", ""))
    return getattr(owner, "__globals__", None) or getattr(module, "__dict__", {})


def hints_of(owner: Any) -> Mapping[str, Any]:
    """A function's or a class's own. One that names what only a type checker imports is text."""
    if sys.version_info >= (3, 14):
        from annotationlib import Format, get_annotations

        try:
            return get_annotations(owner)
        except NameError:
            return get_annotations(owner, format=Format.STRING)
        except TypeError:  # it can have none
            return {}
    if isinstance(owner, type):
        return inspect.get_annotations(owner)
    return getattr(owner, "__annotations__", {})


def parameters_of(function: Any) -> Mapping[str, inspect.Parameter]:
    """With no hint evaluated."""
    if sys.version_info >= (3, 14):
        from annotationlib import Format

        return inspect.signature(function, annotation_format=Format.FORWARDREF).parameters
    return inspect.signature(function).parameters


def annotations_of(kind: type) -> dict[str, tuple[Any, Mapping[str, Any]]]:
    """A class's hinted fields, inherited ones too, each with the names that its hint may use."""
    return {
        name: (hint, {kind.__name__: kind, **namespace_of(owner)})
        for owner in reversed(kind.__mro__)
        for name, hint in hints_of(owner).items()
    }


def members(kind: type[enum.Enum]) -> Shape:
    """Flags are combined too: in every way if they are few, and else in twos."""
    if not issubclass(kind, enum.Flag):
        return Choice(tuple(kind))
    counts = range(len(kind) + 1) if len(kind) <= 6 else (0, 1, 2, len(kind))
    groups = (group for count in counts for group in itertools.combinations(kind, count))
    return Choice(tuple(functools.reduce(operator.or_, group, kind(0)) for group in groups))


def array_of(scalar: Any, dimensions: int | None) -> Shape:
    np = sys.modules["numpy"]
    scalar = np.int64 if scalar is np.integer else np.float64 if scalar is np.floating else scalar
    if not (isinstance(scalar, type) and issubclass(scalar, np.bool_ | np.integer | np.floating)):
        return Unknown("an array needs a number or bool type, as in NDArray[np.int64]")
    element = BOOL if scalar is np.bool_ else Number(whole=issubclass(scalar, np.integer))
    return Array(scalar, element, dimensions or 2, says_dimensions=bool(dimensions))


def array(hint: Any) -> Shape:
    axes, dtype = get_args(hint) or (None, None)
    lengths, (scalar, *_) = get_args(axes), get_args(dtype) or (Any,)
    dimensions = len(lengths) if lengths and ... not in lengths else None
    if isinstance(scalar, type) and scalar is not Any:
        return array_of(scalar, dimensions)
    floats = array_of(sys.modules["numpy"].float64, dimensions)
    assert isinstance(floats, Array)
    return dataclasses.replace(floats, says_scalar=False)


class Reader:
    """Reads the hints that are written in one namespace."""

    def __init__(self, names: Mapping[str, Any], begun: dict[Any, Shape] | None = None) -> None:
        self.names = names
        self.begun = {} if begun is None else begun
        """Records and aliases that a hint may refer back to."""

    def read(self, hint: Any) -> Shape:
        origin, parts = get_origin(hint), get_args(hint)
        if isinstance(hint, str | typing.ForwardRef):
            return self.quoted(hint if isinstance(hint, str) else hint.__forward_arg__)
        if hint is getattr(sys.modules.get("numpy.typing"), "ArrayLike", UNSAID):
            return array(None)
        if origin is Annotated:
            return checked(marked(self.read(parts[0]), parts[1:]))
        if origin in (typing.Required, typing.NotRequired, typing.Final):
            return self.read(parts[0])
        if isinstance(hint, dataclasses.InitVar):
            return self.read(hint.type)
        if hasattr(origin or hint, "__value__"):  # a `type` statement; NDArray in newer numpy
            value = (origin or hint).__value__
            return self.alias(repr(hint), value[parts] if origin else value)
        if hint is typing.Self and OWN_CLASS in self.names:
            return self.read(self.names[OWN_CLASS])
        if isinstance(hint, typing.TypeVar):
            return self.variable(hint)
        if hasattr(hint, "__supertype__"):
            return self.read(hint.__supertype__)
        if origin is typing.Literal:
            return Choice(parts)
        if origin in (typing.Union, types.UnionType):
            return Either(tuple(sorted(map(self.read, parts), key=lambda part: part is not NONE)))
        return self.of_class(origin or hint, hint)

    def of_class(self, kind: Any, hint: Any) -> Shape:
        parts, name = get_args(hint), getattr(kind, "__name__", kind)
        if isinstance(kind, abc.Hashable) and kind in PLAIN:
            return PLAIN[kind]
        if not isinstance(kind, type):
            return Unknown(f"{name} is not a supported type")
        if issubclass(kind, enum.Enum):
            return members(kind)
        if is_literal_record(kind):
            return self.record(kind)
        if kind is tuple and parts and ... not in parts:
            return Fixed(tuple(map(self.read, parts)))
        if kind in CONTAINERS:
            return Items(self.read(parts[0]) if parts else UNSAID, CONTAINERS[kind])
        if kind in (abc.Iterator, abc.Generator):
            return Items(self.read(parts[0]) if parts else UNSAID, is_iterator=True)
        if kind in (dict, abc.Mapping, abc.MutableMapping):
            return Table(*(map(self.read, parts) if parts else (UNSAID, UNSAID)))
        if kind in (collections.Counter, collections.defaultdict, collections.OrderedDict):
            key, item, *_ = *map(self.read, parts), PLAIN[int], PLAIN[int]
            # As a result it converts like any dict; as an argument it has methods of its own.
            return Either((Table(key, item), Unknown(f"{name} is not a supported type")))
        if kind is abc.Callable:
            return self.callback(*(parts or (..., Any)))
        if (kind.__module__, name) == ("numpy", "ndarray"):
            return array(hint)
        return Object(kind) if is_users_class(kind) else Unknown(f"{name} is not a supported type")

    def callback(self, parameters: Any, result: Any) -> Shape:
        if not isinstance(parameters, list):
            return Unknown("say what it takes and gives, as in Callable[[int], bool]")
        shape = self.read(result)  # one whose result may be anything need give none
        return Callback(tuple(map(self.read, parameters)), NONE if shape is UNSAID else shape)

    def variable(self, hint: typing.TypeVar) -> Shape:
        """Any type would do, so it is an int unless it has limits."""
        bound = self.read(hint.__bound__ or next(iter(hint.__constraints__), int))
        is_protocol = isinstance(bound, Object) and getattr(bound.kind, "_is_protocol", False)
        return PLAIN[int] if isinstance(bound, Unknown) or is_protocol else bound

    def quoted(self, text: str) -> Shape:
        unimported = {name: value for name, value in vars(typing).items() if name not in self.names}
        try:
            hint = eval(
                text, self.names if isinstance(self.names, dict) else {**self.names}, unimported
            )
        except Exception as error:
            return Unknown(f"its hint cannot be read: {error}")
        return self.alias((text, id(self.names)), hint)

    def alias(self, key: object, hint: Any) -> Shape:
        if key not in self.begun:
            alias = self.begun[key] = Alias(Unknown("its hint refers only to itself"))
            inner = self.read(hint)
            alias.inner = alias.inner if inner is alias else inner
            self.begun[key] = alias.inner  # only a reference from inside needs the extra node
        return self.begun[key]

    def record(self, kind: type) -> Shape:
        if kind in self.begun:
            return self.begun[kind]
        is_dict, hints = typing.is_typeddict(kind), annotations_of(kind)
        record = self.begun[kind] = Record(make=None if is_dict else kind)
        for name in hints if is_dict else parameters_of(kind):
            hint, names = hints.get(name, (None, None))
            missing = Unknown(f"{kind.__name__}.{name} has no hint")
            record.fields[name] = Reader(names, self.begun).read(hint) if names else missing
            if name in getattr(kind, "__optional_keys__", ()) or "NotRequired[" in repr(hint):
                record.optional.add(name)
        return record


def with_written(owner: Any, shapes: dict[str, Shape]) -> dict[str, Shape]:
    """Stubs and type comments fill in for hints that are missing or loose."""
    for written in written_types(owner, namespace_of(owner)):
        reader = Reader(written.names)
        for name, hint in written.hints.items():
            if name not in shapes or unknown_in(shapes[name]):
                shapes[name] = reader.read(hint)
    return shapes


def function_shapes(function: Any, owner: type | None = None) -> dict[str, Shape]:
    """By parameter, and as `return`. `owner` is the class of a method."""
    hints, function = hints_of(function), inspect.unwrap(function)
    names = namespace_of(function)
    reader = Reader({owner.__name__: owner, **names, OWN_CLASS: owner} if owner else names)
    return with_written(function, {name: reader.read(hint) for name, hint in hints.items()})


@cache
def field_shapes(kind: type) -> dict[str, Shape]:
    shapes = {
        name: Reader(names).read(hint) for name, (hint, names) in annotations_of(kind).items()
    }
    for owner in kind.__mro__[:-1]:
        with_written(owner, shapes)
    return shapes
