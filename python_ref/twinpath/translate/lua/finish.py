"""The passes that make a lowered tree into a file's text."""

from twinpath.bridge.helper_lines import CLOSING, OPENING
from twinpath.translate.helpers import library
from twinpath.translate.lua.jumps import resolve_jumps
from twinpath.translate.lua.names import gather, give_names
from twinpath.translate.lua.printer import Printer
from twinpath.translate.lua.scopes import declare
from twinpath.translate.lua.tidy import tidy
from twinpath.translate.lua.tree import Block, Function, Helper, walk
from twinpath.translate.lua.unused import sweep


def functions_in(chunk: Function) -> list[Function]:
    """The innermost first."""
    found = [node for node in walk(chunk) if isinstance(node, Function) and not node.is_block]
    return found[::-1]


def helpers_of(chunk: Function) -> list[library.Definition]:
    return library.needed(node.name for node in walk(chunk) if isinstance(node, Helper))


def finish(opening: Block, chunk: Function) -> str:
    for function in functions_in(chunk):
        tidy(function)
        resolve_jumps(function)
        sweep(function)
    helpers = helpers_of(chunk)
    defined = [name for helper in helpers for name in helper.names]
    gather(chunk, len(defined))
    for function in functions_in(chunk):
        declare(function)
    names = give_names(chunk, defined)
    printer = Printer(names)
    parts = [
        "\n".join(printer.block(opening, "")),
        *([OPENING] if helpers else []),
        *(helper.renamed(names) for helper in helpers),
        *([CLOSING] if helpers else []),
        "\n".join(printer.block(chunk.body, "")),
    ]
    return "\n\n".join(filter(None, parts)) + "\n"
