"""All the rules, by name. Of those for one name, the first whose parameters fit is taken."""

from twinpath.translate.rules import (
    arrays,
    dicts,
    iteration,
    lists,
    numbers,
    ordering,
    patterns,
    reflection,
    sets,
    text,
    ufuncs,
)
from twinpath.translate.rules.rule import Rule

TABLES = (
    arrays,
    ufuncs,
    dicts,
    sets,
    iteration,
    lists,
    numbers,
    ordering,
    patterns,
    reflection,
    text,
)


def by_name() -> dict[str, list[Rule]]:
    """A rule whose first parameter takes anything is tried last, whichever table it is in."""
    rules: list[Rule] = [rule for table in TABLES for rule in table.RULES]
    found: dict[str, list[Rule]] = {}
    for rule in sorted(rules, key=lambda rule: rule.takes_anything):
        for name in rule.names:
            found.setdefault(name, []).append(rule)
    return found


RULES = by_name()
