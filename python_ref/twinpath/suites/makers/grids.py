"""Inputs for making and editing grids, and for world units."""

from twinpath.harness.subject.subjects import Input
from twinpath.suites.makers.edits import edits_near, link_edits
from twinpath.suites.makers.fields import often_a_field
from twinpath.suites.makers.options import arrival, walker
from twinpath.suites.makers.paths import ends
from twinpath.suites.scenes import Scene
from twinpath.suites.world import Edit

NEAR_MISSES = (-5e-11, -5e-10)
"""In cells: one counts as on an edge, and the other does not."""


def grid_options(scene: Scene) -> Input:
    """A legend's entries are sometimes left to their defaults."""
    options = scene.world.options
    for entry in options.get("legend", {}).values():
        for name in [name for name in entry if scene.chance(0.3)]:
            del entry[name]
    return {} if scene.world.is_plain and scene.chance(0.2) else options


def size(scene: Scene) -> Input:
    floors, options = list(map("\n".join, scene.world.floors)), grid_options(scene)
    options |= scene.some_of(1 if floors[1:] else 0.2, layers=len(floors))
    given = {"width": scene.width, "height": scene.height, "options": options}
    return given | scene.some_of(0.6, floors=floors)


def typed_text(scene: Scene) -> Input:
    """A map as editors and people really save it."""
    pick, world = scene.rng.choice, scene.world
    is_bare = len(world.floors) == 1 and not world.links and scene.chance(0.5)
    lines = scene.rows if is_bare else scene.text.split("\n")
    options = grid_options(scene) if is_bare or scene.chance(0.5) else {}
    if scene.chance(0.3):
        return {"text": "\n".join(lines), "options": options}
    end = pick(["\n", "\n", "\r\n", "\r"])
    lines = [
        pick([line, line.replace(" ", " \t"), line + end]) if " " in line else line
        for line in lines
    ]
    rows = (pick(["", "", "  ", "\t"]) + row + pick(["", "", " ", " \t"]) for row in lines)
    edges = ["", end, f" {end}{end}"]
    text = pick(["", "\ufeff"]) + pick(edges) + end.join(rows) + pick(["", end, f"{end} {end}"])
    return {"text": text, "options": options}


def matrix(scene: Scene) -> Input:
    codes: list[tuple[list[object], list[object]]] = [
        ([0], [1]),
        ([1, 2], [0]),
        ([False], [True]),
        ([0, False, "1"], [1, True, 1.0]),
        ([True, 1, ""], [False, 0]),
        ([".", "grass", 2.5], ["#", "wall", -1]),
    ]
    floors, walls = scene.rng.choice(codes)
    rows = [
        [scene.rng.choice(walls if mark == "#" else floors) for mark in row] for row in scene.rows
    ]
    listed = [wall for wall in walls if scene.chance(0.8)]
    listed += ["unused" if isinstance(rows[0][0], str) else 77] if listed else []
    return {"rows": rows, "options": {"walls": listed, **grid_options(scene)}}


def only_map(scene: Scene) -> Input:
    return scene.on_map()


def any_cell(scene: Scene) -> Input:
    return scene.on_map(cell=scene.anywhere())


def edits_between_searches(scene: Scene) -> Input:
    scene = often_a_field(scene)
    given = ends(scene)
    (ax, ay, *z), (bx, by, *_) = given["start"], given["goal"]
    spots = [given["start"], given["goal"], (ax, by, *z), ((ax + bx) // 2, (ay + by) // 2, *z)]
    edits = edits_near(scene, spots, 3 if scene.width > 50 else 7)
    # Costly ground that comes and goes changes the search method, and back.
    if scene.chance(0.2):
        cell = scene.anywhere()
        edits = [Edit(cell=cell, mark=m) for m in ("2", "9", scene.world.mark(cell))] + edits[:2]
    is_closest = scene.chance(0.3)
    stops = scene.several(
        scene.anywhere if is_closest else scene.cell, 0, 0 if scene.width > 50 else 10
    )
    options = {"closest": is_closest, **arrival(scene), **walker(scene, *spots)}
    return {**given, "edits": edits, "stops": stops, "options": options}


def new_links(scene: Scene) -> Input:
    scene = often_a_field(scene)
    given = ends(scene)
    return {**given, "edits": link_edits(scene, given["start"], 0)}


def lost_links(scene: Scene) -> Input:
    """A link that comes and goes, with an edit between, must leave the grid's caches right."""
    given = ends(scene)
    made = link_edits(scene, given["start"], 0.4)[:2]
    cleared = [Edit(cell=edit["cell"], to=edit["to"], link=None) for edit in made]
    return {**given, "edits": made + edits_near(scene, [given["start"]], 1) + cleared}


def changed_links(scene: Scene) -> Input:
    return scene.on_map(
        edits=link_edits(scene, scene.cell(), 0.3) + link_edits(scene, scene.cell(), 0)
    )


def rectangle(scene: Scene) -> Input:
    rng = scene.rng
    options = scene.some_of(
        0.6,
        cell_size=rng.choice([0.5, 0.1, 25, 32]),
        mark=rng.choice([*".~*5", *scene.world.legend]),
    )
    floors = len(scene.world.floors)
    options |= scene.some_of(1 if floors > 1 else 0.1, z=rng.randint(1, floors))
    options |= scene.some_of(0.3, origin={"x": rng.uniform(-2, 2), "y": rng.randint(-2, 2)})
    unit = options.get("cell_size", 1)

    def length(low: int, high: int) -> float:
        return float(unit * (rng.randint(low, high) + rng.choice([0, 0, 0.5, rng.random()])))

    rect = {"left": length(-2, scene.width), "top": length(-2, scene.height)}
    rect |= {"width": length(0, scene.width), "height": length(0, scene.height)}
    return scene.on_map(rect=rect, options=options)


def world_options(scene: Scene) -> Input:
    rng = scene.rng
    origin = {"x": rng.randint(-500, 500), "y": rng.uniform(-500, 500)}
    options = scene.some_of(0.7, origin=origin, cell_size=rng.choice([0.1, 0.25, 3, 25, 32]))
    return options | scene.some_of(0.5, moves=rng.choice(["hex", "hex", scene.moves]))


def world_position(scene: Scene) -> Input:
    """Often on the very edge of a cell."""
    options, rng = world_options(scene), scene.rng
    corner, unit = options.get("origin", {"x": 0, "y": 0}), options.get("cell_size", 1)
    x, y = (
        corner[axis]
        + unit
        * (rng.randint(-40, 40) + rng.choice([0, 0, *NEAR_MISSES, rng.random(), rng.random()]))
        for axis in "xy"
    )
    return {"x": x, "y": y, "options": options}


def world_cell(scene: Scene) -> Input:
    cell = scene.rng.randint(-40, 40), scene.rng.randint(-40, 40)
    return {"cell": cell, "options": world_options(scene)}
