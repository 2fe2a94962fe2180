"""How many programs that use real libraries port unedited: make port-libraries LIBRARIES=...

The folder holds the programs, named `use_*.py`, with their libraries installed beside them.
"""

import sys
import tempfile
import time
from pathlib import Path

from port_corpus import outcome


def main(folder):
    programs, passed = sorted(Path(folder).glob("use_*.py")), 0
    if not programs:
        raise SystemExit(f"no use_*.py in {folder!r}")
    with tempfile.TemporaryDirectory() as outputs:
        for program in programs:
            output, began = Path(outputs, f"{program.stem}.lua"), time.monotonic()
            kind, detail = outcome(program, output, "--tolerance", "1e-9")
            lines = output.read_text("utf-8").count("\n") if output.exists() else 0
            took = time.monotonic() - began
            print(f"{kind:18} {program.name:22} {lines:6} lines {took:4.0f} s {detail:.160}")
            passed += kind == "passes"
    print(f"{passed} of {len(programs)} pass")


if __name__ == "__main__":
    main(*sys.argv[1:])
