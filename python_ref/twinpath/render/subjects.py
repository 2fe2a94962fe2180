"""Running an algorithm to make its panel."""

from dataclasses import asdict, dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Any

from twinpath.reference.arguments import Place
from twinpath.reference.heat.crowd import step_crowd
from twinpath.reference.heat.descent import follow, heat_at, next_step
from twinpath.reference.heat.heat import flee_map, heat_map
from twinpath.reference.paths import classic
from twinpath.reference.paths.path import HEURISTICS, find_path
from twinpath.reference.paths.route import Path
from twinpath.reference.paths.smooth import smooth_path
from twinpath.reference.sight.sight import sight_blocker
from twinpath.reference.sight.view import field_of_view
from twinpath.reference.world.cells import index_of
from twinpath.reference.world.editing import get_link
from twinpath.reference.world.grid import Grid
from twinpath.reference.world.ground import costs_for, walker_of
from twinpath.reference.world.topology import TOPOLOGIES
from twinpath.render.board import Board, layer_of
from twinpath.render.ends import Walker, crowd_round, heats_of
from twinpath.render.panel import Panel, Sight
from twinpath.render.sight_lines import deciding_line

CLASSIC = {
    "greedy": classic.greedy_path,
    "climb": classic.climb_path,
    "entrance": classic.entrance_path,
}
METHODS = ("best", *HEURISTICS, "closest", "smooth", *CLASSIC)


def counted(count: int, thing: str) -> str:
    return f"{count} {thing}" if count == 1 else f"{count} {thing}s"


def outcome(path: Path) -> str:
    return f"{path.status}, cost {path.cost}" if path.cells else path.status


def path_title(options: dict[str, Any]) -> str:
    # The picture itself shows these two, which could be of any length.
    named = [f"{k}={v}" for k, v in options.items() if k not in ("costs", "blocked")]
    return ", ".join(["find_path", *named])


def parted_line(grid: Grid, cells: list[Place], blocker: Place | None) -> Sight:
    """A blocker is on the line, or else beside the diagonal step that it stops."""
    indices = [index_of(grid, cell) for cell in cells]
    seen = len(indices)
    if blocker:
        stop, sides = index_of(grid, blocker), TOPOLOGIES[grid.moves].sides
        cracks = (at for at, step in enumerate(pairwise(indices), 1) if stop in sides(grid, *step))
        seen = indices.index(stop) if stop in indices else next(cracks)
    return Sight(cells[:seen], cells[seen:])


