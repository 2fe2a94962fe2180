"""A tile layer's ids, in each of Tiled's encodings."""

import base64
import re
import zlib

import numpy as np

from twinpath.errors import InputError
from twinpath.maps import fields
from twinpath.maps.fields import Record
from twinpath.maps.layers import Numbers, numbers_in, wrong_size
from twinpath.maps.packed import Packed
from twinpath.maps.values import TILE_BITS, quoted

WINDOWS = {"zlib": zlib.MAX_WBITS, "gzip": zlib.MAX_WBITS | 16}
CURE = "in Tiled's Map Properties, set Tile Layer Format to CSV or zlib"


def inflated(packed: bytes, compression: str, size: int) -> bytes:
    """At most one byte more than `size`, however much the data would grow."""
    if compression not in WINDOWS:
        raise InputError(f"{quoted(compression)} compression is not read; {CURE}")
    stream = zlib.decompressobj(WINDOWS[compression])
    try:
        data = stream.decompress(packed, size + 1)
    except zlib.error as error:
        raise InputError(f"its data is damaged, or is not {compression} as it says") from error
    if len(data) <= size and (not stream.eof or stream.unused_data):
        fault = "has more after its end" if stream.eof else "is cut short"
        raise InputError(f"its {compression} data {fault}")
    return data


def from_base64(text: str, compression: str, width: int, height: int) -> Numbers:
    try:
        data = base64.b64decode(text.encode("ascii").translate(None, b" \t\r\n"), validate=True)
    except ValueError as error:
        raise InputError("its data is cut short, or is not base64 as it says") from error
    size = 4 * width * height
    if compression:
        data = inflated(data, compression, size)
    elif data[:2] in (b"\x1f\x8b", b"\x78\x9c", b"\x78\x01", b"\x78\xda") and len(data) != size:
        raise InputError("its data is compressed, but the layer does not say so")
    if len(data) != size:
        raise wrong_size(width, height, "more" if len(data) > size else "fewer")
    return np.frombuffer(data, "<u4").reshape(height, width)


def from_elements(block: Record, width: int, height: int) -> Numbers:
    run, rest = block.get("elements"), fields.children(block, "tiles")
    run = run if isinstance(run, Packed) else Packed("", 0, 0)
    count = run.content.count("<tile", run.start, run.end) + len(rest)
    if count != width * height:
        raise wrong_size(width, height, str(count))
    gids = re.compile(r"<tile[^0-9>]*+([0-9]*+)").findall(run.content, run.start, run.end)
    return numbers_in([g or "0" for g in gids] + [t.get("gid", 0) for t in rest], width, height)


def tile_ids(layer: Record, block: Record, width: int, height: int) -> Numbers:
    """Of a whole layer or one of its chunks, with no flips."""
    data, compression = block.get("data"), fields.text(layer, "compression")
    encoding = fields.text(layer, "encoding", "csv")
    if encoding == "base64" and isinstance(data, str):
        ids = from_base64(data, compression, width, height)
    elif encoding not in ("csv", "lua", "xml"):
        raise InputError(f"its data is not in the encoding {quoted(encoding)}; {CURE}")
    elif compression and isinstance(data, str):
        raise InputError(f"it says {quoted(compression)} compression, but only base64 has one")
    elif encoding == "xml":
        ids = from_elements(block, width, height)
    else:
        ids = numbers_in(
            Packed(data, 0, len(data)) if isinstance(data, str) else data, width, height
        )
    return ids & np.uint32(TILE_BITS)
