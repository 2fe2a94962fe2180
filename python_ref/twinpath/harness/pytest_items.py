"""A pair as pytest tests: one for each engine."""

import inspect
from collections.abc import Iterator
from pathlib import Path
from types import GeneratorType
from typing import Any

import pytest

from twinpath.bridge.engines import ENGINES, choose
from twinpath.bridge.pool import Pool
from twinpath.errors import InputError, printable
from twinpath.harness import declare
from twinpath.harness.pair import Pair
from twinpath.harness.probes.reach import Reach, nested_code
from twinpath.harness.report import text, tried
from twinpath.harness.report.caveats import caveats
from twinpath.harness.report.coverage import Coverage
from twinpath.harness.run import keep_failures
from twinpath.harness.terms import checked


class PairItem(pytest.Item):
    def __init__(self, *, pair: Pair, engine: str, **node: Any) -> None:
        super().__init__(**node)
        self.pair, self.engine = pair, engine
        others = pair.port.platform.engines
        if (absence := ENGINES[engine].absence()) and not all(ENGINES[e].absence() for e in others):
            self.add_marker(pytest.mark.skip(reason=absence))

    def runtest(self) -> None:
        problems: list[str] = []
        notes: list[str] = []
        try:
            choose([self.engine])
            with Pool() as pool:
                result = checked(self.pair, pool, [self.engine])
            problems += [text.describe(result, failure) for failure in result.failures]
            notes = caveats([result])
            account = tried.lines(result) + ([] if problems else Coverage([result]).lines()) + notes
            self.add_report_section("call", "twinpath", printable("\n".join(account)))
            keep_failures(result)
        except InputError as error:
            problems.append(printable(str(error)))
        if problems:
            pytest.fail("\n\n".join([*problems, *notes]), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name


def makes_pairs(generator: "GeneratorType[Any]") -> bool:
    """Whether its code can call `pair`. Any other generator is a test's own, to be left alone."""
    scope = generator.gi_frame.f_globals if generator.gi_frame else {}
    names = [name for code in nested_code(generator.gi_code) for name in code.co_names]
    return id(declare.pair) in Reach(None, map(scope.get, names), names).seen


def unnamed_pairs(module: Any) -> list[Pair]:
    """The module's pairs that pytest does not meet as one of its globals or a test class's."""
    members = list(vars(module).values())
    found = list(vars(module).get(declare.DECLARED, []))
    for member in members:
        if isinstance(member, GeneratorType) and makes_pairs(member):
            found += [each for each in member if isinstance(each, Pair)]
        elif type(member) in (list, tuple, dict):  # perhaps imported from another module
            listed = member.values() if isinstance(member, dict) else member
            found += [each for each in listed if type(each) is Pair]
    classes = [m for m in members if inspect.isclass(m) and m.__name__.startswith("Test")]
    named = {id(each) for each in members + [m for c in classes for m in vars(c).values()]}
    return list({id(each): each for each in found if id(each) not in named}.values())


def items(collector: Any) -> Iterator[pytest.Item]:
    """The tests of a module or a test class."""
    is_module = type(collector) is pytest.Module
    owner = collector.obj if is_module or isinstance(collector, pytest.Class) else object
    members = vars(owner) if is_module else dict(inspect.getmembers_static(owner))
    named = [(name, found) for name, found in members.items() if type(found) is Pair]
    if is_module:
        named += [(f"{p.name}-{n}", p) for n, p in enumerate(unnamed_pairs(owner), 1)]
    for label, pair in named:
        for engine in pair.port.platform.engines:
            yield PairItem.from_parent(
                collector, name=f"{label}[{engine}]", pair=pair, engine=engine
            )
