"""How much of a corpus `twinpath port --ascii` gets right: make port-corpus LIST=... ALGORITHMS=...

Each line of the list is `file.py:function`, in the folder of algorithms.
"""

import json
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import repeat
from pathlib import Path
from types import SimpleNamespace

from quick_port import differences
from twinpath.bridge.pool import Pool
from twinpath.harness.subject import python_file

JOBS = 2


def outcome(target, output, *options):
    command = [sys.executable, "-m", "twinpath", "port", target, "-o", output]
    done = subprocess.run(
        [*command, *options, "--seed", "1", "--json"], capture_output=True, text=True
    )
    if "Traceback (most recent call last)" in done.stderr:
        return "a traceback", done.stderr.splitlines()[-1]
    if done.returncode not in (0, 1):
        return "cannot be checked", done.stderr.strip()
    data = json.loads(done.stdout)
    if data["untranslated"]:
        return "not translated", data["untranslated"][0]["construct"]
    if data["inexact"]:
        return "may differ", data["inexact"][0]["construct"]
    if done.returncode and not data["failures"]:
        return "cannot be checked", ""
    if done.returncode:
        first = data["failures"][0]
        return "differs", f"{','.join(first['engines'])}: {first['summary']}: {first['input']}"
    return "passes", ""


def main(listed, algorithms):
    names, counts = Path(listed).read_text("utf-8").split(), Counter()
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(JOBS) as jobs, Pool() as pool:
        outputs = [Path(folder, f"{at}.lua") for at in range(len(names))]
        targets = (f"{algorithms}/{name}" for name in names)
        results = jobs.map(outcome, targets, outputs, repeat("--ascii"))
        for name, output, (kind, detail) in zip(names, outputs, results, strict=True):
            if kind == "passes":
                # Its doctests again, on the file as written, in the strictest sandbox.
                file, function = name.split(":")
                made = SimpleNamespace(lua=output.read_text("utf-8"), incomplete=())
                module = python_file.load(Path(algorithms, file))
                found = differences(pool, module, made, function, True, cases=0).get(function, "")
                kind, detail = (
                    ("gets a doctest wrong", found) if found.startswith("lua5") else (kind, "")
                )
            counts[kind] += 1
            print(f"{kind:18} {name} {detail:.200}", flush=True)
    for kind, count in counts.most_common():
        print(f"{count:4} of {len(names)} ({count / len(names):.0%}): {kind}")


if __name__ == "__main__":
    main(*sys.argv[1:])
