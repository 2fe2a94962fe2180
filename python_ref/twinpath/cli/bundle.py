"""`twinpath bundle`"""

from twinpath.bridge import bundle as bundler
from twinpath.cli import options
from twinpath.cli.output import deliver


def bundle(output: options.Output = None, platform: options.Platform = None) -> None:
    """Write the Lua library as one file with no require."""
    deliver(bundler.bundle(platform).encode(), output, bundler.source_files())
