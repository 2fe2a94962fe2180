"""The table of a run, printed a row at a time."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from twinpath.errors import printable
from twinpath.harness.observation import Kind
from twinpath.harness.results import Result

HEADING = "inputs that agree"
NARROWEST_COUNT = 5


def cell(result: Result, engine: str) -> Text:
    kinds = {failure.kind for failure in result.failures if engine in failure.engines}
    # What a library's class could not be asked may yet be run by a later row. The report says.
    is_open = kinds == {Kind.UNCHECKED} and not result.pair.subject.trusts_hints
    if not kinds or (is_open and result.findings.tried.get(engine)):
        return Text(str(result.findings.tried[engine]), "green")
    return Text("?", "bold yellow") if kinds == {Kind.UNCHECKED} else Text("FAIL", "bold red")


class Table:
    def __init__(self, labels: Sequence[str], engines: Sequence[str]) -> None:
        self.console, self.engines = Console(soft_wrap=True), engines
        self.widths = [max(len(engine), NARROWEST_COUNT) for engine in engines]
        room = self.console.width - sum(width + 1 for width in self.widths)
        fitting = [size for label in labels if (size := cell_len(printable(label))) <= room]
        self.label_width = max([len(HEADING), *fitting])
        self.has_heading = False

    def print_line(self, label: str, cells: Sequence[Text], style: str = "") -> None:
        line = Text(printable(label), style)
        if line.cell_len > self.label_width:
            self.console.print(line)
            line = Text()
        line.align("left", self.label_width)
        for text, width in zip(cells, self.widths, strict=True):
            line.append(" " * (1 + max(width - text.cell_len, 0)))
            line.append(text)
        self.console.print(line)

    def print_heading(self) -> None:
        self.print_line(HEADING, [Text(engine) for engine in self.engines], "bold")
        width = self.label_width + sum(width + 1 for width in self.widths)
        self.console.print(("-" if self.console.options.ascii_only else "─") * width)
        self.has_heading = True

    def print_row(self, label: str, result: Result) -> None:
        """The heading waits for the first row, so that a call which is refused prints nothing."""
        if not self.has_heading:
            self.print_heading()
        self.print_line(label, [cell(result, engine) for engine in self.engines])
