"""Random functions over numpy's arrays, with views, broadcasting and overlapping assignments.

`python tests/random_arrays.py SECONDS [FIRST_SEED]` compares them with numpy for as long as that.
"""

import random
import re
import sys
import tempfile
import time
import warnings
from pathlib import Path

import numpy as np

from quick_port import differences, translated
from twinpath.bridge.pool import Pool

HEADING = """import numpy as np
from typing import Annotated
from annotated_types import Interval
"""
DTYPES = ["bool", "uint8", "int8", "int16", "uint16", "int32", "uint32", "float32"]
DTYPES += ["int64", "float64"] * 5
BINARY = ["+", "-", "*"] * 2 + ["/", "//", "%", "&", "|", "^", "<<", ">>", "<", ">=", "==", "!="]
UNARY = ["-{}", "~{}", "abs({})", "{} ** 2", "{}.copy()", "np.round({})", "np.round({}, 1)"]
UNARY += [
    f"np.{name}({{}})"
    for name in ("sign", "floor", "ceil", "trunc", "sqrt", "logical_not", "isnan")
]
PAIRS = ["minimum", "maximum", "logical_and", "logical_or", "logical_xor", "fmod"]
REDUCTIONS = ["sum", "sum", "min", "max", "mean", "any", "all", "argmin", "argmax"]
IN_PLACE = ["=", "=", "=", "+=", "-=", "*=", "/=", "//=", "|="]
SCALARS = ["0", "1", "2", "3", "-1", "7", "100", "1000003", "0.5", "-2.25", "0.1", "True"]
SCALARS += ["k", "k", "(k + 4)"]
REJECTIONS = (ArithmeticError, LookupError, TypeError, ValueError)


def is_translated(value):
    has_axes = isinstance(value, np.generic) or np.ndim(value) in (1, 2, 3)
    return has_axes and value.dtype != "float16" and value.size < 400


