"""Telling the files of an installed package that the reference only uses from its own."""

import importlib.metadata
import sys
from collections.abc import Collection
from pathlib import Path

from twinpath.harness.subject.signature import short_path


def is_installed(file: Path, module_name: str) -> bool:
    """Whether the folder that it is imported from has a record of installing it."""
    depth = module_name.count(".") + (file.name == "__init__.py")
    folder = file.parents[min(depth, len(file.parents) - 1)]
    distributions = importlib.metadata.distributions(path=[str(folder)])
    name = file.relative_to(folder).as_posix()
    return any(each.as_posix() == name for found in distributions for each in found.files or ())


def used_packages(files: Collection[str], own_packages: Collection[str]) -> dict[str, str]:
    """By file, for those of these that are in one."""
    found = {}
    for name, module in list(sys.modules.items()):
        package, file = name.partition(".")[0], getattr(module, "__dict__", {}).get("__file__")
        is_named = isinstance(file, str) and short_path(file) in files
        if is_named and package not in own_packages and is_installed(Path(str(file)), name):
            found[short_path(str(file))] = package
    return found
