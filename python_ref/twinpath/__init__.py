"""Heat maps, paths and line of sight on grids: the Python twin of the Lua library."""

import importlib
from typing import TYPE_CHECKING

from twinpath.reference.version import version

__version__ = version

if TYPE_CHECKING:
    from twinpath.library import *  # noqa: F403
    from twinpath.library import __all__ as __all__
else:
    # The names wait until one is used. Each engine's process imports this package and needs none
    # of them, and they would more than double the time that it takes to start.

    def _load_library() -> None:
        library = importlib.import_module("twinpath.library")
        globals().update({name: getattr(library, name) for name in ["__all__", *library.__all__]})

    def __getattr__(name: str) -> object:
        _load_library()
        if name not in globals():
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return globals()[name]

    def __dir__() -> list[str]:
        _load_library()
        return list(globals())
