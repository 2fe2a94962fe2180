"""Tilesets and object templates. Their files are read only when an option needs them."""

import os
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from twinpath.errors import InputError
from twinpath.maps import fields, json_text, literals
from twinpath.maps.fields import Record
from twinpath.maps.layers import linked_path, linked_text, within
from twinpath.maps.rules import YES
from twinpath.maps.tiled import xml_text
from twinpath.maps.tiled.labels import Labels
from twinpath.maps.values import TILE_BITS, quoted

HAS_SHAPE = "collision-shape"
"""The name of every tile that has a shape from Tiled's collision editor."""


def document(file: Path, kind: str) -> Record:
    content = linked_text(file)
    opening = content.lstrip()[:1]
    if opening == "<":
        root = xml_text.parse(content)
    elif opening == "{":
        root = json_text.parse(content)
    elif file.suffix.lower() == ".lua":
        root = fields.child(literals.parse(content).values, "")
    else:
        root = {}
    if not root or root.get("type", kind) != kind:
        raise InputError(f"this is not a Tiled {kind}")
    return root


def tile_labels(tile: Record) -> Labels:
    """A tile also has the flags of its collision shapes, as it does in STI."""
    own = Labels.of(tile, "type", "class")
    group = fields.child(tile, "objectgroup") or fields.child(tile, "objectGroup")
    shapes = [Labels.of(raw, "name", "type", "class") for raw in fields.children(group, "objects")]
    for shape in [Labels.of(group), *shapes] if shapes else []:
        flags = {name: value for name, value in shape.properties.items() if value.lower() in YES}
        own = own.under(Labels(shape.names | {HAS_SHAPE}, flags))
    return own


@dataclass
class Tileset:
    first: int
    entry: Record
    folder: Path

    @property
    def link(self) -> str:
        return fields.text(self.entry, "source") or fields.text(self.entry, "filename")

    @cached_property
    def raw(self) -> Record:
        if not self.link:
            return self.entry
        # A game that ships Lua may have the exported tileset alone.
        links = [self.link, fields.text(self.entry, "exportfilename")]
        link = next((each for each in links if each and self.has(each)), self.link)
        with within(f"its tileset {quoted(link)}"):
            return document(linked_path(self.folder, link), "tileset")

    def has(self, link: str) -> bool:
        return os.path.isfile(linked_path(self.folder, link))

    @cached_property
    def tiles(self) -> dict[int, Record]:
        listed = self.raw.get("tiles")
        if not isinstance(listed, dict) and "tileproperties" not in self.raw:
            return {fields.whole(tile, "id"): tile for tile in fields.children(self.raw, "tiles")}
        # Before Tiled 1.2, JSON kept tiles by id, and their properties apart.
        tiles, properties = (fields.child(self.raw, key) for key in ("tiles", "tileproperties"))
        return {
            fields.whole({"id": key}, "id"): fields.child(tiles, key)
            | {"properties": properties.get(key)}
            for key in tiles | properties
        }

    @cached_property
    def labels(self) -> dict[int, Labels]:
        return {number: tile_labels(tile) for number, tile in self.tiles.items()}


class Tilesets:
    def __init__(self, root: Record, folder: Path) -> None:
        entries = fields.children(root, "tilesets")
        listed = [Tileset(fields.whole(raw, "firstgid", least=1), raw, folder) for raw in entries]
        self.all = sorted(listed, key=lambda tileset: tileset.first)
        self.folder = folder
        self.templates: dict[str, Record] = {}

    def holding(self, gid: int) -> Tileset:
        index = bisect_right(self.all, gid, key=lambda tileset: tileset.first)
        if not index:
            raise InputError(f"tile {gid} is in none of the map's tilesets")
        return self.all[index - 1]

    def labels(self, gid: int) -> Labels:
        if not self.all:
            return Labels()
        tileset = self.holding(gid)
        return tileset.labels.get(gid - tileset.first, Labels())

    def readable_labels(self) -> tuple[list[Labels], list[str]]:
        """Of every tile, and why any tileset could not be read. An unused one may be gone."""
        labels: list[Labels] = []
        problems = []
        for tileset in self.all:
            try:
                labels += tileset.labels.values()
            except InputError as error:
                problems.append(str(error))
        return labels, problems

    def template(self, link: str) -> Record:
        """Its object, with a tile's id changed from the template's numbering to the map's."""
        if link not in self.templates:
            with within(f"its template {quoted(link)}"):
                file = linked_path(self.folder, link)
                root = document(file, "template")
                base = fields.child(root, "object")
                if "gid" in base:
                    entry = [*fields.children(root, "tilesets"), fields.child(root, "tileset")][0]
                    own = Tileset(fields.whole(entry, "firstgid"), entry, file.parent)
                    local = (fields.whole(base, "gid") & TILE_BITS) - own.first
                    base = base | {"gid": self.same_as(own).first + local}
                self.templates[link] = base
        return self.templates[link]

    def same_as(self, other: Tileset) -> Tileset:
        def place(tileset: Tileset) -> str:
            return os.path.realpath(linked_path(tileset.folder, tileset.link))

        for tileset in self.all:
            if place(tileset) == place(other):
                return tileset
        raise InputError(f"its tileset {quoted(other.link)} is not one of the map's")

    def whole_object(self, raw: Record) -> tuple[Record, Labels]:
        """With what it inherits from its template."""
        labels = Labels.of(raw, "name", "type", "class")
        if link := fields.text(raw, "template"):
            base = self.template(link)
            if any(key in raw for key in xml_text.SHAPES):
                base = {key: value for key, value in base.items() if key not in xml_text.SHAPES}
            raw = base | raw
            properties = Labels.of(base).properties | labels.properties
            labels = Labels(Labels.of(raw, "name", "type", "class").names, properties)
        return raw, labels
