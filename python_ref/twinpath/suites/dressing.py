"""Making a world of a plain map: marks of its own, floors, links and other moves."""

from random import Random

from twinpath.reference.arguments import Place
from twinpath.suites.families import FAMILIES, generate
from twinpath.suites.world import World

# The last three already have a meaning, and most others have one in a Lua pattern.
OWN_MARKS = 'fDw%]^-"\\,.#1'
TAGS = [None, None, "jump", "", "a b\n%41~", "trappé"]


def add_legend(world: World, rng: Random) -> None:
    for mark in rng.sample(OWN_MARKS, rng.randint(1, 3)):
        costs = [1, 2] if mark == "." else [0, 0, 1, 1, 2, 3, 12, 100]
        world.legend[mark] = rng.choice(costs), rng.random() < 0.4
    own, share = list(world.legend), rng.choice([0, 0.05, 0.2])
    for rows in world.floors:
        rows[:] = ["".join(rng.choice(own) if rng.random() < share else m for m in r) for r in rows]


def add_floors(world: World, rng: Random) -> None:
    for _ in range(rng.choice([1, 1, 2])):
        family = rng.choice([name for name in FAMILIES if name != "strip"])
        world.floors.append(generate(family, world.width, world.height, rng).text.split("\n"))


def spot(world: World, rng: Random, z: int | None = None) -> Place:
    """Nearly always a walkable one."""
    z = rng.randrange(len(world.floors)) if z is None else z
    for _ in range(6):
        cell = world.place(rng.randrange(world.width), rng.randrange(world.height), z)
        if world.meaning(cell)[0]:
            break
    return cell


def link(world: World, rng: Random, a: Place, b: Place, cost: int, both_ways: bool) -> None:
    if a != b and " " not in (world.mark(a), world.mark(b)):
        world.links[a, b] = cost, rng.choice(TAGS)
        if both_ways:
            world.links[b, a] = cost, None


def beside(cell: Place, dx: int, dy: int) -> Place:
    return cell[0] + dx, cell[1] + dy, *cell[2:]


def add_stairs(world: World, rng: Random) -> None:
    for z in range(1, len(world.floors)):
        for _ in range(rng.randint(1, 3)):
            foot = spot(world, rng, z - 1)
            top = (foot[0], foot[1], z) if rng.random() < 0.6 else spot(world, rng, z)
            link(world, rng, foot, top, rng.choice([1, 1, 3]), rng.random() < 0.8)


def add_teleporters(world: World, rng: Random) -> None:
    for _ in range(rng.randint(1, 3)):
        cost = rng.choice([1, 1, 2, 4, 9, 10_000])
        link(world, rng, spot(world, rng), spot(world, rng), cost, rng.random() < 0.3)


def add_fences(world: World, rng: Random) -> None:
    """Straight runs of them. One that forbids a single way is a ledge."""
    for _ in range(rng.randint(1, 3)):
        first, both_ways = spot(world, rng), rng.random() < 0.5
        dx, dy = rng.choice([(1, 0), (0, 1), (-1, 0), (0, -1)])
        for along in range(-rng.randint(0, 3), rng.randint(1, 4)):
            cell = beside(first, dy * along, dx * along)
            link(world, rng, cell, beside(cell, dx, dy), 0, both_ways)


def add_hops(world: World, rng: Random) -> None:
    """Short links, which often take the place of a natural step."""
    cell = spot(world, rng)
    for _ in range(min(3 * world.width * world.height, 80) if world.moves == "none" else 6):
        reach = rng.choice([1, 1, 2])
        to = beside(cell, rng.randint(-reach, reach), rng.randint(-reach, reach))
        link(world, rng, cell, to, rng.choice([0, 1, 1, 1, 2, 3, 7]), rng.random() < 0.5)
        cell = to if world.meaning(to)[0] else cell


def dress_flat(world: World, rng: Random) -> None:
    """It stays one layer of squares, with no links."""
    if rng.random() < 0.45:
        add_legend(world, rng)
    if world.has_diagonals and rng.random() < 0.35:
        world.diagonal_cost = rng.choice([70, 70, 71, 105, 139, 140])


def dress(world: World, rng: Random) -> None:
    world.moves = rng.choice([world.moves] * 7 + ["hex"] * 3 + ["none"])
    if world.width * world.height < 250 and rng.random() < 0.3:
        add_floors(world, rng)
    dress_flat(world, rng)
    if rng.random() < 0.9:
        add_links(world, rng)


def add_links(world: World, rng: Random) -> None:
    add_stairs(world, rng)
    for add, share in ((add_teleporters, 0.3), (add_fences, 0.35), (add_hops, 0.2)):
        if rng.random() < share or (add is add_hops and world.moves == "none"):
            add(world, rng)
