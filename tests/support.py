"""Helpers shared by the tests."""

import json
import os
import re
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from twinpath.bridge.bundle import bundle
from twinpath.bridge.state import State

ROOT = Path(__file__).parents[1]
DATA = ROOT.parent / "shared" / "data"
BUNDLE = ROOT / "lua" / "dist" / "twinpath.lua"
COMMAND = Path(sys.executable).with_name("twinpath")

needs_data = pytest.mark.skipif(
    not DATA.is_dir(), reason="the outside data is not beside this checkout"
)


def twinpath(*arguments, cwd=None):
    """Run the installed command, as a user would."""
    command = [COMMAND, *map(str, arguments)]
    env = os.environ | {"COLUMNS": "100"}
    done = subprocess.run(command, capture_output=True, text=True, cwd=cwd, env=env, timeout=300)
    assert "Traceback (most recent call last)" not in done.stderr, done.stderr
    return done


def twinpath_json(*arguments, cwd=None):
    done = twinpath(*arguments, "--json", cwd=cwd)
    assert done.returncode in (0, 1), done.stderr
    data = json.loads(done.stdout)
    assert data["ok"] == (done.returncode == 0)
    return data


def refusal(*arguments, cwd=None):
    """The one message of a call that must end with status 2."""
    done = twinpath(*arguments, cwd=cwd)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1), done
    return done.stderr


def write(folder, **files):
    """Write files named like port_lua for port.lua."""
    for name, text in files.items():
        (folder / ".".join(name.rsplit("_", 1))).write_text(
            textwrap.dedent(text).lstrip("\n"), "utf-8"
        )


def code_blocks(markdown, language):
    return re.findall(rf"^```{language}\n(.*?)^```", markdown, re.DOTALL | re.MULTILINE)


PLAIN_LUA = b"""
local ask, compile = ..., loadstring or load
print = function(...)
  local parts = { ... }
  for i = 1, select("#", ...) do parts[i] = tostring(parts[i]) end
  ask(table.concat(parts, " "))
end
return function(library, source, ...)
  local tp = library and compile(library)()
  require = library and function() return tp end or require
  return pcall(assert(compile(source, "=test")), ...)
end
"""


def run_lua(source, *arguments, engine="lua51", printed=None, library=True):
    """Run Lua with no sandbox, where `require` gives the library. One result, or a tuple."""
    lines = [] if printed is None else printed
    state = State(engine, PLAIN_LUA, lambda line: lines.append(line) or [], 4096)
    ok, *values = state(library and bundle(), source, *arguments)
    if not ok:
        raise RuntimeError(*values)
    return values[0] if len(values) == 1 else tuple(values)
