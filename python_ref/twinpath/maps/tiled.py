"""Tiled maps. Only the chosen layer is decoded, once its size is checked. No tileset is read."""

import base64
import json
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from pytiled_parser import TileLayer
from pytiled_parser.parsers.json import layer as json_layers
from pytiled_parser.parsers.tmx import layer as tmx_layers

from twinpath.errors import InputError
from twinpath.maps import walls as wall_values
from twinpath.maps.walls import FLIP_BITS, Value, Walls
from twinpath.reference.arguments import MAX_CELLS


@dataclass(frozen=True)
class Block:
    """A whole layer, or one chunk of an infinite map's."""

    left: int
    top: int
    width: int
    height: int
    data: Any

    @classmethod
    def of(cls, fields: Mapping[str, Any], data: Any) -> "Block":
        corner = int(fields.get("x", 0)), int(fields.get("y", 0))
        return cls(*corner, int(fields["width"]), int(fields["height"]), data)


@dataclass(frozen=True)
class Layer:
    path: str
    name: str
    compression: str | None
    blocks: list[Block]
    raw: Any


def tmx_tile_layers(parent: ElementTree.Element, prefix: str, is_infinite: bool) -> Iterator[Layer]:
    for element in parent:
        name, data = element.get("name", ""), element.find("data")
        if element.tag == "group":
            yield from tmx_tile_layers(element, f"{prefix}{name}/", is_infinite)
        elif element.tag == "layer" and data is not None:
            chunks = [Block.of(chunk.attrib, chunk.text) for chunk in data.findall("chunk")]
            blocks = chunks if is_infinite else [Block.of(element.attrib, data.text)]
            yield Layer(prefix + name, name, data.get("compression"), blocks, element)


def json_tile_layers(parent: Any, prefix: str, is_infinite: bool) -> Iterator[Layer]:
    for raw in parent["layers"]:
        name = str(raw["name"])
        if raw["type"] == "group":
            yield from json_tile_layers(raw, f"{prefix}{name}/", is_infinite)
        elif raw["type"] == "tilelayer":
            blocks = [
                Block.of(part, part["data"]) for part in (raw["chunks"] if is_infinite else [raw])
            ]
            yield Layer(prefix + name, name, raw.get("compression"), blocks, raw)


def tile_layers(path: Path, content: str) -> list[Layer]:
    is_xml = path.suffix.lower() == ".tmx"
    root = ElementTree.fromstring(content.lstrip()) if is_xml else json.loads(content)
    if (root.tag if is_xml else isinstance(root, dict) and root.get("type", "map")) != "map":
        raise InputError(f"{path}: this is not a Tiled map")
    if (orientation := root.get("orientation")) not in ("orthogonal", None):
        raise InputError(f"{path}: the map is {orientation}; only orthogonal maps are grids")
    is_infinite = root.get("infinite") in ("1", True)
    return list((tmx_tile_layers if is_xml else json_tile_layers)(root, "", is_infinite))


def choose(path: Path, layers: list[Layer], asked: str | None) -> Layer:
    if not layers:
        raise InputError(f"{path}: the map has no tile layer")
    matches = [layer for layer in layers if asked in (None, layer.path)]
    matches = matches or [layer for layer in layers if layer.name == asked]
    matches = matches or [layer for n, layer in enumerate(layers, 1) if str(n) == asked]
    if len(matches) != 1:
        listed = ", ".join(f"{n} {layer.path!r}" for n, layer in enumerate(layers, 1))
        raise InputError(f"{path}: choose one tile layer with --layer, by name or number: {listed}")
    return matches[0]


def decoded(layer: Layer) -> list[list[list[int]]]:
    """The rows of each block."""
    if layer.compression not in (None, "", "zlib", "gzip"):
        raise ValueError(f"{layer.compression} is not supported; save the map with zlib or CSV")
    for block in layer.blocks if layer.compression else []:
        size = 4 * block.width * block.height
        either_header = zlib.decompressobj(zlib.MAX_WBITS | 32)
        if (
            len(either_header.decompress(base64.b64decode(block.data), size + 1)) != size
            or either_header.unused_data
        ):
            raise ValueError(f"its data is not {block.width} x {block.height} tiles")
    if not layer.blocks:
        return []
    parser: Any = json_layers if isinstance(layer.raw, dict) else tmx_layers
    parsed: TileLayer = parser.parse(layer.raw, "utf-8")
    return [chunk.data for chunk in parsed.chunks] if parsed.chunks else [parsed.data or []]


def tile_rows(
    path: Path, layer: Layer, every_block: list[Block]
) -> tuple[list[list[Value]], int, int]:
    """The layer's tile ids, and the tile at their top left. A map's layers share one frame."""
    if not every_block or min(min(block.width, block.height) for block in every_block) < 1:
        raise InputError(f"{path}: the map has no tiles")
    left, top = min(b.left for b in every_block), min(b.top for b in every_block)
    width = max(block.left + block.width for block in every_block) - left
    height = max(block.top + block.height for block in every_block) - top
    if max(width * height, sum(b.width * b.height for b in layer.blocks)) > MAX_CELLS:
        raise InputError(f"{path}: expected at most {MAX_CELLS} cells, got {width} x {height}")
    rows: list[list[Value]] = [[0] * width for _ in range(height)]
    for block, tiles in zip(layer.blocks, decoded(layer), strict=True):
        if [len(row) for row in tiles] != [block.width] * block.height:
            raise ValueError(f"its data is not {block.width} x {block.height} tiles")
        for y, row in enumerate(tiles, block.top - top):
            x = block.left - left
            rows[y][x : x + block.width] = [tile & ~FLIP_BITS for tile in row]
    return rows, left, top


def map_text(path: Path, content: str, walls: Walls | None, asked: str | None) -> tuple[str, str]:
    """The grid's text, and a sentence on where it came from."""
    try:
        layers = tile_layers(path, content)
        layer = choose(path, layers, asked)
        rows, left, top = tile_rows(
            path, layer, [block for each in layers for block in each.blocks]
        )
    except InputError:
        raise
    except KeyError as error:
        raise InputError(f"{path}: this is not a whole Tiled map: it has no {error}") from error
    except (
        ValueError,
        TypeError,
        AttributeError,
        SyntaxError,
        RecursionError,
        zlib.error,
    ) as error:
        raise InputError(f"{path}: cannot read this Tiled map: {error}") from error
    text = wall_values.grid_text(f"{path}: layer {layer.path!r}", rows, walls, empty=0)
    return text, f"Layer {layer.path!r}. The top left cell is Tiled's tile ({left}, {top})."
