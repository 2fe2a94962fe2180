"""Sequences of calls to an object: fresh ones, and ones that carry on from another."""

import contextlib
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from twinpath.harness.inputs.corpus import Corpus, Entry
from twinpath.harness.inputs.draw import Drawer, Palette
from twinpath.harness.inputs.places import Rejected
from twinpath.harness.inputs.size import size_of
from twinpath.harness.inputs.vary import Varier
from twinpath.harness.subject.shapes import Number, Record, fits
from twinpath.harness.subject.signature import Arguments
from twinpath.harness.subject.subjects import MOST_CALLS, Input

Call = tuple[str, Arguments]
USUAL_CALLS = 40
LONG_RUNS = (3, 5, 10, 20, 33)


class Sequencer(Varier):
    def __init__(
        self, drawer: Drawer, corpus: Corpus, new: Record, methods: Mapping[str, Record]
    ) -> None:
        super().__init__(drawer, corpus)
        self.new, self.methods, self.names = new, methods, list(methods)
        self.about: dict[str, dict[str, Call]] = defaultdict(dict)
        """By a table's row: the latest call of each kind that had to do with it."""

    def remember(self, row: str, call: Call) -> None:
        words = [value for value in call[1].values() if isinstance(value, str)]
        if words and call[0] in self.methods and self.known.all.issuperset(words):
            self.about[row][repr((call[0], words))] = call

    def drawn(self, palette: Palette) -> Input:
        """Of some methods only: a call that undoes the others would keep the state shallow."""
        names = self.rng.sample(
            self.names, self.rng.randint(min(2, len(self.names)), len(self.names))
        )
        calls: list[Call] = []
        for _ in range(self.rng.randint(1, self.rng.choice([4, 12, USUAL_CALLS])) if names else 0):
            name = self.rng.choice(names)
            with contextlib.suppress(Rejected):
                calls.append(
                    self.echoing((name, self.drawer.value(self.methods[name], palette)), calls)
                )
        return {"new": self.drawer.value(self.new, palette), "calls": calls}

    def echoing(self, call: Call, earlier: list[Call], share: float = 0.4) -> Call:
        """Some arguments become those of earlier calls: what was bought is then used."""
        name, arguments = call[0], dict(call[1])
        for key, value in call[1].items():
            if earlier and self.chance(share if isinstance(value, str) else share / 2):
                _, other = self.rng.choice(earlier[-self.rng.choice([1, 3, MOST_CALLS]) :])
                offers = [other[key]] if key in other else other.values()
                shape = self.methods[name].fields.get(key)
                fitting = (v for v in offers if shape and fits(shape, v) and not size_of(v).is_wide)
                arguments[key] = next(fitting, value)
        return name, arguments

    def next_call(self, earlier: list[Call]) -> Call:
        """Mostly one that has done something new before."""
        entry, step = self.parent()
        if (
            step
            and self.chance(0.6)
            and (call := entry.input["calls"][step - 1])[0] in self.methods
        ):
            if call[1] and self.chance(0.25):
                with contextlib.suppress(Rejected):
                    call = call[0], self.varied(self.methods[call[0]], call[1])
        else:
            name = self.rng.choice(self.names)
            call = name, self.drawer.value(self.methods[name], self.palette())
        return self.echoing(call, earlier)

    def extended(self, calls: list[Call], count: int) -> list[Call]:
        calls = list(calls)
        for _ in range(count if self.names else 0):
            with contextlib.suppress(Rejected):
                calls.append(self.next_call(calls))
        return calls

    def with_tail(self, given: Input, step: int) -> Input:
        """The calls up to `step`, and a few more to show what they did."""
        return {
            "new": given["new"],
            "calls": self.extended(given["calls"][:step], self.rng.randint(0, 3)),
        }

    def edited(self, new: Any, calls: list[Call]) -> tuple[Any, list[Call]]:
        roll, at = self.rng.random(), self.rng.randint(0, len(calls))
        recent = max(len(calls) - self.rng.choice([1, 1, 2, 4]), 0)
        at = self.rng.choice([at, recent])
        if roll < 0.3 or not calls:
            return new, self.extended(calls, self.rng.choice([1, 2, 4, 8]))
        if roll < 0.45:
            return new, self.extended(calls[:at], self.rng.choice([1, 1, 2])) + calls[at:]
        if roll < 0.55:
            run = calls[at : at + self.rng.choice([1, 1, 2, 3])]
            return new, calls[:at] + run * (self.rng.choice(LONG_RUNS) // max(len(run), 1)) + calls[
                at:
            ]
        if roll < 0.65:
            return new, [call for call in calls[:-1] if self.chance(0.7)] + calls[-1:]
        if roll < 0.77:
            other, step = self.parent()
            before = other.lean(step)["calls"]
            return self.rng.choice([new, other.input["new"]]), before + calls[
                self.rng.choice([0, recent]) :
            ]
        if roll < 0.83 or at == len(calls) or not calls[at][1] or calls[at][0] not in self.methods:
            return self.varied(self.new, new), calls
        name, arguments = calls[at]
        return new, [
            *calls[:at],
            (name, self.varied(self.methods[name], arguments)),
            *calls[at + 1 :],
        ]

    def enlarged(self, call: Call) -> Call:
        """The same call with large amounts, which fill a counter at once."""
        fields, amount = self.methods[call[0]].fields, self.rng.choice([10, 30, 100])
        return call[0], call[1] | {
            key: amount
            for key, shape in fields.items()
            if isinstance(shape, Number) and shape.whole and fits(shape, amount)
        }

    def with_every_method(self, given: Input, row: str | None) -> Input:
        """Then each method once, about the row of a table that the last call was about."""
        calls = list(given["calls"])
        about = list(self.about[row].values()) if row and self.chance(0.7) else []
        keep = min(self.rng.choice([0.5, 1]), 10 / max(len(about), 1))
        for call in (call for call in about if self.chance(keep)):
            calls += [self.enlarged(call) if self.chance(0.5) else call] * self.rng.choice(
                [1, 1, 3]
            )
        for name in self.rng.sample(self.names, min(len(self.names), 12)):
            with contextlib.suppress(Rejected):
                fields = self.methods[name].fields
                _, arguments = self.echoing(
                    (name, self.drawer.value(self.methods[name], self.palette())),
                    given["calls"],
                    0.9,
                )
                slot = next((key for key in arguments if row and fits(fields[key], row)), None)
                calls.append((name, arguments | ({slot: row} if slot and self.chance(0.8) else {})))
        return given | {"calls": calls[:MOST_CALLS]}

    def after_getting(self, word: Any, given: Input) -> Input:
        """The calls, after those with which another input got a word into one of its fields."""
        branch = self.rng.choice(self.corpus.sources[word][-3:])
        source = self.corpus.holders[branch]
        first, calls = source.lean(source.trace.taken[branch]), given["calls"]
        at = self.rng.choice([0, len(calls) - 1, len(calls) - 1])
        new = first["new"] | given["new"]
        return {"new": new, "calls": (calls[:at] + first["calls"] + calls[at:])[:MOST_CALLS]}

    def made_from(self, entry: Entry, step: int) -> Input:
        new, calls = self.edited(entry.input["new"], entry.lean(step)["calls"])
        while self.chance(0.3):
            new, calls = self.edited(new, calls)
        if len(calls) > min(max(2 * USUAL_CALLS, step + 10), MOST_CALLS - 3):
            raise Rejected
        return self.with_tail({"new": new, "calls": calls}, len(calls))
