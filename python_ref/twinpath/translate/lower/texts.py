"""Pieces of text, joined with `..` or as one call of `string.format`."""

from twinpath.translate.lua import tree as lua
from twinpath.translate.lua.build import call, joined, pieces_of, template
from twinpath.translate.lua.tree import Const, Expr

NUMBER_TEXTS = ("fixed", "float_text", "grouped", "in_base", "int_text", "signed")


def merged(codes: list[Expr]) -> list[Expr]:
    pieces: list[Expr] = []
    for piece in (piece for code in codes for piece in pieces_of(code)):
        last = pieces[-1] if pieces else None
        if isinstance(piece, Const) and isinstance(last, Const):
            pieces[-1] = Const(f"{last.value}{piece.value}")
        elif piece != Const(""):
            pieces.append(piece)
    return pieces or [Const("")]


def as_format(code: Expr) -> tuple[str, list[Expr]] | None:
    """A piece of text as part of a format. Lua 5.1's %s would cut other text at a zero byte."""
    match code:
        case Const(str(text)) if "\0" not in text:
            return text.replace("%", "%%"), []
        case lua.Call(lua.Helper(name)) if name in NUMBER_TEXTS:
            return "%s", [code]
        case lua.Call(function, [Const(str(form)), *given]) if function == template(
            "string.format"
        ):
            return form, given
    return None


def join(codes: list[Expr], may_be_format: bool) -> Expr:
    """Text with only numbers in it reads best as one format."""
    pieces = merged(codes)
    parts = [part for part in map(as_format, pieces) if part]
    has_number = any(given and form != "%s" for form, given in parts)
    if may_be_format and has_number and len(parts) == len(pieces) > 1:
        arguments = [each for _, given in parts for each in given]
        return call("string.format", Const("".join(form for form, _ in parts)), *arguments)
    return joined("..", pieces)
