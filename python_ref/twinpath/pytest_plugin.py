"""Collects pairs. pytest loads this in every project, so it imports the harness only for a pair."""

import pytest


def pytest_pycollect_makeitem(
    collector: pytest.Collector, name: str, obj: object
) -> list[pytest.Item] | None:
    if (type(obj).__module__, type(obj).__name__) != ("twinpath.harness.pair", "Pair"):
        return None
    from twinpath.harness.pair import Pair
    from twinpath.harness.pytest_items import items

    return list(items(collector, name, obj)) if isinstance(obj, Pair) else None
