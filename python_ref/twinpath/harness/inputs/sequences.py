"""Scripts of several lines: fresh ones, and ones that carry on from another."""

import contextlib
from collections import defaultdict
from typing import Any

from twinpath.harness.inputs.corpus import Corpus, Entry
from twinpath.harness.inputs.draw import Drawer, Palette
from twinpath.harness.inputs.menu import Menu
from twinpath.harness.inputs.places import Rejected
from twinpath.harness.inputs.size import size_of
from twinpath.harness.inputs.vary import Varier
from twinpath.harness.script.lines import EDIT, MOST_LINES, SELF, Line, Pick, Script, stand_ins
from twinpath.harness.subject.fitting import fits
from twinpath.types.shapes import Number

USUAL_LINES = 40
LONG_RUNS = (3, 5, 10, 20, 33)
OTHERS_SHARE, EDITS_SHARE, FED_SHARE = 0.3, 0.05, 0.15
"""Of a script's lines: those of other classes, edits, and those that use a held plain value."""


class Sequencer(Varier):
    def __init__(self, drawer: Drawer, corpus: Corpus, menu: Menu) -> None:
        super().__init__(drawer, corpus)
        self.menu = menu
        self.about: dict[str, dict[str, Line]] = defaultdict(dict)
        """By a table's row: the latest line of each kind that had to do with it."""
        self.learn_names()

    def learn_names(self) -> None:
        """Again, once the Lua's objects have shown which optional members they lack."""
        self.names, self.others = self.menu.own, self.menu.others

    def split(self, script: Script) -> tuple[Script, Script]:
        """The constructors that it opens with, and the rest."""
        opening = (at for at, line in enumerate(script) if line.name not in self.menu.constructors)
        at = next(opening, len(script))
        return script[:at], script[at:]

    def remember(self, row: str, line: Line) -> None:
        words = [value for value in line.arguments.values() if isinstance(value, str)]
        if words and line.name in self.names and self.known.all.issuperset(words):
            self.about[row][repr((line.name, words))] = line

    def any_line(self, names: list[str], palette: Palette, edits: float, feeds: float) -> Line:
        """It may raise Rejected."""
        if self.chance(edits):
            return self.menu.edit()
        is_other = self.others and self.chance(OTHERS_SHARE)
        line = self.menu.line(self.rng.choice(self.others if is_other else names), palette)
        return self.menu.fed(line) if self.chance(feeds) else line

    def lines(
        self, names: list[str], count: int, palette: Palette, edits: float, feeds: float
    ) -> Script:
        lines: Script = []
        for _ in range(count if names else 0):
            with contextlib.suppress(Rejected):
                lines.append(self.echoing(self.any_line(names, palette, edits, feeds), lines))
        return lines

    def drawn(self, palette: Palette) -> Script:
        """Of some members only: a call that undoes the others would keep the state shallow."""
        self.learn_names()
        names = self.rng.sample(
            self.names, self.rng.randint(min(2, len(self.names)), len(self.names))
        )
        longest = USUAL_LINES if self.menu.subject.is_class else 6
        count = self.rng.randint(1, self.rng.choice([4, 12, longest]))
        lines = self.lines(
            names, count, palette, self.rng.choice([0, 0, 3 * EDITS_SHARE]), FED_SHARE
        )
        if self.chance(0.2):  # an object that is made late may disturb the others
            at = self.rng.randint(0, len(lines))
            lines[at:at] = self.menu.more_objects(palette)
        return self.menu.supplied(self.menu.opening(palette) + lines, palette)

    def feeding(self, palette: Palette) -> Script:
        """A few lines that do little but pass values on, give them twice and change them."""
        self.learn_names()
        lines = self.lines(
            self.names, self.rng.randint(1, 4), palette, 0.2, self.rng.choice([0.2, 0.7])
        )
        first = self.lines(self.names, self.rng.choice([0, 1, 1]), palette, 0, 0)
        again = first if self.chance(0.4) else []
        return self.menu.supplied(self.menu.opening(palette) + first + lines + again, palette)

    def echoing(self, line: Line, earlier: Script, share: float = 0.4) -> Line:
        """Some arguments become those of earlier lines: what was bought is then used."""
        if not earlier or line.name == EDIT:
            return line
        arguments, shapes = dict(line.arguments), self.menu.arguments[line.name].fields
        for key, value in line.arguments.items():
            if key != SELF and self.chance(share if isinstance(value, str) else share / 2):
                _, other = self.rng.choice(earlier[-self.rng.choice([1, 3, MOST_LINES]) :])
                offers = [other[key]] if key in other else other.values()
                fitting = (v for v in offers if self.may_be_echoed(shapes.get(key), v, value))
                arguments[key] = next(fitting, value)
        return Line(line.name, arguments)

    def may_be_echoed(self, shape: Any, offer: Any, value: Any) -> bool:
        if isinstance(offer, Pick):
            return isinstance(value, Pick)
        is_plain = shape is not None and not any(
            isinstance(part, Pick) for part in stand_ins(offer)
        )
        return is_plain and fits(shape, offer) and not size_of(offer).is_wide

    def varied_line(self, line: Line) -> Line:
        """It may raise Rejected."""
        return Line(line.name, self.varied(self.menu.arguments[line.name], line.arguments))

    def next_line(self, earlier: Script) -> Line:
        """Mostly one that has done something new before."""
        entry, step = self.parent()
        line = entry.input[min(step, len(entry.input) - 1)]
        if line.name not in self.names or not self.chance(0.6):
            line = self.any_line(self.names, self.palette(), EDITS_SHARE, FED_SHARE)
        elif line.arguments and self.chance(0.25):
            with contextlib.suppress(Rejected):
                line = self.varied_line(line)
        return self.echoing(line, earlier)

    def extended(self, lines: Script, count: int) -> Script:
        lines = list(lines)
        for _ in range(count if self.names else 0):
            with contextlib.suppress(Rejected):
                lines.append(self.next_line(lines))
        return lines

    def with_tail(self, script: Script, step: int) -> Script:
        """The lines up to `step`, and a few more to show what they did."""
        opening, rest = self.split(script)
        return opening + self.extended(
            rest[: max(step + 1 - len(opening), 0)], self.rng.randint(0, 3)
        )

    def with_other_opening(self, opening: Script) -> Script:
        if not opening or self.chance(0.5 if self.menu.passed else 0.1):
            return opening + self.menu.more_objects(self.palette())
        at = self.rng.randrange(len(opening))
        return [*opening[:at], self.varied_line(opening[at]), *opening[at + 1 :]]

    def edited(self, opening: Script, lines: Script) -> tuple[Script, Script]:
        roll, at = self.rng.random(), self.rng.randint(0, len(lines))
        recent = max(len(lines) - self.rng.choice([1, 1, 2, 4]), 0)
        at = self.rng.choice([at, recent])
        if roll < 0.3 or not lines:
            return opening, self.extended(lines, self.rng.choice([1, 2, 4, 8]))
        if roll < 0.45:
            return opening, self.extended(lines[:at], self.rng.choice([1, 1, 2])) + lines[at:]
        if roll < 0.55:
            run = lines[at : at + self.rng.choice([1, 1, 2, 3])]
            repeated = run * (self.rng.choice(LONG_RUNS) // max(len(run), 1))
            return opening, lines[:at] + repeated + lines[at:]
        if roll < 0.65:
            return opening, [line for line in lines[:-1] if self.chance(0.7)] + lines[-1:]
        if roll < 0.77:
            other, step = self.parent()
            other_opening, before = self.split(other.lean(step))
            return self.rng.choice([opening, other_opening]), before + lines[
                self.rng.choice([0, recent]) :
            ]
        if roll < 0.83 or at == len(lines):
            return self.with_other_opening(opening), lines
        return opening, [*lines[:at], self.varied_line(lines[at]), *lines[at + 1 :]]

    def enlarged(self, line: Line) -> Line:
        """The same line with large amounts, which fill a counter at once."""
        fields, amount = self.menu.arguments[line.name].fields, self.rng.choice([10, 30, 100])
        amounts = {
            key: amount
            for key, shape in fields.items()
            if isinstance(shape, Number) and shape.whole and fits(shape, amount)
        }
        return Line(line.name, line.arguments | amounts)

    def with_every_method(self, script: Script, row: str | None) -> Script:
        """Then each member once, about the row of a table that the last line was about."""
        lines, earlier = list(script), self.split(script)[1]
        about = list(self.about[row].values()) if row and self.chance(0.7) else []
        keep = min(self.rng.choice([0.5, 1]), 10 / max(len(about), 1))
        for line in (line for line in about if self.chance(keep)):
            lines += [self.enlarged(line) if self.chance(0.5) else line] * self.rng.choice(
                [1, 1, 3]
            )
        for name in self.rng.sample(self.names, min(len(self.names), 12)):
            with contextlib.suppress(Rejected):
                fields = self.menu.arguments[name].fields
                _, arguments = self.echoing(self.menu.line(name, self.palette()), earlier, 0.9)
                slot = next((key for key in arguments if row and fits(fields[key], row)), None)
                lines.append(
                    Line(name, arguments | ({slot: row} if slot and self.chance(0.8) else {}))
                )
        return lines[:MOST_LINES]

    def after_getting(self, word: Any, script: Script) -> Script:
        """The lines, after those with which another input got a word into one of its fields."""
        branch = self.rng.choice(self.corpus.sources[word][-3:])
        source = self.corpus.holders[branch]
        its_opening, getting = self.split(source.lean(source.trace.taken[branch]))
        opening, lines = self.split(script)
        for at, (ours, theirs) in enumerate(zip(opening, its_opening, strict=False)):
            if ours.name == theirs.name:
                opening[at] = Line(ours.name, theirs.arguments | ours.arguments)
        at = self.rng.choice([0, len(lines) - 1, len(lines) - 1])
        return (opening + lines[:at] + getting + lines[at:])[:MOST_LINES]

    def asked_again(self, script: Script) -> Script:
        """Its last line once more, after a few others: what that kept may now be out of date."""
        names = self.others if self.others and self.chance(0.7) else self.names
        between = self.lines(names, self.rng.randint(1, 3), self.palette(), EDITS_SHARE, 0)
        return self.menu.supplied([*script, *between, script[-1]], self.palette())

    def made_from(self, entry: Entry, step: int) -> Script:
        if step < USUAL_LINES and self.chance(0.2 if self.others else 0.04):
            return self.asked_again(entry.lean(step))
        opening, lines = self.edited(*self.split(entry.lean(step)))
        while self.chance(0.3):
            opening, lines = self.edited(opening, lines)
        if len(lines) > min(max(2 * USUAL_LINES, step + 10), MOST_LINES - len(opening) - 3):
            raise Rejected
        script = opening + self.extended(lines, self.rng.randint(0, 3))
        return self.menu.supplied(script, self.palette()) if self.menu.passed else script
