"""The code on either side that no input ran, and the tests that only ever went one way."""

import itertools
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from twinpath.bridge.trace import FALSE, TRUE, Branch, Site, SiteId, Watch
from twinpath.harness.check.scout import traced_on
from twinpath.harness.results import Result

MOST_SHOWN, LONGEST_TEST = 15, 70


@dataclass(frozen=True, order=True)
class OneWay:
    file: str
    line: int
    test: str
    never: bool


def spans(numbers: Sequence[int]) -> str:
    runs = itertools.groupby(enumerate(numbers), lambda item: item[1] - item[0])
    groups = [[number for _, number in run] for _, run in runs]
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in groups)


class Coverage:
    def __init__(self, results: Sequence[Result]) -> None:
        sites: dict[SiteId, Site] = {}
        taken: set[Branch | None] = set()
        self.engines = [engine for result in results[:1] for engine in result.findings.tried]
        self.untraced: set[str] = set()
        for findings in (result.findings for result in results):
            taken.update(*findings.takers.values())
            for chart in findings.charts:
                sites |= chart.sites
                taken.update(chart.loading)
                self.untraced.update(chart.untraced)
        self.one_way = sorted(
            OneWay(site.file, site.lines[0], site.text, (key, FALSE) in taken)
            for key, site in sites.items()
            if site.watch is Watch.TEST and ((key, TRUE) in taken) != ((key, FALSE) in taken)
        )
        # A line that was run in part is better named by its test.
        partly = {(test.file, test.line) for test in self.one_way}
        missed: dict[str, set[int]] = defaultdict(set)
        for key, site in sites.items():
            if site.watch is Watch.STATEMENTS and (key, TRUE) not in taken:
                missed[site.file].update(n for n in site.lines if (site.file, n) not in partly)
        self.unreached = {file: sorted(missed[file]) for file in sorted(missed) if missed[file]}

    def lines(self) -> list[str]:
        found = [f"The branches of {file} could not be traced." for file in sorted(self.untraced)]
        for file, lines in self.unreached.items():
            found.append(
                f"No input reached {file} {'lines' if lines[1:] else 'line'} {spans(lines)}."
            )
        for each in self.one_way[:MOST_SHOWN]:
            test = each.test if len(each.test) <= LONGEST_TEST else each.test[:LONGEST_TEST] + "…"
            found.append(
                f"No input made {each.file}:{each.line} `{test}` {str(each.never).lower()}."
            )
        if more := len(self.one_way[MOST_SHOWN:]):
            found.append(f"{more} more tests went only one way; --json lists them.")
        named = {*self.unreached, *(each.file for each in self.one_way)}
        if len(self.engines) > 2 and any(not file.endswith(".py") for file in named):
            found.append(
                f"The Lua's branches were traced on {' and '.join(traced_on(self.engines))}."
            )
        return found
