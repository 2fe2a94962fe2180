"""The probes of one loaded copy of a port, and what they saw."""

from dataclasses import replace
from typing import Any

from twinpath.bridge import syntax
from twinpath.bridge.instrument import PROBE, instrumented
from twinpath.bridge.messages import Chunk
from twinpath.bridge.trace import Branch, Chart, LuaPattern, Near, SiteId, Trace, first_site
from twinpath.bridge.transfer import Transfer
from twinpath.bridge.values import decode, encode, key_order

WAYS = 8


def plain(value: Any) -> Any:
    return decode(value) if isinstance(value, bytes) else value


def rows(flat: Any, width: int) -> Any:
    return zip(*[iter(map(plain, flat.values()))] * width, strict=True)


class Tracer:
    def __init__(self, probe: Any, control: Any, sandbox: Any, transfer: Transfer) -> None:
        self.control, self.sandbox, self.transfer = control, sandbox, transfer
        self.chart = Chart()
        self.ids: list[int] = []
        """By the number that a site has in this copy."""
        self.branches: list[Branch] = []
        self.next_call = control[b"next_call"]
        control[b"watch"](sandbox[b"env"])
        sandbox[b"env"][encode(PROBE)] = sandbox[b"given"][encode(PROBE)] = probe

    def source(self, chunk: Chunk) -> bytes:
        """With probes, unless the parser or one of the engine's limits forbids them."""
        constants = syntax.constants(chunk.source)
        self.chart.constants += constants
        self.control[b"know"](self.transfer.give([c for c in constants if fits_lua(c)]))
        made = instrumented(chunk.source, chunk.name, len(self.ids))
        if made is None or self.sandbox[b"compile"](made.source, b"@")[0] is None:
            self.chart.untraced.append(chunk.name)
            return chunk.source
        for site_id, site in enumerate(made.sites, first_site(chunk.name)):
            self.chart.sites[site_id] = site
            self.ids.append(site_id)
            self.branches += [(site_id, way) for way in range(WAYS)]
        return made.source

    def loaded(self, module: Any) -> None:
        roots = self.transfer.table_from([self.sandbox[b"env"], module])
        found = set(map(plain, self.control[b"tables"](roots, self.sandbox[b"given"]).values()))
        self.chart.constants += sorted(found, key=key_order)
        self.chart = replace(self.chart, loading=self.finish().taken)

    def start(self, steps: float) -> None:
        self.control[b"start"](steps)

    def site_id(self, site: int | str) -> SiteId:
        return site if isinstance(site, str) else self.ids[site]

    def finish(self) -> Trace:
        steps, taken, named, near, choices = self.control[b"finish"]()
        codes = list(taken.values())
        branches = map(self.branches.__getitem__, codes[::2])
        trace = Trace(steps, dict(zip(branches, codes[1::2], strict=True)))
        for site, way, is_key, step in rows(named, 4):
            trace.taken[self.site_id(site), (way,) if is_key else way] = step
        for site, seen, wanted, step in rows(near, 4):
            pattern = LuaPattern(wanted) if isinstance(site, str) else wanted
            trace.near[self.site_id(site)] = Near(seen, pattern, step)
        for site, key in sorted(rows(choices, 2), key=lambda row: key_order(row[1])):
            trace.choices.setdefault(self.ids[site], []).append(key)
        return trace


def fits_lua(constant: str | float) -> bool:
    return not isinstance(constant, int) or constant <= 2**53
