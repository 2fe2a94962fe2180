"""The probes of one loaded copy of a port, and what they saw."""

from dataclasses import replace
from typing import Any

from twinpath.bridge import syntax
from twinpath.bridge.helper_lines import without_helpers
from twinpath.bridge.instrument import instrumented
from twinpath.bridge.messages import Chunk
from twinpath.bridge.trace import Branch, Chart, LuaPattern, Near, SiteId, Trace, first_site
from twinpath.bridge.values import key_order

WAYS = 8


def rows(flat: list[Any], width: int) -> Any:
    return zip(*[iter(flat)] * width, strict=True)


class Tracer:
    def __init__(self) -> None:
        self.chart = Chart()
        self.ids: list[int] = []
        """By the number that a site has in this copy."""
        self.branches: list[Branch] = []

    def prepare(self, chunk: Chunk) -> tuple[list[str | float], bytes | None]:
        """A file's constants, and its text with probes unless the parser cannot follow it."""
        constants = syntax.constants(without_helpers(chunk.source))
        self.chart.constants += constants
        made = instrumented(chunk.source, chunk.name, len(self.ids))
        for site_id, site in enumerate(made.sites if made else [], first_site(chunk.name)):
            self.chart.sites[site_id] = site
            self.ids.append(site_id)
            self.branches += [(site_id, way) for way in range(WAYS)]
        return [*filter(fits_lua, constants)], made.source if made else None

    def give_up(self, file: str) -> None:
        """The file runs with no probes: the parser or one of the engine's limits forbids them."""
        self.chart.untraced.append(file)
        self.chart.sites = {
            key: site for key, site in self.chart.sites.items() if site.file != file
        }

    def loaded(self, constants: list[Any], seen: list[Any]) -> None:
        self.chart.constants += sorted(set(constants), key=key_order)
        self.chart = replace(self.chart, loading=self.trace(seen).taken)

    def site_id(self, site: int | str) -> SiteId:
        return site if isinstance(site, str) else self.ids[site]

    def trace(self, seen: list[Any]) -> Trace:
        """From the flat lists that probe.lua gives."""
        steps, codes, named, near, choices = seen
        branches = map(self.branches.__getitem__, codes[::2])
        trace = Trace(steps, dict(zip(branches, codes[1::2], strict=True)))
        for site, way, is_key, step in rows(named, 4):
            trace.taken[self.site_id(site), (way,) if is_key else way] = step
        for site, value, wanted, step in rows(near, 4):
            pattern = LuaPattern(wanted) if isinstance(site, str) else wanted
            trace.near[self.site_id(site)] = Near(value, pattern, step)
        for site, key in sorted(rows(choices, 2), key=lambda row: key_order(row[1])):
            trace.choices.setdefault(self.ids[site], []).append(key)
        return trace


def fits_lua(constant: str | float) -> bool:
    return not isinstance(constant, int) or constant <= 2**53
