"""Inputs that Hypothesis draws from type hints, and shrinks."""

from collections.abc import Callable, Mapping
from inspect import Parameter
from typing import Any

import hypothesis
from hypothesis import strategies as st

from twinpath.errors import InputError
from twinpath.harness.check.python_side import error_text
from twinpath.harness.inputs.strategies import LONGEST, Palette, Strategy, Unsupported, from_hint
from twinpath.harness.pair import CASES, Input, Pair
from twinpath.harness.subject import sources
from twinpath.harness.subject.signature import Signature, location

LONGEST_SEQUENCE = 40
FARTHEST_THRESHOLD = 100_000
"""A product of three such numbers is still exact on every engine."""


class Fails(Exception):
    pass


def palettes(pair: Pair) -> list[tuple[Palette, float]]:
    """Each round's palette and share of the cases. Wide ranges alone seldom tie or hit an edge."""
    named = sources.numbers(pair)
    edges = [0, 1, -1, *named, *(n + 1 for n in named), *(n - 1 for n in named)]
    own = [n for n in sources.numbers(pair, in_lua=False) if abs(n) <= FARTHEST_THRESHOLD]
    ends = (min([0, *own]) - 1, max([0, *own]) + 1)
    lengths = sorted({int(n) + more for n in own if LONGEST <= n <= 64 for more in (0, 1)})[:6]
    words = sources.words(pair)
    return [
        (Palette(reach=3, parts=2, letters="ab"), 0.2),
        (Palette(reach=12, parts=4, words=("-1", "1.5", " 1", "1e2", "0x1")), 0.25),
        (Palette(), 0.25),
        (Palette(numbers=edges, words=words, ends=ends, lengths=lengths), 0.2),
        (Palette(numbers=(1, 11), letters="1"), 0.1),  # 1 .. 11 is 11 .. 1
    ]


class Drawn:
    def __init__(self, pair: Pair, own: Mapping[str, Any]) -> None:
        self.pair, self.own = pair, own
        signatures = [pair.signature, *pair.methods.values()]
        for name in own:
            if not any(p.name == name for s in signatures for p in s.parameters):
                raise InputError(f"{location(pair.python)}: {pair.name} has no parameter {name}")
        self.rounds = [(self.inputs(palette), share) for palette, share in palettes(pair)]

    def argument(self, signature: Signature, parameter: Parameter, palette: Palette) -> Strategy:
        name = parameter.name
        if name in self.own:
            return self.own[name]  # type: ignore[no-any-return]
        try:
            if parameter.kind in (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD):
                raise Unsupported("* and ** parameters are not supported; pair a plain wrapper")
            if name in signature.hints:
                return from_hint(signature.hints[name], palette)
            if type(parameter.default) in (bool, int, float, str):
                return from_hint(type(parameter.default), palette)
            raise Unsupported(
                f"it has no type hint. Add one, as in: def {signature.name}({name}: int), "
                f"{name}: list[str], or {name}: Annotated[int, Interval(ge=0, le=9)]"
            )
        except Unsupported as error:
            where = location(signature.function)
            raise InputError(
                f"{where}: no inputs for {name} in {signature.name}: {error}"
            ) from error

    def arguments(self, signature: Signature, palette: Palette) -> Strategy:
        """An argument with a default is sometimes left out, so that defaults are compared too."""
        drawn = {p.name: self.argument(signature, p, palette) for p in signature.parameters}
        optional = [p.name for p in signature.parameters if p.default is not Parameter.empty]
        sometimes = {name: drawn.pop(name) for name in optional}
        return st.fixed_dictionaries(drawn, optional=sometimes)

    def inputs(self, palette: Palette) -> Strategy:
        first = self.arguments(self.pair.signature, palette)
        if not self.pair.is_class:
            return first
        if not self.pair.methods:
            raise InputError(f"{location(self.pair.python)}: {self.pair.name} has no public method")
        call = st.one_of(
            [
                st.tuples(st.just(name), self.arguments(method, palette))
                for name, method in self.pair.methods.items()
            ]
        )
        # Hypothesis favours short lists, and a heap's faults need several entries to show.
        burst = st.lists(call, min_size=1, max_size=LONGEST_SEQUENCE // 4)
        calls = st.lists(burst, min_size=1, max_size=4).map(lambda b: [c for run in b for c in run])
        return st.fixed_dictionaries({"new": first, "calls": calls})

    def search(self, fails: Callable[[Input], bool], seed: int, cases: int | None) -> None:
        for number, (strategy, share) in enumerate(self.rounds):
            count = max(1, round((cases or CASES) * share))
            if self.round(strategy, fails, seed * len(self.rounds) + number, count):
                return

    def round(
        self, strategy: Strategy, fails: Callable[[Input], bool], seed: int, cases: int
    ) -> bool:
        stopped: list[Exception] = []

        @hypothesis.seed(seed)
        @hypothesis.settings(
            max_examples=cases,
            database=None,
            deadline=None,
            derandomize=False,
            phases=[hypothesis.Phase.generate, hypothesis.Phase.shrink],
            report_multiple_bugs=False,
            suppress_health_check=list(hypothesis.HealthCheck),
            verbosity=hypothesis.Verbosity.quiet,
        )
        @hypothesis.given(strategy)
        def offer(given: Input) -> None:
            try:
                failed = not stopped and fails(given)
            except Exception as error:  # not for Hypothesis to shrink
                stopped.append(error)
                return
            if failed:
                raise Fails

        try:
            offer()
        except (Fails, hypothesis.errors.Flaky):
            return True
        except hypothesis.errors.Unsatisfiable:
            pass  # another palette may suit the bounds; a pair that compares nothing fails
        except Exception as error:  # from a strategy, or from a class that one builds
            where = f"{location(self.pair.python)}: no inputs for {self.pair.name}"
            raise InputError(f"{where}: {error_text(error)}") from error
        if stopped:
            raise stopped[0]
        return False
