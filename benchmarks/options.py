"""What an option, or one odd cell, costs against the same work without it."""

import random
import statistics
from collections.abc import Callable, Iterator, Sequence
from functools import partial

import twinpath as tp
from measure import Map, Queries, Row, lua_pass, lua_time

ROUTES, BUDGET = 100, 1000
time_of = partial(lua_time, "luajit")


def five_steps_to_a_wall(level: Map) -> tuple[str, Queries, Queries]:
    """The map with lone walls; routes of five steps to those; and the same routes backwards."""
    rng, grid, to_walls = random.Random(0), tp.parse_grid(level.text), []
    for x, y in (scenario.start for scenario in level.scenarios[:400]):
        wall = x + 5 * (way := rng.choice([1, -1])), y
        between = [(x + way * step, y) for step in range(6)]
        if 0 <= wall[0] < grid.width and all(tp.get_cell(grid, c) == "." for c in between):
            tp.set_cell(grid, wall, "#")
            to_walls.append((x, y, *wall))
    to_walls = [route for route in to_walls if tp.get_cell(grid, route[:2]) == "."]
    short = [(x, y, to_x - (to_x - x) // 5, y) for x, y, to_x, _ in to_walls]
    return tp.grid_text(grid), *(Queries(each[10:] * 10, each[:10]) for each in (to_walls, short))


def ratios(level: Map) -> Iterator[tuple[str, float]]:
    routes, last = level.routes(ROUTES), level.text.rindex(".")
    blocked = [{"x": s.start[0] + 1, "y": s.start[1] + 1} for s in level.scenarios[-5:]]
    for moves in ("four", "eight"):
        path = partial(time_of, "path", moves=moves)
        plain = path(routes, text=level.text)
        with_costly = level.text[:last] + "9" + level.text[last + 1 :]
        yield f"{moves}: one costly cell", path(routes, text=with_costly) / plain
        for label, options in [
            ("`size = 2`", {"size": 2}),
            ("`within = 1`", {"within": 1}),
            ("five `blocked` cells", {"blocked": blocked}),
        ]:
            yield f"{moves}: {label}", path(routes, text=level.text, options=options) / plain
        yield f"{moves}: a path job", path(routes, text=level.text, budget=BUDGET) / plain
        text, to_walls, short = five_steps_to_a_wall(level)
        plain = path(short, text=text)
        for label, options in (("`closest`", {"closest": True}), ("`within = 1`", {"within": 1})):
            taken = path(to_walls, text=text, options=options)
            yield f"{moves}: {label} to a wall five steps away", taken / plain
    path = partial(time_of, "path", routes.first(15), text=level.patchy)
    yield "four: a path job on terrain", path(budget=BUDGET) / path()
    heat = partial(time_of, "heat", level.goals(15), text=level.text)
    plain = heat()
    yield "four: a heat map with a generous `max_cost`", heat(options={"max_cost": 10**6}) / plain
    yield "four: a heat map job", heat(budget=BUDGET) / plain


def cliffs(levels: Sequence[Map], note: Callable[[Map], None]) -> list[Row]:
    found: dict[str, list[float]] = {}
    for level in levels:
        note(level)
        for label, ratio in ratios(level):
            found.setdefault(label, []).append(ratio)
    return [[label, statistics.geometric_mean(each), max(each)] for label, each in found.items()]


def smoothing() -> Row:
    def time_for(length: int) -> float:
        routes = [(0, y, length, y) for y in range(100)]
        return time_of("smooth", Queries(routes[5:], routes[:5]), text=text)

    text = tp.grid_text(tp.make_grid(1001, 100))
    return [
        "`smooth_path` on a straight run of 1,000 cells, against 100",
        time_for(1000) / time_for(100),
        "",
    ]


def slices(level: Map, engines: Sequence[str]) -> list[Row]:
    """A job's mean slice and its largest, on the map's two longest routes."""
    ends = [(*s.start, *s.goal) for s in sorted(level.scenarios, key=lambda s: -s.length)]
    rows: list[Row] = []
    for label, text, is_path in [
        ("a path on even ground", level.text, True),
        ("a path on terrain", level.patchy, True),
        ("a heat map", level.text, False),
    ]:
        run = partial(lua_pass, name="slices", queries=Queries(ends[:1], ends[1:2]), text=text)
        times = (run(engine, is_path=is_path, budget=BUDGET) for engine in engines)
        rows.append([label, *(time for each in times for time in each)])
    return rows
