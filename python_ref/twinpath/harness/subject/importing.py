"""Running the user's modules, with any failure as one message."""

import contextlib
import os
from collections.abc import Iterator

from twinpath.errors import InputError, error_text
from twinpath.harness.subject.signature import short_path
from twinpath.harness.watchdog import OutOfTime, WantsInput, frames, guarded

IMPORT_SECONDS = 20


@contextlib.contextmanager
def importing(what: object) -> Iterator[None]:
    # Compiling changes no result, but its time would count against the first call.
    os.environ.setdefault("NUMBA_DISABLE_JIT", "1")
    try:
        with guarded(IMPORT_SECONDS):
            yield
    except SyntaxError as error:
        where = f"{short_path(error.filename or str(what))}:{error.lineno or 1}"
        raise InputError(f"{where}: {type(error).__name__}: {error.msg}") from error
    except (Exception, SystemExit, OutOfTime, WantsInput) as error:
        stalled = f"still running after {IMPORT_SECONDS} s"
        reasons: dict[type, str] = {OutOfTime: stalled, WantsInput: "it waits for typed input"}
        reason = reasons.get(type(error)) or error_text(error)
        where = (frames(error) or [str(what)])[0].partition(": in ")[0]
        raise InputError(f"{where}: importing {what} failed: {reason}") from error
