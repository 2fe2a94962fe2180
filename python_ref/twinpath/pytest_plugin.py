"""Collects pairs. pytest loads this in every project, so it imports the harness only for a pair."""

import sys

import pytest


def pytest_pycollect_makeitem(
    collector: pytest.Collector, name: str, obj: object
) -> list[pytest.Item] | None:
    if "twinpath.harness.declare" not in sys.modules:
        return None
    from twinpath.harness.pytest_items import items

    return list(items(collector, name, obj)) or None
