"""A map's layers, from the bottom up, with what they inherit from their groups."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from twinpath.errors import InputError
from twinpath.maps import fields
from twinpath.maps.fields import Record
from twinpath.maps.layers import Numbers, within
from twinpath.maps.limits import check_rough_count, check_size
from twinpath.maps.tiled.frame import Frame, Lattice, Point
from twinpath.maps.tiled.labels import Labels
from twinpath.maps.tiled.tile_data import tile_ids
from twinpath.maps.values import quoted

NUDGE = 1 / 8
"""Of a tile. An offset this near to whole tiles moves a picture, and no wall."""


@dataclass(frozen=True, eq=False)
class Layer:
    name: str
    path: str
    raw: Record
    labels: Labels
    offset: Point

    @property
    def has_tiles(self) -> bool:
        return bool(self.raw["type"] == "tilelayer")

    def offset_in_tiles(self, lattice: Lattice) -> Point:
        if self.offset == (0, 0):
            return 0, 0
        return self.offset[0] / lattice.size[0], self.offset[1] / lattice.size[1]

    def check_offset(self, lattice: Lattice) -> None:
        for name, tiles in zip(("offsetx", "offsety"), self.offset_in_tiles(lattice), strict=True):
            if abs(tiles if lattice.axis else tiles - round(tiles)) > NUDGE:
                raise InputError(
                    f"its {name}, with its groups', is {tiles:.3g} of a tile, so its tiles are not "
                    f"on the map's cells. In Tiled, set the offset to 0"
                    + ("" if lattice.axis else " or to whole tiles")
                )

    def blocks(self, lattice: Lattice) -> list[tuple[Frame, Record]]:
        """The whole layer or each of its chunks, where its offset puts it."""
        chunks = fields.children(self.raw, "chunks")
        data = self.raw.get("data")
        has_data = data.strip() if isinstance(data, str) else data
        has_data = bool(has_data or self.raw.get("elements"))
        if chunks and has_data:
            raise InputError("it has both data and chunks; save the map again from Tiled")
        is_infinite = "chunks" in self.raw or lattice.root.get("infinite") in ("1", True)
        dx, dy = map(round, self.offset_in_tiles(lattice))
        return [
            (
                Frame(
                    fields.whole(part, "x", 0) + dx,
                    fields.whole(part, "y", 0) + dy,
                    fields.whole(part, "width", least=1),
                    fields.whole(part, "height", least=1),
                ),
                part,
            )
            for part in (chunks if is_infinite and not has_data else [self.raw])
        ]

    def tiles(self, frame: Frame, lattice: Lattice) -> Numbers:
        blocks = self.blocks(lattice)
        for block, _ in blocks:
            check_size(block.width, block.height)
        check_rough_count(sum(block.width * block.height for block, _ in blocks))
        ids = np.zeros((frame.height, frame.width), np.uint32)
        for block, part in blocks:
            found, kept = (
                tile_ids(self.raw, part, block.width, block.height),
                block.shared_with(frame),
            )
            if kept.width and kept.height:
                ids[kept.slices_in(frame)] = found[kept.slices_in(block)]
        return ids


def layers_in(group: Layer) -> Iterator[Layer]:
    for raw in fields.children(group.raw, "layers"):
        name, kind = fields.text(raw, "name"), fields.text(raw, "type")
        path = f"{group.path}/{name}" if group.path else name
        with within(f"layer {quoted(path)}"):
            x, y = fields.number(raw, "offsetx", 0), fields.number(raw, "offsety", 0)
            labels = group.labels.under(Labels.of(raw, "name", "class"))
        layer = Layer(name, path, raw, labels, (group.offset[0] + x, group.offset[1] + y))
        if kind == "group":
            yield from layers_in(layer)
        elif kind in ("tilelayer", "objectgroup", "imagelayer"):
            yield layer


def layers_of(root: Record) -> list[Layer]:
    return list(layers_in(Layer("", "", root, Labels(), (0, 0))))


def frame_of(layers: list[Layer], lattice: Lattice) -> Frame:
    """The same for every layer: the map's own size, or all the chunks of an infinite map."""
    root, tiled = lattice.root, [layer for layer in layers if layer.has_tiles]
    chunks = []
    for layer in (layer for layer in tiled if "chunks" in layer.raw):
        with within(f"layer {quoted(layer.path)}"):
            chunks += [block for block, _ in layer.blocks(lattice)]
    if chunks:
        left, top = min(chunk.left for chunk in chunks), min(chunk.top for chunk in chunks)
        width = max(chunk.columns.stop for chunk in chunks) - left
        frame = Frame(left, top, width, max(chunk.rows.stop for chunk in chunks) - top)
    else:
        sized = root if "width" in root or not tiled else tiled[0].raw
        frame = Frame(0, 0, *(fields.whole(sized, side, least=1) for side in ("width", "height")))
    check_size(frame.width, frame.height)
    return frame
