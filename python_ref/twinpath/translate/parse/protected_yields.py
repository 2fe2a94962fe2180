"""`yield` inside `try`, as a generator of its own that is asked for each item inside the `try`.

Nothing throws an error into a generator here, so one can only come from the code between yields.
"""

import ast
from collections.abc import Iterator

from twinpath.translate.parse.comments import inner_blocks
from twinpath.translate.parse.matching import written
from twinpath.translate.parse.names import HIDDEN, bindings, bound_by, own_nodes, uses_of

DRIVER = """
def tried():
    BODY
way_out = "end"
items = tried()
while True:
    try:
        item = next(items, None)
    except Exception:
        break
    if item is None:
        OTHERWISE
        break
    yield item
"""
OWN = ("tried", "way_out", "items", "item")
WORDS = {ast.Return: "return", ast.Break: "break", ast.Continue: "continue"}


def has_yield(statements: list[ast.stmt]) -> bool:
    return any(isinstance(node, ast.Yield | ast.YieldFrom) for node in own_nodes(*statements))


def jumps_in(block: list[ast.stmt], is_in_loop: bool) -> Iterator[tuple[list[ast.stmt], ast.stmt]]:
    """The statements that leave a block, each with the list that it is in."""
    for statement in block:
        if type(statement) in WORDS and not (is_in_loop and type(statement) is not ast.Return):
            yield block, statement
        elif not isinstance(statement, ast.FunctionDef | ast.ClassDef):
            for inner in inner_blocks(statement):
                is_body = isinstance(statement, ast.For | ast.While) and inner is statement.body
                yield from jumps_in(inner, is_in_loop or is_body)


class Driver:
    def __init__(self, function: ast.FunctionDef, node: ast.Try) -> None:
        self.function = function
        self.node = node
        self.place = ast.Pass(lineno=node.lineno, col_offset=-1)
        self.words: set[str] = set()

    def own(self, name: str) -> str:
        return f"{name}_{self.node.lineno}"

    def code(self, text: str) -> list[ast.stmt]:
        found: list[ast.stmt] = written(text, self.place)
        for node in (each for statement in found for each in ast.walk(statement)):
            if isinstance(node, ast.Name) and node.id in OWN:
                node.id = self.own(node.id)
        return found

    def note_jumps(self, block: list[ast.stmt], leave: str) -> None:
        for inner, jump in list(jumps_in(block, is_in_loop=False)):
            self.words.add(word := WORDS[type(jump)])
            at = inner.index(jump)
            inner[at : at + 1] = self.code(f"way_out = {word!r}\n{leave}")

    def shared_names(self) -> list[str]:
        """Those that the body sets, and that are used outside it too."""
        names = {name for name in bound_by(*self.node.body) if HIDDEN not in name}
        given = {each.arg for each in ast.walk(self.function.args) if isinstance(each, ast.arg)}
        inside = self.node.body
        return sorted(
            name
            for name in names & bindings(self.function)[0].keys()
            if name in given or len(uses_of(name, self.function)) > len(uses_of(name, *inside))
        )

    def statements(self) -> list[ast.stmt]:
        node, shared = self.node, self.shared_names()
        self.note_jumps(node.body, "return")
        shared += [self.own("way_out")] * bool(self.words)
        for block in [node.orelse, *(handler.body for handler in node.handlers)]:
            self.note_jumps(block, "break")
        inner, start, items, loop = self.code(DRIVER)
        assert isinstance(inner, ast.FunctionDef)
        assert isinstance(loop, ast.While)
        asking, ending, _ = loop.body
        assert isinstance(asking, ast.Try)
        assert isinstance(ending, ast.If)
        declared = self.code(f"nonlocal {', '.join(shared)}") if shared else []
        inner.name, inner.body = self.own("tried"), declared + node.body
        for handler in node.handlers:
            handler.body += self.code("break")
        asking.handlers = node.handlers
        otherwise = self.code("if way_out == 'end': pass") if node.orelse else []
        for each in otherwise:
            each.body = node.orelse  # type: ignore[attr-defined]
        ending.body = otherwise + ending.body[1:]
        onward = "\n".join(f"if way_out == {word!r}: {word}" for word in sorted(self.words))
        bound = self.code("\n".join(f"{name}: ''" for name in shared))
        return [*bound, start, inner, items, loop, *self.code(onward)]


def drive_protected_yields(function: ast.FunctionDef) -> None:
    for node in reversed([function, *own_nodes(*function.body)]):
        is_own = node is function or not isinstance(node, ast.FunctionDef | ast.ClassDef)
        for block in inner_blocks(node) if is_own and isinstance(node, ast.stmt) else ():
            for at, each in reversed(list(enumerate(block))):
                if isinstance(each, ast.Try) and not each.finalbody and has_yield(each.body):
                    block[at : at + 1] = Driver(function, each).statements()
