"""The pairs in a Python file and a Lua file, matched by name."""

import dataclasses
import enum
import functools
import inspect
from collections.abc import Sequence
from pathlib import Path
from typing import Any, cast

from twinpath.bridge.pool import Pool
from twinpath.errors import InputError
from twinpath.harness.pair import Pair, pair, read_port, split_target
from twinpath.harness.run import inputs_of, twin_name
from twinpath.harness.subject import python_file


def has_behaviour(made: Pair) -> bool:
    """Whether a class is a stateful port, not a record, enum or error."""
    kind = made.python
    is_value = isinstance(kind, type) and issubclass(kind, enum.Enum | BaseException | tuple | dict)
    return not is_value and bool(made.methods)


def members_left_out(made: Pair) -> list[str]:
    """Written methods that a sequence of calls does not make: static, class and special ones."""
    file = getattr(inspect.getmodule(made.python), "__file__", None)
    names = [
        f"{made.name}.{name}"
        for name, member in vars(made.python).items()
        if (code := getattr(getattr(member, "__func__", member), "__code__", None))
        if code.co_filename == file and name not in (*made.methods, "__init__", "__post_init__")
        if name.endswith("__") or not name.startswith("_")
    ]
    return [f"Not checked: {', '.join(names)}. Name a static method as file.py:Class.name."] * bool(
        names
    )


def discover(
    reference: str, port: str, platform: str | None, prelude: Path | None, engines: Sequence[str]
) -> tuple[list[Pair], list[str]]:
    """The pairs, and notes on what was left out. Each target is `file` or `file:name`."""
    (python_path, python_name), (lua_path, lua_name) = split_target(reference), split_target(port)
    if python_path.suffix == ".lua" or lua_path.suffix == ".py":
        raise InputError("expected the Python file first and the Lua file second")
    lua = read_port(lua_path, platform, prelude)
    module = python_file.load(python_path)
    notes: list[str] = []
    if name := python_name or lua_name:
        subject = functools.reduce(
            lambda at, part: getattr(at, part, None), name.split("."), cast(Any, module)
        )
        if not callable(subject):
            raise InputError(f"{python_path}: there is no function or class {name}")
        pairs = [pair(subject, lua, name=name, lua_name=lua_name)]
    else:
        found = [
            pair(subject, lua, name=name) for name, subject in python_file.public(module).items()
        ]
        pairs, notes = without_unported_classes(found, engines)
        notes += [note for made in found if made.is_class for note in members_left_out(made)]
    if not pairs:
        raise InputError(f"{python_path}: it defines no public function")
    for made in pairs:
        inputs_of(made)  # a missing hint is refused before anything runs
    return pairs, notes


def without_unported_classes(
    found: list[Pair], engines: Sequence[str]
) -> tuple[list[Pair], list[str]]:
    """A class may be only a helper or an argument's type, so it needs no twin."""
    classes = [made for made in found if inspect.isclass(made.python) and has_behaviour(made)]
    pairs = [made for made in found if not made.is_class]
    notes: list[str] = []
    if not classes:
        return pairs, notes
    with Pool() as pool:
        loads = pool.load(engines, classes[0].port, classes[0].seconds).values()
    functions = {name: twin for outcome in loads for name, twin in outcome.functions.items()}
    plain = [made for made in classes if not dataclasses.is_dataclass(made.python)] or classes
    for made in classes:
        twin = twin_name(made, functions)
        is_only_class = len(plain) == 1 and made is plain[0]
        if (twin and (twin != "new" or is_only_class)) or (is_only_class and not pairs):
            pairs.append(made)
        else:
            notes.append(f"The class {made.name} was not checked: the Lua has no {made.name}.new.")
    return pairs, notes
