"""Rules for numbers: the builtins, `math`, `statistics` and `random.Random`."""

import math
import sys
from dataclasses import replace

from twinpath.translate.infer import kinds as k
from twinpath.translate.lower.arithmetic import derived, is_numeric
from twinpath.translate.lower.calls import special
from twinpath.translate.lower.context import Context
from twinpath.translate.lower.value import Value, constant
from twinpath.translate.lower.variables import CONSTANTS
from twinpath.translate.lua import tree as lua
from twinpath.translate.lua.build import call, template
from twinpath.translate.refusal import Unsupported
from twinpath.translate.rules.table import Body, Python, rules

CONSTANTS |= {f"math.{name}": constant(getattr(math, name)) for name in ("e", "inf", "nan")}
CONSTANTS["math.pi"] = replace(constant(math.pi), code=template("math.pi"))
CONSTANTS["math.tau"] = replace(constant(math.tau), code=template("2 * math.pi"))
CONSTANTS["sys.maxsize"] = replace(constant(sys.maxsize), code=template("2 ^ 63"))
CONSTANTS |= {
    f"sys.float_info.{n}": constant(getattr(sys.float_info, n)) for n in ("max", "min", "epsilon")
}
CONSTANTS["NotImplemented"] = constant(False)


def absolute(c: Context, x: Value) -> Value:
    high = max(map(abs, x.type.bounds))
    of = k.of(*(k.Number(kind.is_whole, 0, max(high, 1)) for kind in x.type.each(k.Number)))
    return Value(call("math.abs", x.code), of)


def to_int(c: Context, x: Value) -> Value:
    if x.type.is_int:
        return x
    return Value(call("truncate", x.code), k.NATURAL if x.type.bounds[0] >= 0 else k.INT)


def to_float(c: Context, x: Value) -> Value:
    of = k.of(k.Number(False, *x.type.bounds))
    if isinstance(x.code, lua.Const):
        return constant(float(x.constant))
    is_float = not any(kind.is_whole for kind in x.type.each(k.Number))
    return Value(x.code if is_float else lua.Binary("+", x.code, lua.Const(0.0)), of)


def parsed_float(c: Context, text: Value) -> Value:
    try:
        return constant(float(text.constant))
    except (TypeError, ValueError):
        return c.lua(
            "parse_float(x)" if text.type.is_ascii else "parse_float(plain_digits(x))",
            k.FLOAT,
            x=text,
        )


def converted(name: str) -> Body:
    """int() or float() of a value that may be text or a number."""

    def convert(c: Context, x: Value) -> Value:
        if found := special(c, x, f"__{name}__"):
            return found
        if not (x.type.has(k.Plain.ANY) or (x.type.each(k.Text) and is_numeric(x.type))):
            raise Unsupported(f"{name}() of this value", "Give it a number or text")
        own = x if x.place else c.stored(x)
        return c.python(f"{name}(as_text(x)) if isinstance(x, str) else {name}(+x)", x=own)

    return convert


def by_method(name: str) -> Body:
    def called(c: Context, x: Value) -> Value:
        if found := special(c, x, name):
            return found
        raise Unsupported(f"an object with no {name}", "Give its class one")

    return called


def folded(name: str, start: int) -> Body:
    def fold(c: Context, values: list[Value]) -> Value:
        first, *rest = values if values[1:] else [constant(start), *values]
        for value in rest:
            first = c.lua(f"{name}(a, b)", k.NATURAL, a=first, b=value)
        return first

    return fold


def hypot(c: Context, parts: list[Value]) -> Value:
    return Value(call("hypot", lua.Table([part.code for part in parts])), k.of(k.Number(False, 0)))


def extreme(name: str, values: list[Value]) -> Value:
    """min or max of some numbers."""
    pick = min if name == "min" else max
    low, high = (pick(value.type.bounds[end] for value in values) for end in (0, 1))
    wholeness = sorted({kind.is_whole for value in values for kind in value.type.each(k.Number)})
    of = k.of(*(k.Number(is_whole, low, max(high, low + 1)) for is_whole in wholeness))
    return Value(call(f"math.{name}", *(value.code for value in values)), of)


