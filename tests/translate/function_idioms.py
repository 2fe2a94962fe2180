"""Functions and files as libraries write them."""

import colorsys
import functools
import logging
import math
import random
import sys
import warnings

try:  # noqa: SIM105
    from itertools import izip as zip
except ImportError:
    pass

if sys.version_info[0] >= 3:  # noqa: UP036
    _text_type = str

    def _half(n):
        return n // 2
else:
    _text_type = unicode  # noqa: F821

    def _half(n):
        return n / 2


_LOG = logging.getLogger(__name__)
_MISSING = object()
_RULES = {}


def shims(n: int):
    _LOG.debug("halving %s", n)
    if n == 123456:
        warnings.warn("a round number", stacklevel=1)
    return _half(n), isinstance(_text_type(n), _text_type), list(zip([n], "a", strict=True))


def _rule(name):
    def register(function):
        _RULES[name] = function
        return function

    return register


@_rule("double")
def _double(n):
    return 2 * n


@_rule("less")
def _less(n, by=3):
    return n - by


def _clamped(low, high):
    def decorate(function):
        @functools.wraps(function)
        def wrapper(*args, **kwargs):
            wrapper.calls += 1
            return max(low, min(high, function(*args, **kwargs)))

        wrapper.calls = 0
        return wrapper

    return decorate


@_clamped(0, 100)
def damage(power: int, armour: int = 2) -> int:
    return power - armour


@_clamped(-5, 5)
def _drift(x, *, wind=0):
    return x + wind


def decorated(n: int):
    before = _drift.calls
    found = [rule(n) for rule in _RULES.values()], _drift(n, wind=2), _drift(n)
    return found, _drift.calls - before, damage(armour=1, power=n)


def _place(x, y=1, z=None, *, scale=1):
    return x * scale, y, z


def _pass_on(*args, **kwargs):
    kwargs.setdefault("scale", 2)
    return _place(*args, **kwargs)


def _gather(first, *rest, **options):
    return first, list(rest), list(options.items())


def _relay(*args, **kwargs):
    return _gather(*args, extra=1, **kwargs)


def passing(n: int, items: list[int]):
    try:
        spread = _place(*items)
    except TypeError:
        spread = None
    direct = _pass_on(n), _pass_on(n, None, z=3), _pass_on(x=1, scale=3), _place(n, None)
    return spread, direct, _relay(n, *items, zebra=1, apple=2), _relay(first=n)


def inner_decorator(n: int):
    def twice(function):
        return lambda x: function(function(x))

    @twice
    def step(x):
        return x + n

    return step(1), list(map(functools.partial(_less, by=1), [n]))


def _size(value):
    if isinstance(value, dict):
        return sum(_size(each) for each in value.values())
    if isinstance(value, tuple):
        return -len(value)
    if isinstance(value, list | set):
        return len(value)
    return 1 if value is _MISSING else 0


def mixed(n: int):
    values = [{}, [], {1: [n, n]}, (n, n, n), {n}, "text", n, _MISSING, {"a": {"b": [1]}}]
    lengths = [len(each) for each in values if hasattr(each, "__len__")]
    first = values[2 + n % 2]
    return [_size(each) for each in values], lengths, first[1], 1 in first, callable(first)


def shared_generator(seed: int):
    random.seed(seed)
    state = random.getstate()
    first = random.random()
    random.setstate(state)
    items = list(range(6))
    random.shuffle(items)
    return first, items, random.choice("abc"), random.gauss(0, 1), random.gauss(1, 2)


_DICE = random.Random(5)
_DICE.random()


def distributions(seed: int):
    rng = random.Random(seed)
    return rng.normalvariate(0, 1), rng.triangular(0, 4, 1), rng.lognormvariate(0, 1)


def from_the_c_library(n: int):
    x = (n % 600 - 300) / 10
    found = [math.log1p(abs(x)), math.expm1(x / 9), math.sinh(x / 9), math.cosh(x / 9)]
    return [round(each, 8) for each in [*found, math.tanh(x), math.erf(x), math.erfc(x)]]


def standard_library(n: int):
    return colorsys.hsv_to_rgb(n % 10 / 10, 0.5, 1.0)
