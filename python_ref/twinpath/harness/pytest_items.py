"""A pair as pytest tests: one for each engine."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from twinpath.bridge.engines import installed
from twinpath.bridge.pool import Pool
from twinpath.errors import InputError, printable
from twinpath.harness.declare import DECLARED
from twinpath.harness.pair import Pair
from twinpath.harness.report import text
from twinpath.harness.run import check_pair


class PairItem(pytest.Item):
    def __init__(self, *, pair: Pair, engine: str, **node: Any) -> None:
        super().__init__(**node)
        self.pair, self.engine = pair, engine
        if not installed(engine):
            self.add_marker(pytest.mark.skip(reason=f"this build of lupa has no {engine}"))

    def runtest(self) -> None:
        try:
            with Pool() as pool:
                result = check_pair(self.pair, pool, [self.engine])
            problems = [text.describe(result, failure) for failure in result.failures]
        except InputError as error:
            problems = [printable(str(error))]
        if problems:
            note = self.pair.port.platform.note
            pytest.fail("\n\n".join([*problems, *([note] if note else [])]), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name


def items(collector: pytest.Collector, name: str, found: Any) -> Iterator[pytest.Item]:
    """The tests for one of a module's globals: a pair, or its list of those with no name."""
    named = [(name, found)] if isinstance(found, Pair) else []
    if name == DECLARED and isinstance(collector, pytest.Module):
        bound = set(map(id, vars(collector.obj).values()))
        named = [(f"{p.name}-{n}", p) for n, p in enumerate(found, 1) if id(p) not in bound]
    for label, pair in named:
        for engine in pair.port.platform.engines:
            yield PairItem.from_parent(
                collector, name=f"{label}[{engine}]", pair=pair, engine=engine
            )
