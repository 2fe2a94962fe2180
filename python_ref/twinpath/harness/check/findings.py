"""What a search found, for the stages after it."""

from collections import Counter
from dataclasses import dataclass, field

from twinpath.bridge.trace import Branch, Chart
from twinpath.harness.observation import Observation, Skip
from twinpath.harness.script.lines import Script


@dataclass
class Findings:
    tried: Counter[str] = field(default_factory=Counter)
    """Distinct inputs, by engine."""
    compared: Counter[str] = field(default_factory=Counter)
    """Calls that gave a value on both sides, by line name."""
    shows_something: bool = False
    """Whether any call returned a value, called a callback, or was given a table."""
    tally: Counter[str] = field(default_factory=Counter)
    history: list[Script] = field(default_factory=list)
    """Every input that the engines were given, in order."""
    restarts: list[int] = field(default_factory=lambda: [0])
    """Where in the history both sides were loaded anew."""
    failing: list[Observation] = field(default_factory=list)
    passing: list[Observation] = field(default_factory=list)
    skipped: Counter[Skip] = field(default_factory=Counter)
    first_skipped: Observation | None = None
    stalled: list[Observation] = field(default_factory=list)
    """Wide inputs on which the Lua did not finish. It may be slow, or it may never end."""
    takers: dict[bool, Counter[Branch | None]] = field(
        default_factory=lambda: {True: Counter(), False: Counter()}
    )
    """By whether they agreed: how many inputs took each branch. Under None is all of them."""
    charts: tuple[Chart, Chart] = field(default_factory=lambda: (Chart(), Chart()))
    twins: dict[str, bool] = field(default_factory=dict)
    formless: set[str] = field(default_factory=set)
    unlike_host: dict[str, str] = field(default_factory=dict)
    """Where the Lua first drew a random number, or looked for a name that only the host has."""
    leaks: dict[str, str] = field(default_factory=dict)
    """Where a call first set each global that loading had not made."""
    cut_short: bool = False
    has_sets: bool = False
    """Whether the Python has a set among its constants."""

    def before(self, given: Script) -> list[Script]:
        at = next(at for at, each in enumerate(self.history) if each is given)
        return self.history[max(start for start in self.restarts if start <= at) : at]
