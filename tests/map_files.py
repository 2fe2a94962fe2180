"""Writing small map files as the editors do, and reading them back."""

import base64
import gzip
import json
import zlib
from xml.sax.saxutils import quoteattr

import pytest

import twinpath as tp

FORMATS = ["tmx", "tmj", "lua"]
PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress}
TAGS = {"tilelayer": "layer"}


def load(folder, name, content, **options):
    (folder / name).parent.mkdir(exist_ok=True)
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return tp.load_map(folder / name, **options)


def rows(folder, name, content, **options):
    """The grid's text, with / between its lines."""
    return tp.grid_text(load(folder, name, content, **options)).replace("\n", "/")


def refused(folder, name, content, **options):
    with pytest.raises(ValueError, match=name) as caught:
        load(folder, name, content, **options)
    return str(caught.value)


def packed(ids, compression=""):
    data = b"".join(tile.to_bytes(4, "little") for tile in ids)
    return base64.b64encode(PACKERS[compression](data)).decode()


def tiles(name, data, width=3, **more):
    height = len(data) // width
    return {
        "type": "tilelayer",
        "name": name,
        "width": width,
        "height": height,
        "data": data,
    } | more


def objects(name, *listed, **more):
    numbered = [{"id": number} | each for number, each in enumerate(listed, 1)]
    return {"type": "objectgroup", "name": name, "objects": numbered} | more


def corners(*points):
    return [{"x": x, "y": y} for x, y in points]


def group(name, *layers, **more):
    return {"type": "group", "name": name, "layers": list(layers)} | more


def tiled_map(*layers, width=3, height=2, **more):
    """A map in one plain form, which `saved` turns into each of Tiled's."""
    size = {"width": width, "height": height, "tilewidth": 16, "tileheight": 16}
    return {"orientation": "orthogonal", **size, "tilesets": [], "layers": list(layers)} | more


def type_of(value):
    return {bool: "bool", int: "int", float: "float", dict: "class"}.get(type(value), "string")


def as_json(value):
    if isinstance(value, list):
        return [as_json(item) for item in value]
    if not isinstance(value, dict):
        return value
    record = {key: as_json(item) for key, item in value.items()}
    if "properties" in value:
        listed = value["properties"].items()
        record["properties"] = [{"name": k, "type": type_of(v), "value": v} for k, v in listed]
    if record.get("shape", "polygon") not in ("polygon", "polyline"):
        record[record["shape"]] = True
    record.pop("shape", None)
    return record


def as_lua(value, key=""):
    if isinstance(value, list):
        return "{\n" + ", ".join(map(as_lua, value)) + "\n}"
    if not isinstance(value, dict):
        return json.dumps(value, ensure_ascii=False).replace("\\u001b", "\\27")
    if key == "properties":
        return "{" + ",\n".join(f"[{as_lua(k)}] = {as_lua(v, key)}" for k, v in value.items()) + "}"
    renamed = {"source": "filename", "objectgroup": "objectGroup"}
    record = {"encoding": "lua"} if value.get("type") == "tilelayer" else {}
    record |= {renamed.get(k, k): v for k, v in value.items() if k != "infinite"}
    return "{\n" + ",\n".join(f"{k} = {as_lua(v, k)}" for k, v in record.items()) + "\n}"


def xml_properties(properties):
    return "<properties>{}</properties>".format(
        "".join(
            f'<property name={quoteattr(name)} type="{type_of(value)}"'
            + (
                f">{xml_properties(value)}</property>"
                if isinstance(value, dict)
                else f" value={quoteattr(value if isinstance(value, str) else json.dumps(value))}/>"
            )
            for name, value in properties.items()
        )
    )


def as_xml(tag, record):
    record, inner = dict(record), []
    if "properties" in record:
        inner.append(xml_properties(record.pop("properties")))
    if tag == "layer":
        keys = ("encoding", "compression", "data", "chunks")
        inner.append(
            as_xml("data", {"encoding": "csv"} | {k: record.pop(k) for k in keys if k in record})
        )
    if (data := record.pop("data", None)) is not None:
        inner.append(data if isinstance(data, str) else ",".join(map(str, data)))
    if shape := record.pop("shape", None):
        points = " ".join(f"{p['x']},{p['y']}" for p in record.pop(shape, []))
        inner.append(f'<{shape} points="{points}"/>' if points else f"<{shape}/>")
    for key in ("tileoffset", "objectgroup"):
        inner += [as_xml(key, record.pop(key))] if key in record else []
    for key in ("tilesets", "tiles", "objects", "chunks"):
        inner += [as_xml(key[:-1], each) for each in record.pop(key, [])]
    for layer in record.pop("layers", []):
        rest = {key: value for key, value in layer.items() if key != "type"}
        inner.append(as_xml(TAGS.get(layer["type"], layer["type"]), rest))
    attributes = "".join(
        f" {key}={quoteattr(str(int(value) if value is True else value))}"
        for key, value in record.items()
    )
    return f"<{tag}{attributes}>\n" + "\n".join(inner) + f"\n</{tag}>"


def saved(form, record, kind="map"):
    if form == "lua":
        return f"return {as_lua(record)}\n"
    if form in ("tmx", "tsx"):
        return f'<?xml version="1.0" encoding="UTF-8"?>\n{as_xml(kind, record)}\n'
    return json.dumps(as_json(record) | {"type": kind}, indent=1)
