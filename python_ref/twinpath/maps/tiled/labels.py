"""The names, classes and custom properties by which an option can pick part of a map."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from twinpath.maps import fields
from twinpath.maps.fields import Record
from twinpath.maps.rules import NO, YES
from twinpath.maps.values import listing, quoted, value_of


def flattened(given: object, prefix: str = "") -> dict[str, str]:
    """From a list of names and values, or from the plain record of Lua and of old JSON."""
    if isinstance(given, list):
        items = (item for item in given if isinstance(item, dict))
        given = {fields.text(item, "name"): item.get("value", "") for item in items}
    found: dict[str, str] = {}
    for name, value in given.items() if isinstance(given, dict) else ():
        if isinstance(value, str | int | float):
            found[f"{prefix}{name}"] = str(value).lower() if isinstance(value, bool) else str(value)
        else:  # a property of a class has members
            found |= flattened(value, f"{prefix}{name}.")
    return found


@dataclass(frozen=True)
class Labels:
    names: frozenset[str] = frozenset()
    properties: dict[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, raw: Record, *name_keys: str) -> "Labels":
        names = frozenset(fields.text(raw, key) for key in name_keys) - {""}
        return cls(names, flattened(raw.get("properties")))

    def under(self, own: "Labels") -> "Labels":
        """What a layer inherits from its group, or an object from its tile."""
        return Labels(self.names | own.names, self.properties | own.properties)

    def knows(self, word: str) -> bool:
        name, _, wanted = (part.strip() for part in word.partition("="))
        if word in self.names or name not in self.properties:
            return word in self.names
        return not wanted or value_of(wanted) == value_of(self.properties[name])


def summary(labels: Iterable[Labels], leaving_out: set[str]) -> str:
    """For a message: the words that --walls could take."""
    properties: set[str] = set()
    names: set[str] = set()
    for each in labels:
        names |= each.names - leaving_out
        for name, value in each.properties.items():
            properties.add(name if value.lower() in YES + NO else f"{name}={value}")
    flags_first = sorted(properties, key=lambda word: ("=" in word, word))
    parts = [
        f"{kind} {listing(map(quoted, words))}"
        for kind, words in (("the properties", flags_first), ("the names", sorted(names)))
        if words
    ]
    return "; ".join(parts)
