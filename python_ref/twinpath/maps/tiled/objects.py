"""An object's shape, in the map's pixels."""

import math

from twinpath.errors import InputError
from twinpath.maps import fields
from twinpath.maps.fields import Record
from twinpath.maps.tiled.frame import Point
from twinpath.maps.tiled.shapes import HAIR, Shape
from twinpath.maps.tiled.tilesets import Tilesets
from twinpath.maps.tiled.xml_text import SHAPES
from twinpath.maps.values import TILE_BITS, quoted

ANCHORS = {
    f"{row}{column}" or "center": (x, y)
    for row, y in (("top", 0), ("", 0.5), ("bottom", 1))
    for column, x in (("left", 0), ("", 0.5), ("right", 1))
} | {"unspecified": (0, 1)}
"""Where a tile object's position is, in its picture."""


def gid_of(raw: Record) -> int:
    return fields.whole(raw, "gid", 0) & TILE_BITS


def kind_of(raw: Record) -> str:
    flagged = (kind for kind in SHAPES if raw.get(kind) not in (None, False))
    return fields.text(raw, "shape") or next(flagged, "rectangle")


def box(left: float, top: float, width: float, height: float) -> list[Point]:
    return [(left, top), (left + width, top), (left + width, top + height), (left, top + height)]


def picture_box(raw: Record, tilesets: Tilesets) -> list[Point]:
    """A tile object covers its whole picture, which is stretched to the object's size."""
    gid = gid_of(raw)
    tileset = tilesets.holding(gid)
    tile = tileset.tiles.get(gid - tileset.first, {})

    def natural(side: str) -> float:
        own = tile.get(side) or tile.get(f"image{side}") or tileset.raw.get(f"tile{side}")
        return fields.whole({f"tile{side}": own}, f"tile{side}", least=1)

    width, height = (fields.number(raw, side, 0) or natural(side) for side in ("width", "height"))
    alignment = fields.text(tileset.raw, "objectalignment", "unspecified")
    if alignment not in ANCHORS:
        raise fields.wrong("objectalignment", "a corner, a side or center", alignment)
    left, top = -ANCHORS[alignment][0] * width, -ANCHORS[alignment][1] * height
    offset = fields.child(tileset.raw, "tileoffset")
    if dx := fields.number(offset, "x", 0):
        left += dx * width / natural("width")
    if dy := fields.number(offset, "y", 0):
        top += dy * height / natural("height")
    return box(left, top, width, height)


def own_points(raw: Record, kind: str, tilesets: Tilesets) -> list[Point]:
    """From the object's position, before it is rotated. There are none if it has no extent."""
    if gid_of(raw):
        return picture_box(raw, tilesets)
    if kind in ("point", "text"):
        return []
    if kind == "polygon":
        corners = fields.children(raw, "polygon")
        if len(corners) > 2:
            return [(fields.number(each, "x"), fields.number(each, "y")) for each in corners]
        kind = "line"
    elif kind in ("rectangle", "ellipse"):
        width, height = fields.number(raw, "width", 0), fields.number(raw, "height", 0)
        if min(abs(width), abs(height)) > HAIR:
            return box(0, 0, width, height)
        if max(abs(width), abs(height)) <= HAIR:
            return []
        kind = "line"
    raise InputError(
        f"it is a {quoted(kind)[1:-1]}, which is not read. "
        "Draw it as a rectangle, an ellipse or a polygon, or move it to another layer"
    )


def shape_of(raw: Record, offset: Point, tilesets: Tilesets) -> Shape | None:
    kind = kind_of(raw)
    points = own_points(raw, kind, tilesets)
    if not points:
        return None
    x, y = fields.number(raw, "x", 0) + offset[0], fields.number(raw, "y", 0) + offset[1]
    angle = math.radians(fields.number(raw, "rotation", 0) % 360)
    cos, sin = math.cos(angle), math.sin(angle)
    turned = [(x + px * cos - py * sin, y + px * sin + py * cos) for px, py in points]
    return Shape(turned, kind == "ellipse")
