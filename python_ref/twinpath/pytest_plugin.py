"""Collects pairs. pytest loads this in every project, so it imports the harness only for a pair."""

import sys
from collections.abc import Generator

import pytest


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(
    collector: pytest.Collector,
) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
    report = yield
    is_python = isinstance(collector, pytest.Module | pytest.Class)
    if is_python and report.passed and "twinpath.harness.declare" in sys.modules:
        from twinpath.harness.pytest_items import items

        report.result += items(collector)
    return report
