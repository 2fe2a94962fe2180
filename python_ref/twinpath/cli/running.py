"""Running pairs for a command: the progress bar, the table, the failures and the exit status."""

import json
import shlex
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import typer
from rich import box
from rich.console import Console
from rich.progress import Progress
from rich.table import Table
from rich.text import Text

from twinpath.bridge.pool import Pool
from twinpath.errors import printable
from twinpath.harness.inputs import kept
from twinpath.harness.pair import Pair
from twinpath.harness.report import text
from twinpath.harness.report.data import run_data
from twinpath.harness.results import Result
from twinpath.harness.run import check_pair, refuse_broken_syntax


@dataclass(frozen=True)
class Row:
    label: str
    pair: Pair
    replay: list[str]
    """The command that checks this pair alone, less its seed."""


@dataclass
class Plan:
    engines: list[str]
    seed: int
    notes: list[str]
    rows: list[Row] = field(default_factory=list)


def execute(plan: Plan) -> list[Result]:
    errors = Console(stderr=True)
    for row in plan.rows:
        kept.read(row.pair)  # a bad file is refused before anything runs
    with (
        Pool() as pool,
        Progress(console=errors, transient=True, disable=not errors.is_terminal) as bar,
    ):
        refuse_broken_syntax(plan.rows[0].pair, pool, plan.engines)
        task = bar.add_task("", total=len(plan.rows))
        results = []
        for done, row in enumerate(plan.rows):
            bar.update(task, description=row.pair.name, completed=done)

            def tick(
                end: int = done + 1, step: float = 1 / (row.pair.settings.cases or 5000)
            ) -> None:
                bar.update(task, completed=min(bar.tasks[0].completed + step, end - step))

            results.append(check_pair(row.pair, pool, plan.engines, tick))
    return results


def table(plan: Plan, results: Sequence[Result]) -> Table:
    made = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    made.add_column("inputs that agree", overflow="fold")
    for engine in plan.engines:
        made.add_column(engine, justify="right", no_wrap=True)
    for row, result in zip(plan.rows, results, strict=True):
        counts = (
            Text("FAIL", "bold red")
            if result.failed_on(e)
            else Text(str(result.findings.tried[e]), "green")
            for e in plan.engines
        )
        made.add_row(Text(printable(row.label)), *counts)
    return made


def coverage_notes(results: Sequence[Result]) -> list[str]:
    """A failing pair stops early, so lines are judged only when every pair has run its course."""
    if any(result.failures for result in results):
        return []
    partial = any(survey.partial for result in results for survey in result.surveys)
    return [
        f"No input reached {file} line{'s' * (len(lines) > 1)} {text.spans(lines)}"
        + (" (very long calls were traced only in part)." if partial else ".")
        for file, lines in text.unreached(results).items()
    ]


def show(plan: Plan, results: Sequence[Result], seconds: float) -> None:
    Console().print(table(plan, results))
    print()
    for row, result in zip(plan.rows, results, strict=True):
        for failure in result.failures:
            replay = ["twinpath", *row.replay, "--seed", str(plan.seed)]
            print(text.describe(result, failure, shlex.join(replay)), end="\n\n")
    if tally := sum((result.findings.tally for result in results), Counter()):
        print("Exercised: " + ", ".join(f"{count:,} {name}" for name, count in tally.most_common()))
    for note in plan.notes + coverage_notes(results):
        print(printable(note))
    failed = sum(bool(result.failures) for result in results)
    comparisons = sum(result.findings.tried.total() for result in results)
    verdict = f"{failed} of {len(results)} failed" if failed else "No difference"
    print(f"{verdict} in {comparisons:,} comparisons. Seed {plan.seed}, {seconds:.1f} s.")


def run(plan: Plan, as_json: bool) -> None:
    began = time.monotonic()
    results = execute(plan)
    if as_json:
        data = run_data(results, plan.engines, plan.seed)
        unreached = text.unreached(results) if data["ok"] else {}
        print(json.dumps(data | {"notes": plan.notes, "unreached": unreached}))
    else:
        show(plan, results, time.monotonic() - began)
    if any(result.failures for result in results):
        raise typer.Exit(1)


def flags(**options: object) -> list[str]:
    """Options as they were typed, for a replay command."""
    listed = {name: v if isinstance(v, list) else [v] for name, v in options.items() if v}
    return [
        word for name, values in listed.items() for v in values for word in (f"--{name}", str(v))
    ]
