"""The dtypes that an operation works in. The running numpy is asked for them."""

import importlib
from functools import cache
from typing import Any

from twinpath.translate.infer.value import Value
from twinpath.translate.ir import types as t
from twinpath.translate.ir.dtypes import DTYPES
from twinpath.translate.ir.types import Plain, Type
from twinpath.translate.refusal import Unsupported

OF_PYTHON = {"boolean": False, "int": 0, "float": 0.0}
"""Python's own numbers, which give way to an array's dtype, each with an example."""
DEFAULTS = {"boolean": "bool", "int": "int64", "float": "float64"}


def numpy() -> Any:
    found = importlib.import_module("numpy")
    if found.__version__.startswith("1."):
        construct = "numpy 1, in which a result's type depends on the values"
        raise Unsupported(construct, "Install numpy 2")
    return found


def translated(dtype: Any) -> str:
    name = str(dtype.name)
    if name == "float16":
        advice = "numpy gives that for bools and 8-bit integers too: use .astype(float) first"
        raise Unsupported("numbers of the type float16", advice)
    if name not in DTYPES:
        raise Unsupported(f"an array of the type {name}", "Use bools, integers or floats")
    return name


def is_dtype(of: Type) -> bool:
    return any(str(kind.meaning).startswith("numpy.") for kind in of.each(t.Named))


def dtype_named(value: Value) -> str:
    """The dtype that an argument such as `np.int8`, `float` or `"uint8"` stands for."""
    named = value.type.only(t.Named)
    try:
        return translated(numpy().dtype(named.value if named else value.text))
    except TypeError:
        raise Unsupported("this dtype", "Name one such as np.int64 or float") from None


def dtypes_in(of: Type) -> list[str]:
    """Those that a value's numbers, or its arrays' items, may have."""
    found = [kind.dtype for kind in of.each(t.Array)]
    for number in of.each(t.Number):
        own = "int" if number.is_whole else "float"
        found += sorted(each or own for each in number.dtypes)
    found += ["boolean"] * of.has(Plain.BOOL) + ["bool"] * of.has(Plain.NUMPY_BOOL)
    return list(dict.fromkeys(found))


def by_default(dtype: str) -> str:
    return DEFAULTS.get(dtype, dtype)


def common_dtype(*dtypes: str) -> str:
    return translated(numpy().result_type(*(OF_PYTHON.get(each, each) for each in dtypes)))


@cache
def signature_for(ufunc: str, dtypes: tuple[str, ...]) -> tuple[str, ...]:
    """The dtypes that its operands are cast to, and then its result's."""
    np = numpy()
    if all(each in OF_PYTHON for each in dtypes):
        dtypes = tuple(map(by_default, dtypes))
    given = [{"int": int, "float": float}.get(n) or np.dtype(by_default(n)) for n in dtypes]
    try:
        return tuple(map(translated, getattr(np, ufunc).resolve_dtypes((*given, None))))
    except TypeError:
        raise Unsupported(
            f"`numpy.{ufunc}` for {' and '.join(map(by_default, dtypes))}",
            "numpy raises an error here too. Use astype, or a hint such as NDArray[np.int64]",
            "TypeError: the ufunc does not take these types",
        ) from None


def check_in_place(result: str, target: str) -> None:
    if not numpy().can_cast(result, target, "same_kind"):
        raise Unsupported(
            f"putting {result} in place in an array of {target}",
            "numpy raises an error here too. Write a = a + b, or make the array of another dtype",
            "TypeError: cannot cast the ufunc's output",
        )
