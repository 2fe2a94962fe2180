"""Whether a Python function's result varies with PYTHONHASHSEED, as the order of a set does."""

import functools
import inspect
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, cast

from twinpath.bridge.messages import Chunk, Port
from twinpath.bridge.pool import SECONDS
from twinpath.harness.check.compare import reply_at
from twinpath.harness.check.python_side import Limits, run_python
from twinpath.harness.inputs.codec import pack, unpack
from twinpath.harness.inputs.source import Inputs
from twinpath.harness.pair import Pair
from twinpath.harness.script.lines import Line, Script
from twinpath.harness.subject import python_file
from twinpath.harness.subject.controls import Controls
from twinpath.harness.subject.support import subject_of

# Two members come out in one order under all of these once in 128 times.
SEEDS = range(1, 9)
# Each process has the usual time limits. This is for a call that those cannot stop.
GIVE_UP_SECONDS = 300


def varies(pair: Pair, inputs: list[Script], controls: Controls) -> bool:
    """False too when another process cannot find the function or rebuild the inputs."""
    try:
        file = inspect.getfile(inspect.unwrap(pair.subject.python))
        names = [file, pair.subject.python.__qualname__, pair.subject.first.name]
        scripts = [[list(line) for line in script] for script in inputs]
        request = json.dumps([sys.path, *names, controls, pack(scripts)])
    except (TypeError, AttributeError):
        return False

    def answer(seed: int) -> str:
        try:
            return subprocess.run(
                [sys.executable, "-P", "-m", __name__],
                input=request,
                capture_output=True,
                text=True,
                env=os.environ | {"PYTHONHASHSEED": str(seed)},
                timeout=GIVE_UP_SECONDS,
            ).stdout
        except subprocess.TimeoutExpired:
            return ""

    with ThreadPoolExecutor(os.cpu_count()) as threads:
        return len(set(threads.map(answer, SEEDS)) - {""}) > 1


def serve() -> None:
    sys.path, file, qualified, name, controls, scripts = json.load(sys.stdin)
    function: Any = functools.reduce(getattr, qualified.split("."), python_file.load(Path(file)))
    port = Port(Chunk("", b""), shadowed=True)
    pair = Pair(name, subject_of(function, name), port, cast(Inputs, None))
    for script in unpack(scripts):
        run = run_python(
            pair, [Line(*line) for line in script], Limits(SECONDS, controls=Controls(*controls))
        )
        replies = (reply_at(run.replies, step) for step in range(len(run.replies)))
        print(ascii([(reply.values, reply.arguments) for reply in replies]))


if __name__ == "__main__":
    serve()