@dataclass
class Subject:
    grid: Grid
    start: Place
    goal: Place
    walker: Walker
    within: int

    @cached_property
    def board(self) -> Board:
        return Board.of(self.grid, self.walker.get("costs", {}))

    @property
    def options(self) -> dict[str, Any]:
        return self.walker | ({"within": self.within} if self.within else {})

    def panel(self, title: str, caption: str, data: dict[str, Any]) -> Panel:
        return Panel(title, caption, self.board, data, {self.goal: "G", self.start: "S"})

    def walked(self, made: Panel, cells: list[Place]) -> Panel:
        """With the route, the links that it takes, and the cells that it had to avoid."""
        hops = [step for step in pairwise(cells) if get_link(self.grid, *step)]
        letters = dict.fromkeys(self.walker.get("blocked", ()), "B") | made.letters
        return replace(
            made, route=cells, hops=hops, letters=letters, data=made.data | {"links": hops}
        )

    def why_no_heat(self, has_any: bool) -> str:
        costs = costs_for(self.grid, walker_of(self.grid, **self.walker))
        if not costs[index_of(self.grid, self.start)]:
            return "start_blocked"
        return "unreachable" if has_any else "goal_blocked"

    def heat(self, fleeing: bool) -> Panel:
        heat = (flee_map if fleeing else heat_map)(self.grid, [self.goal], **self.options)
        heats, cost, cells = heats_of(heat), heat_at(heat, self.start), follow(heat, self.start)
        status = caption = "found" if cells else self.why_no_heat(bool(heats))
        if cells:
            caption = (
                f"runs {counted(len(cells) - 1, 'step')}" if fleeing else f"found, cost {cost}"
            )
        data = {
            "kind": "flee" if fleeing else "heat",
            "status": status,
            "cost": cost,
            "cells": cells,
            "heat": heat.values.tolist(),
        }
        made = self.panel("flee_map" if fleeing else "heat_map", caption, data)
        made.letters[self.goal] = "T" if fleeing else "G"
        return replace(self.walked(made, cells), heat=heats)

    def away(self) -> Panel:
        """A runner that only ever steps to the hottest neighbour."""
        heat = heat_map(self.grid, [self.goal], **self.options)
        heats = heats_of(heat)
        cells = [self.start] if self.start in heats else []
        while cells and (step := next_step(heat, cells[-1], away=True)):
            cells.append(step)
        status = "stuck" if cells else self.why_no_heat(bool(heats))
        caption = f"stuck after {counted(len(cells) - 1, 'step')}" if cells else status
        data = {"kind": "away", "status": status, "cells": cells, "heat": heat.values.tolist()}
        made = self.panel("heat_map, next_step with away", caption, data)
        made.letters[self.goal] = "T"
        return replace(self.walked(made, cells), heat=heats)

    def path_options(self, method: str) -> dict[str, Any]:
        options: dict[str, Any] = {"heuristic": method} if method in HEURISTICS else {}
        return options | self.options | ({"closest": True} if method == "closest" else {})

    def path(self, method: str) -> Panel:
        options = self.path_options(method)
        if method in CLASSIC:
            title = f"classic.{method}_path"
            path = CLASSIC[method](self.grid, self.start, self.goal)
        else:
            title = path_title(options)
            path = find_path(self.grid, self.start, self.goal, **options)
        data = {"kind": "path", "method": method, **asdict(path)}
        if method == "smooth":
            title = "smooth_path"
            data["waypoints"] = smooth_path(self.grid, path.cells, **self.walker)
        made = self.walked(self.panel(title, outcome(path), data), path.cells)
        if data.get("waypoints"):
            made.caption += f", {len(data['waypoints'])} waypoints"
        made.letters = dict.fromkeys(data.get("entrances", []), "E") | made.letters
        return replace(
            made, route=data.get("waypoints", path.cells), is_smoothed=method == "smooth"
        )

    def sight(self, mode: str) -> Panel:
        blocker = sight_blocker(self.grid, self.start, self.goal, mode=mode)
        status = "hidden" if blocker else "seen"
        if layer_of(self.start) == layer_of(self.goal):
            cells = deciding_line(self.grid, self.start, self.goal, mode)
            caption = f"{status} by {blocker}" if blocker else status
        else:
            cells, caption = [], f"{status}: sight stays within a layer"
        data = {"kind": "sight", "mode": mode, "status": status, "blocker": blocker, "cells": cells}
        made = self.panel(f"line_of_sight, {mode}", caption, data)
        made.letters = ({blocker: "X"} if blocker else {}) | made.letters
        made.sight = parted_line(self.grid, cells, blocker) if cells else None
        return made

    def crowd(self, ticks: int) -> Panel:
        heat = heat_map(self.grid, [self.goal], **self.options)
        cells = crowd_round(self.grid, self.start, self.walker)
        for _ in range(ticks):
            cells = step_crowd(heat, cells)
        data = {"kind": "crowd", "ticks": ticks, "cells": cells}
        made = self.panel("step_crowd", f"{len(cells)} walkers after {ticks} ticks", data)
        letters = dict.fromkeys(self.walker.get("blocked", ()), "B") | dict.fromkeys(cells, "N")
        return replace(made, letters=letters | {self.goal: "G"})

    def view(self, radius: float) -> Panel:
        cells = field_of_view(self.grid, self.start, radius)
        data = {"kind": "view", "radius": radius, "cells": cells}
        made = self.panel(f"field_of_view, radius {radius:g}", f"{len(cells)} cells", data)
        return replace(made, letters={self.start: "S"}, seen=set(cells))