class Maker:
    """It runs each line as it writes it, and keeps only those that numpy accepts."""

    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.values = {"np": np, "k": self.rng.randint(-3, 3)}
        self.lines = []
        self.sides = [self.rng.randint(1, 5) for _ in range(3)]

    @property
    def names(self):
        return [name for name in self.values if name[0] == "v"]

    def value(self, source):
        return eval(source, dict(self.values))

    def pick(self, *options):
        return self.rng.choice(options)

    def literal(self):
        rng, dtype = self.rng, self.rng.choice(DTYPES)
        shape = [
            1 if rng.random() < 0.1 else side for side in self.sides[-self.pick(1, 2, 2, 2, 3) :]
        ]
        low, high = (-9, 9) if rng.random() < 0.7 else (-(10**9), 10**9)
        items = np.array([rng.randint(low, high) for _ in range(np.prod(shape))]).reshape(shape)
        items = items / 10 if "float" in dtype else items % 2 if dtype == "bool" else items
        return f"np.array({items.astype(dtype).tolist()}, '{dtype}')"

    def cut(self):
        start, stop = (self.pick("", "", "", 0, 1, 2, -1, -2, "k") for _ in range(2))
        return f"{start}:{stop}" + self.pick("", "", "", "", ":-1", ":2", ":-2")

    def key(self, array, has_arrays=True):
        if has_arrays and self.rng.random() < 0.12:
            return f"{array} {self.pick('>', '<=', '!=')} {self.pick(0, 1, 'k')}"
        parts = []
        if not self.value(array).ndim:
            raise IndexError
        for side in self.value(array).shape[: self.pick(1, 2, 3, 3)]:
            index = self.rng.randrange(-side, side) if side else 0
            options = [self.cut()] * 6 + [":", index, index, "k", f"None, {self.cut()}"]
            if has_arrays:
                options += [[index, 0], f"np.arange({side}) % 2 == 0", [[0], [index]]]
            parts.append(str(self.rng.choice(options)))
        return self.pick("{}", "{}", "{}", "{}", "{}", "{}, None", "..., {}").format(
            ", ".join(parts)
        )

    def view(self, array):
        return self.pick(
            *[f"{array}[{self.key(array, has_arrays=False)}]"] * 6,
            f"{array}.T",
            f"np.flip({array}, {self.pick(0, -1, None)})",
            f"{array}.transpose(1, 2, 0)",
            f"np.rot90({array}, {self.pick(1, 2, 'k')})",
        )

    def arranged(self, a, b):
        axis = self.pick(0, 1, -1, 2)
        mode = self.pick("constant_values=1", "'edge'", "'wrap'", "'reflect'", "'symmetric'")
        return self.pick(
            f"np.roll({a}, {self.pick(1, -2, 'k')}, {axis})",
            f"np.roll({a}, (1, k), (0, 1))",
            f"np.roll({a}, k)",
            f"np.pad({a}, {self.pick(1, (0, 2), ((1, 0), (2, 1)))}, {mode})",
            f"{a}.copy().reshape({self.pick(-1, (-1, 1), (2, -1), (1, -1, 2))})",
            f"{a}.flatten()",
            f"np.concatenate(({a}, {b}), {axis})",
            f"np.stack([{a}, {b}], {axis})",
            f"np.{self.pick('vstack', 'hstack', 'column_stack')}([{a}, {b}])",
            f"np.argwhere({a} > 0)",
            f"np.nonzero({a})[{self.pick(0, -1)}]",
            f"np.{self.pick('zeros', 'ones')}_like({a})",
            f"np.{self.pick('cumsum', 'sort', 'diff')}({a}, axis={axis})",
            f"np.repeat({a}, 2, {axis})",
        )

    def candidate(self, depth):
        a, b = self.expression(depth - 1), self.expression(depth - 1)
        other = self.pick(b, b, self.rng.choice(SCALARS))
        sign, dtype = self.rng.choice(BINARY), self.rng.choice(DTYPES)
        along = self.pick("", "axis=0", "axis=-1", "axis=1", "axis=1, keepdims=True")
        along = along if self.value(a).ndim else ""
        is_undefined = self.value(a).dtype.kind == "f" and "int" in dtype
        safe = f"np.where(abs({a}) < 100, abs({a}), 0)" if is_undefined else a
        return self.pick(
            *[f"({a} {sign} {other})"] * 6,
            f"({other} {sign} {a})",
            *[f"({self.rng.choice(UNARY).format(a)})"] * 2,
            f"np.{self.rng.choice(PAIRS)}({a}, {other})",
            f"np.where({a} > 1, {other}, {self.pick(a, 0, 2.5)})",
            f"np.clip({a}, {self.pick(0, -2, 'k')}, {self.pick(3, 300, 2.5)})",
            f"{safe}.astype('{dtype}')",
            *[f"{a}.{self.rng.choice(REDUCTIONS)}({along})"] * 2,
            *[self.view(a)] * 3,
            *[f"{a}[{self.key(a)}]"] * 2,
            *[self.arranged(a, b)] * 3,
        )

    def expression(self, depth):
        for _ in range(20 if depth and self.rng.random() < 0.85 else 0):
            try:
                source = self.candidate(depth)
                found = self.value(source)
            except REJECTIONS:
                continue
            if is_translated(found):
                return source
        return self.rng.choice(self.names)

    def statement(self):
        """Its target, its sign and its value."""
        name, new = self.rng.choice(self.names), f"v{len(self.names)}"
        if not self.value(name).ndim:
            return new, "=", self.expression(2)
        overlapping = self.view(name)
        value = self.pick(self.expression(2), overlapping, overlapping, self.rng.choice(SCALARS))
        return self.pick(
            *[(new, "=", self.expression(2))] * 3,
            *[(new, "=", overlapping)] * 2,
            *[(f"{name}[{self.key(name)}]", self.rng.choice(IN_PLACE), value)] * 4,
            (name, self.rng.choice(IN_PLACE[3:]), value),
            (name, "=", f"{name} {self.pick('+', '*', '-')} {value}"),
            (name, "=", overlapping),
        )

    def is_defined(self, target, sign, value):
        """numpy does not say what a float outside an integer type becomes."""
        given = self.value(value)
        if "[" not in target:
            return is_translated(given) or sign != "="
        into, given = self.value(target), np.asarray(given)
        is_cast = into.dtype.kind in "iu" and (given.dtype.kind == "f" or sign == "/=")
        return is_translated(into) and given.ndim <= into.ndim and not is_cast

    def add(self, target, sign, value):
        if sign == "=" and re.search("[<>=]", target) and re.search(r"\bv\d", value):
            value = f"np.array({value})"  # through a mask, numpy would read what it has just set
        line = f"{target} {sign} {value}"
        copies = {name: self.values[name].copy() for name in self.names}
        try:
            if not self.is_defined(target, sign, value):
                return
            exec(line, self.values | copies)
        except REJECTIONS:
            return
        exec(line, self.values)
        self.lines.append(line)

    def function(self, name):
        for count in range(3):
            self.add(f"v{count}", "=", self.literal())
        while len(self.lines) < 8:
            self.add(*self.statement())
        results = []
        for each in self.names:
            if len(results) < 3 or self.rng.random() < 0.7:
                is_wide = self.values[each].dtype in ("int64", "uint64")
                results.append(f"({each} % 99991).tolist()" if is_wide else f"{each}.tolist()")
        body = "".join(f"    {line}\n" for line in [*self.lines, f"return [{', '.join(results)}]"])
        return f"\n\ndef {name}(k: Annotated[int, Interval(ge=-3, le=3)]):\n{body}"


def program(seeds):
    with warnings.catch_warnings(action="ignore"):
        return HEADING + "".join(Maker(seed).function(f"case_{seed}") for seed in seeds)


def compare(pool, folder, seeds, engines):
    """What was refused, and the first difference of each function that was not."""
    path = Path(folder, f"arrays_{seeds[0]}.py")
    path.write_text(program(seeds))
    module, made = translated(path)
    with warnings.catch_warnings(action="ignore"):
        found = differences(pool, module, made, engines=engines, cases=6)
    unsure = {each.owner for each in made.inexact}
    return made.refusals, {name: problem for name, problem in found.items() if name not in unsure}


if __name__ == "__main__":
    end, first = time.monotonic() + float(sys.argv[1]), int((sys.argv[2:] or ["0"])[0])
    with Pool() as pool, tempfile.TemporaryDirectory() as folder:
        seed = first
        while time.monotonic() < end:
            refusals, found = compare(pool, folder, [seed], ("lua51", "lua54", "luajit"))
            for problem in [*refusals, *found.values()]:
                print(seed, problem)
            seed += 1
    print(f"{seed - first} functions")
