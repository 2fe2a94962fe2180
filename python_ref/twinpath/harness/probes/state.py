"""Whether a module's functions may keep state between calls."""

import collections
import dis
from collections.abc import Sequence
from typing import Any

from twinpath.harness.probes.reach import Reach, nested_code

CHANGES = {
    *("append", "appendleft", "extend", "insert", "pop", "popleft", "popitem", "remove", "clear"),
    *("add", "discard", "update", "setdefault", "sort", "reverse", "next", "heappush", "heappop"),
    *("STORE_SUBSCR", "DELETE_SUBSCR", "STORE_ATTR"),
}


def can_change(value: Any) -> bool:
    is_container = isinstance(value, list | dict | set | collections.deque)
    is_object = (
        not callable(value) and hasattr(value, "__dict__") and not hasattr(value, "__spec__")
    )
    return is_container or is_object or hasattr(value, "__next__")


def may_keep_state(functions: Sequence[Any]) -> bool:
    """If one sets a global, or names a global that can change and also changes something."""
    for function in Reach(functions[0], functions[1:], ()).functions:
        codes = list(nested_code(function.__code__))
        names = {name for code in codes for name in code.co_names}
        steps = {step.opname for code in codes for step in dis.get_instructions(code)}
        has_state = any(can_change(function.__globals__.get(name)) for name in names)
        if "STORE_GLOBAL" in steps or (has_state and CHANGES & (names | steps)):
            return True
    return False
