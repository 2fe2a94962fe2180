"""Tiled's XML, put into the shape of its JSON so that one reader serves both."""

import re
from xml.parsers import expat

from twinpath.errors import InputError
from twinpath.maps.fields import Record
from twinpath.maps.limits import MOST_PARTS, check_parts
from twinpath.maps.packed import Packed
from twinpath.maps.values import quoted
from twinpath.reference.arguments import MAX_CELLS

LAYER_TYPES = {"layer": "tilelayer"} | {tag: tag for tag in ("objectgroup", "imagelayer", "group")}
LISTS = {"tileset": "tilesets", "tile": "tiles", "object": "objects", "chunk": "chunks"}
SHAPES = ("ellipse", "capsule", "point", "text", "polygon", "polyline")
TILE = r"""\s*+<tile(?:\s++gid=(?:"[0-9]++"|'[0-9]++'))?\s*+(?:/>|>\s*+</tile>)"""
TILE_ELEMENTS = re.compile(rf"(<(?:data|chunk)\b[^<>]*+(?<!/))>((?:{TILE})++)")
DEEPEST = 100


def without_tile_elements(content: str) -> tuple[str, list[Packed]]:
    """The oldest encoding has an element for each cell, which is too many to parse one by one."""
    runs: list[Packed] = []

    def stand_in(found: re.Match[str]) -> str:
        start, end = found.span(2)
        runs.append(Packed(content, start, end))
        check_parts(len(runs))
        return f'{found[1]} twinpath-run="{len(runs)}">' + "\n" * content.count("\n", start, end)

    if content.count("<tile") > MAX_CELLS + MAX_CELLS // 8:
        raise InputError(f"expected at most {MAX_CELLS} <tile> elements; save the layers as CSV")
    return TILE_ELEMENTS.sub(stand_in, content), runs


class Builder:
    def __init__(self, runs: list[Packed]) -> None:
        self.runs = {str(number): run for number, run in enumerate(runs, 1)}
        self.open: list[tuple[str, Record, list[str]]] = [("", {}, [])]
        self.parts = 0

    def start(self, tag: str, attributes: Record) -> None:
        self.parts += 1
        check_parts(self.parts)
        if len(self.open) > DEEPEST:
            raise InputError(f"its elements are more than {DEEPEST} deep")
        self.open.append((tag, attributes, []))

    def text(self, text: str) -> None:
        tag, _, texts = self.open[-1]
        if tag in ("data", "chunk", "property"):
            texts.append(text)

    def end(self, tag: str) -> None:
        _, record, texts = self.open.pop()
        parent_tag, parent, _ = self.open[-1]
        if tag in ("data", "chunk"):
            record["data"] = "".join(texts)
            record["elements"] = self.runs.get(record.get("twinpath-run", ""))
        if not parent_tag:
            parent.update(record, type=tag)
        elif tag == "data":
            parent.update(record, encoding=record.get("encoding", "xml"))
        elif tag == "properties":
            parent["properties"] = record.get("items", [])
        elif tag == "property":
            record.setdefault("value", record.get("properties", "".join(texts)))
            add(parent, "items", record)
        elif (parent_tag, tag) in (("tile", "objectgroup"), ("template", "object")):
            parent[tag] = record
        elif tag in LAYER_TYPES:
            add(parent, "layers", record | {"type": LAYER_TYPES[tag]})
        elif tag in LISTS:
            add(parent, LISTS[tag], record)
        elif tag in SHAPES:
            parent[tag] = points_in(record["points"]) if "points" in record else True
        elif tag == "tileoffset":
            parent[tag] = record
        elif tag == "image":
            parent.update({f"image{side}": record.get(side) for side in ("width", "height")})


def add(parent: Record, key: str, record: Record) -> None:
    if not isinstance(parent.get(key), list):
        parent[key] = []
    parent[key].append(record)


def points_in(text: str) -> list[Record]:
    check_parts(text.count(","))
    return [dict(zip("xy", pair.split(",", 1), strict=False)) for pair in text.split(None, 10**6)]


def refuse_entity(name: str, *_: object) -> None:
    raise InputError(f"it declares the XML entity {quoted(name)}, which Tiled never does")


def parse(content: str) -> Record:
    """The root element, with its tag under "type"."""
    content, runs = without_tile_elements(content)
    check_parts(content.count("="), 2 * MOST_PARTS)
    stripped, builder = content.lstrip(), Builder(runs)
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
    parser.CharacterDataHandler, parser.EntityDeclHandler = builder.text, refuse_entity
    try:
        parser.Parse(stripped, True)
    except expat.ExpatError as error:
        line = error.lineno + content.count("\n", 0, len(content) - len(stripped))
        cause = expat.ErrorString(error.code)
        raise InputError(f"line {line}: this XML is damaged: {cause}") from error
    return builder.open[0][1]