def bounded(name: str) -> Body:
    def pick(c: Context, a: Value, b: Value, more: list[Value]) -> Value:
        found = extreme(name, [a, b, *more])
        if not more and found.type.is_int and (own := derived(c, found, name, a, b)):
            sign = 1 if name == "max" else -1
            c.state.know(*((own - each.sum) * sign for each in (a, b) if each.sum))
        return found

    return pick


rules(
    {
        "abs(x: number)": absolute,
        "abs(x: object)": by_method("__abs__"),
        "int() -> int": "0",
        "int|math.trunc(x: known_number)": to_int,
        "int(x: ascii, base: int = None) -> int": "parse_int(x, base)",
        "int(x: text, base: int = None) -> int": "parse_int(plain_digits(x), base)",
        "int(x, base: int) -> int": "parse_int(plain_digits(x), base)",
        "int(x)": converted("int"),
        "float()": Python("0.0"),
        "float(x: known_number)": to_float,
        "float(text: text)": parsed_float,
        "float(x)": converted("float"),
        "as_text(x: ascii) -> x": "x",
        "as_text(x) -> unicode": "x",
        "round(x: whole)": Python("x"),
        "round(x: number) -> int": "round(x)",
        "round(x: number, ndigits: int) -> kinds(x)": "round_to(x, ndigits)",
        "divmod(a: number, b: number)": Python("(a // b, a % b)"),
        "pow(base: number, exp: number)": Python("base ** exp"),
        "pow(base: int, exp: int, mod: int) -> int": "pow_mod(base, exp, mod)",
        "min(a: real, b: real, *more: real)": bounded("min"),
        "max(a: real, b: real, *more: real)": bounded("max"),
        "bin(x: int) -> ascii": 'in_base(x, 2, "0b")',
        "oct(x: int) -> ascii": 'in_base(x, 8, "0o")',
        "hex(x: int) -> ascii": 'in_base(x, 16, "0x")',
        "int.bit_length(x: int) -> natural": "bit_length(x)",
        "int.bit_count(x: int) -> natural": "bit_count(x)",
        "float.is_integer(x: number) -> bool": "x % 1 == 0",
        "math.floor|math.ceil(x: whole)": Python("x"),
        "math.floor(x: positive) -> natural": "math.floor(x)",
        "math.floor(x: number) -> int": "math.floor(x)",
        "math.ceil(x: positive) -> natural": "math.ceil(x)",
        "math.ceil(x: number) -> int": "math.ceil(x)",
        "math.sqrt(x: positive) -> size": "math.sqrt(x)",
        "math.sqrt(x: number) -> size": "sqrt(x)",
        "math.isqrt(n: int) -> natural": "isqrt(n)",
        "math.fabs(x: number)": Python("abs(float(x))"),
        "math.pow(x: number, y: number)": Python("float(x) ** y"),
        "math.exp(x: number) -> size": "math.exp(x)",
        "math.log(x: number) -> float": "log(x)",
        "math.log(x: number, base: number) -> float": "log(x) / nonzero(log(base))",
        "math.log2(x: number) -> float": "log2(x)",
        "math.log10(x: number) -> float": "log10(x)",
        **{f"math.{n}(x: number) -> float": f"math.{n}(x)" for n in ("sin", "cos", "tan", "atan")},
        "math.asin(x: number) -> float": "math.asin(within(x, -1, 1))",
        "math.acos(x: number) -> float": "math.acos(within(x, -1, 1))",
        "math.atan2(y: number, x: number)": Python("arc(float(y), float(x))"),
        "arc(y, x) -> float": "atan2(y, x)",
        "math.degrees(x: number) -> float": "x * (180 / math.pi)",
        "math.radians(x: number) -> float": "x * (math.pi / 180)",
        "math.hypot(*parts: number)": hypot,
        "math.hypot of a list(parts: list) -> size": "hypot(parts)",
        "math.dist(p: iterable, q: iterable)": Python(
            "math.hypot(*[a - b for a, b in zip(p, q, strict=True)])"
        ),
        "math.copysign(x: number, y: number) -> float": "copysign(x, y)",
        "math.fmod(x: number, y: number) -> float": (
            "math.fmod(x + 0.0, within(math.abs(y), 2 ^ -1074))"
        ),
        "math.modf(x: number)": Python("(math.fmod(x, 1), x - math.fmod(x, 1))"),
        "math.isnan(x: number) -> bool": "x ~= x",
        "math.isinf(x: number) -> bool": "math.abs(x) == math.huge",
        "math.isfinite(x: number) -> bool": "math.abs(x) < math.huge",
        "math.isclose(a: number, b: number, *, rel_tol: number = None, abs_tol: number "
        "= None) -> bool": "isclose(a, b, rel_tol, abs_tol)",
        "math.gcd(*values: int)": folded("gcd", 0),
        "math.lcm(*values: int)": folded("lcm", 1),
        "math.gcd of a list(values: list)": Python("functools.reduce(math.gcd, values, 0)"),
        "math.lcm of a list(values: list)": Python("functools.reduce(math.lcm, values, 1)"),
        "math.factorial(n: int) -> natural": "arrangements(n)",
        "math.perm(n: int, k: int = None) -> natural": "arrangements(n, k)",
        "math.comb(n: int, k: int) -> natural": "binomial(n, k)",
        "math.prod(values: iterable, *, start: number = 1)": Python(
            "functools.reduce(lambda a, b: a * b, values, start)"
        ),
        "math.fsum(values: items) -> float": "fsum(values)",
        "statistics.fmean(data: items)": Python("math.fsum(data) / len(data)"),
        "statistics.mean(data: items) -> item(data) | float": "mean(data)",
        "statistics.median(data: iterable)": Python(
            """
            ordered = sorted(data)
            half = len(ordered) // 2
            ordered[half] if len(ordered) % 2 else (ordered[half - 1] + ordered[half]) / 2
            """
        ),
        "random.Random(x: int) -> rng": "new_random(x)",
        "Random.seed(rng: rng, a: int) -> None": "reseed(rng, a)",
        "Random.random(rng: rng) -> size": "random(rng)",
        "Random.getrandbits(rng: rng, k: int) -> natural": "getrandbits(rng, k)",
        "Random.randint(rng: rng, a: positive, b: int) -> natural": "randint(rng, a, b)",
        "Random.randint(rng: rng, a: int, b: int) -> int": "randint(rng, a, b)",
        "Random.randrange(rng: rng, stop: int) -> natural": "random_below(rng, stop)",
        "Random.randrange(rng: rng, start: int, stop: int, step: int = None) -> int": (
            "randrange(rng, start, stop, step)"
        ),
        "Random.uniform(rng: rng, a: number, b: number) -> float": "uniform(rng, a, b)",
        "Random.expovariate(rng: rng, lambd: number)": Python(
            "-math.log(1.0 - rng.random()) / lambd"
        ),
        "Random.choice(rng: rng, seq: items) -> item(seq)": "choice(rng, seq)",
        "Random.choices(rng: rng, population: items, weights: items = None) -> "
        "filled[item(population)]": "choices(rng, population, weights)",
        "Random.choices(rng: rng, population: items, weights: items = None, *, k: int) "
        "-> list[item(population)]": "choices(rng, population, weights, k)",
        "Random.sample(rng: rng, population: items, k: int) -> list[item(population)]": (
            "sample(rng, population, k)"
        ),
        "Random.shuffle(rng: rng, x: changed_list) -> None": "shuffle(rng, x)",
    }
)
