"""Measure everything, and rewrite the figures and chart of docs/performance.md."""

import argparse
import re
import statistics
import sys
from pathlib import Path

import alone
import chart
import peers
from measure import ENGINES, Map, table

DOCS = Path(__file__).parents[1] / "docs"
HEADLINE = ("den520d", "lak303d", "16room_000", "random512-25-0")


def peer_tables(scores: peers.Scores, names: list[str]) -> dict[str, str]:
    comparisons, headline = list(scores.comparisons.values()), [n for n in names if n in HEADLINE]
    speedups: list[alone.Row] = [
        [
            f"{c.work}: {c.peer}",
            c.speedup(headline),
            c.speedup(names),
            *(c.speedup([n]) for n in names),
        ]
        for c in comparisons
    ]
    ours = {c.work: [c.times[name][0] for name in names] for c in comparisons}
    set_up: list[alone.Row] = [
        [who, *(statistics.median(column) for column in zip(*times.values(), strict=True))]
        for who, times in scores.set_up.items()
    ]
    wrong: list[alone.Row] = [
        [who, f"{sum(bad)} of {len(bad)}"] for who, bad in scores.too_long.items()
    ]
    return {
        "speedups": table(["times faster", "first four", "all", *names], speedups),
        "times": table(["twinpath, ms", *names], [[work, *times] for work, times in ours.items()]),
        "set-up": table(["ms, median map", "preparation", "first path"], set_up),
        "optimal": table(["", "paths too long"], wrong),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--maps", type=Path, required=True, help="Moving AI .map and .scen files")
    parser.add_argument("--peers", type=Path, required=True, help="holds Jumper/ and rotLove/")
    given = parser.parse_args()
    needed = [given.peers / "Jumper/jumper", given.peers / "rotLove/src"]
    for path in [*needed, *(given.maps / f"{name}.map.scen" for name in HEADLINE)]:
        if not path.exists():
            parser.error(f"{path} is missing; see docs/performance.md")
    others = sorted(path.stem for path in given.maps.glob("*.map") if path.stem not in HEADLINE)
    levels = [Map(given.maps / f"{name}.map") for name in (*HEADLINE, *others)]
    scores = peers.Scores()
    for measure in (peers.paths, peers.heat_maps, peers.views):
        for level in levels:
            print(measure.__name__, level.name, file=sys.stderr, flush=True)
            measure(level, given.peers, scores)
    rows = alone.repairs(levels[2]) + alone.small_queries() + alone.growth() + alone.chase()
    tables = peer_tables(scores, [level.name for level in levels]) | {
        "alone": table(["ms", *ENGINES], rows),
        "memory": table(["bytes a cell", *ENGINES], alone.memory()),
    }
    page = (DOCS / "performance.md").read_text(encoding="utf-8")
    for name, text in tables.items():
        print(text, end="\n\n")
        page = re.sub(rf"(<!-- {name} -->\n)(\|.*\n)*", rf"\g<1>{text}\n", page)
    (DOCS / "performance.md").write_text(page, encoding="utf-8")
    chart.draw(list(scores.comparisons.values()), DOCS / "pictures" / "speed.png")


if __name__ == "__main__":
    main()
