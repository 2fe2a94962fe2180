"""LDtk projects and their separate level files. Only IntGrid layers hold a map."""

from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from twinpath.errors import InputError
from twinpath.maps import choice, fields, json_text, layers
from twinpath.maps.fields import Record
from twinpath.maps.layers import Numbers, within
from twinpath.maps.limits import check_size
from twinpath.maps.options import MapOptions
from twinpath.maps.reading import WALL, Reading
from twinpath.maps.rules import Rules, Thing
from twinpath.maps.values import BLANK, Value, counted, listing, quoted


@dataclass(frozen=True)
class Level:
    name: str
    path: str
    raw: Record


@dataclass(frozen=True)
class Layer:
    name: str
    path: str
    raw: Record
    names: dict[int, list[str]]
    """Each value's identifier, and its group's."""

    def thing(self, value: int) -> Thing:
        names = [self.name, *self.names.get(value, [])] if value else [BLANK]
        return Thing(value, value == 0, frozenset(names))

    def knows(self, word: str) -> bool:
        return word == self.name or any(word in names for names in self.names.values())

    def frame(self) -> tuple[int, ...]:
        size = [fields.whole(self.raw, key, least=1) for key in ("__cWid", "__cHei")]
        rest = ("__gridSize", "__pxTotalOffsetX", "__pxTotalOffsetY")
        return *size, *(fields.whole(self.raw, key, 0) for key in rest)

    def numbers(self) -> Numbers:
        with within(f"layer {quoted(self.name)}"):
            width, height, *_ = self.frame()
            check_size(width, height)
            if "intGridCsv" not in self.raw and "intGrid" in self.raw:
                raise InputError("it is from LDtk 0.7 or earlier; save it again with a later one")
            return layers.numbers_in(self.raw.get("intGridCsv"), width, height)

    def holds(self) -> str:
        counts: Counter[Value] = layers.tally(self.numbers())
        return listing(
            " ".join([str(value), *map(quoted, self.names.get(int(value), []))])
            + f" ({counted(count, 'cell')})"
            for value, count in counts.most_common()
        )


def is_ldtk(root: Record) -> bool:
    level = fields.first_of(fields.first_of(root, "worlds") or root, "levels")
    return "layerInstances" in level | root or "__header__" in root or "jsonVersion" in root


def levels_of(project: Record) -> list[Level]:
    levels = []
    for world in [project, *fields.children(project, "worlds")]:
        prefix = "" if world is project else fields.text(world, "identifier") + "/"
        for raw in fields.children(world, "levels"):
            name = fields.text(raw, "identifier")
            levels.append(Level(name, prefix + name, raw))
    return levels


def project_beside(level_file: Path) -> Record:
    """LDtk keeps the levels of world.ldtk in world/. Only the project has the values' names."""
    folder = level_file.absolute().parent
    for project in (folder.parent / (folder.name + suffix) for suffix in (".ldtk", ".json")):
        if project.is_file():
            with within(f"its project {quoted(project.name)}"):
                return json_text.parse(layers.linked_text(project))
    return {}


def value_names(definition: Record) -> dict[int, list[str]]:
    groups = {
        fields.whole(group, "uid"): fields.text(group, "identifier")
        for group in fields.children(definition, "intGridValuesGroups")
    }
    names = {}
    for number, raw in enumerate(fields.children(definition, "intGridValues"), 1):
        both = fields.text(raw, "identifier"), groups.get(fields.whole(raw, "groupUid", 0))
        names[fields.whole(raw, "value", number)] = [name for name in both if name]
    return names


def int_grids(level: Record, project: Record) -> list[Layer]:
    """From the top, as LDtk lists them."""
    definitions = {
        fields.text(raw, "identifier"): raw
        for raw in fields.children(fields.child(project, "defs"), "layers")
    }
    found, others = [], []
    for raw in fields.children(level, "layerInstances"):
        name, kind = fields.text(raw, "__identifier"), fields.text(raw, "__type")
        if kind == "IntGrid":
            found.append(Layer(name, name, raw, value_names(definitions.get(name, {}))))
        else:
            others.append(f"{quoted(name)} ({quoted(kind)[1:-1]})")
    if not found:
        raise InputError(
            f"it has no IntGrid layer, only {listing(others) or 'nothing'}; paint the walls on one"
        )
    return found


def chosen_layers(grids: list[Layer], options: MapOptions, rules: Rules) -> list[Layer]:
    named = [grid for grid in grids if any(map(grid.knows, rules.words))]
    if options.layers:
        picked = [choice.choose(grids, asked, "layer") for asked in options.layers]
    elif named and not rules.needs_one_layer and all(pick.word for pick in rules.picks):
        picked = named
    else:
        picked = [choice.choose(grids, None, "layer", " (only IntGrid layers are read)")]
    if len({layer.frame() for layer in picked}) > 1:
        names = listing(quoted(layer.name) for layer in picked)
        raise InputError(f"the layers {names} differ in cell size or offset; give one --layer")
    return [grid for grid in grids if any(grid is layer for layer in picked)]


def read_level(level: Record, project: Record, options: MapOptions, rules: Rules) -> Reading:
    chosen = chosen_layers(int_grids(level, project), options, rules)

    def holds() -> str:
        held = "; ".join(f"{layer.holds()} on layer {quoted(layer.name)}" for layer in chosen[:5])
        lack = "" if project else ". The values' names are in the project, which was not read"
        return f"{held}; 0 is an empty cell, and `any` is every other{lack}"

    rules.check_given(holds)
    rules.check_words(lambda word: any(layer.knows(word) for layer in chosen), holds)
    width, height, _, left, top = chosen[0].frame()
    check_size(width, height)
    codes, kinds = np.zeros((height, width), np.uint8), 0
    for layer in reversed(chosen):
        numbers = layer.numbers()
        of_values = {int(v): rules.code(layer.thing(int(v))) for v in layers.tally(numbers)}
        layers.lay_over(codes, layers.coded(numbers, of_values.__getitem__))
        kinds = max(kinds, len(of_values))
    if not rules.has_only_named_walls:
        rules.check_found(bool((codes == WALL).any()), kinds, holds)
    placing = f"The top left cell starts at the level's pixel ({left}, {top})."
    return replace(
        layers.reading_of(codes),
        origin=f"Layer {listing(quoted(layer.name) for layer in chosen)}.",
        placing=placing if left or top else "",
    )


def read(root: Record, file: Path, options: MapOptions, rules: Rules) -> Reading:
    options.allow_only("an LDtk project", "walls", "terrain", "layer", "level")
    rules.check_no_properties()
    if "layerInstances" in root:
        name = fields.text(root, "identifier")
        levels = [Level(name, name, root)]
        project = project_beside(file) if rules.words or not rules.has_walls else {}
    else:
        project, levels = root, levels_of(root)
    if not levels:
        raise InputError("this LDtk project has no level")
    level = choice.choose(levels, None if options.level is None else str(options.level), "level")
    with within(f"level {quoted(level.path)}"):
        raw, link = level.raw, fields.text(level.raw, "externalRelPath")
        if raw.get("layerInstances") is None and link:
            with within(f"its file {quoted(link)}"):
                raw = json_text.parse(layers.linked_text(layers.linked_path(file.parent, link)))
        reading = read_level(raw, project, options, rules)
    return replace(reading, origin=f"Level {quoted(level.path)}. {reading.origin}")
