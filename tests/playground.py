"""`twinpath play`, as the tests start it and use its page."""

import atexit
import contextlib
import json
import re
import signal
import socket
import subprocess
import sys
import tempfile
import threading
from functools import cache, partial

import pytest

from browser import Browser, Tab, until
from twinpath.bridge import engines
from twinpath.render.playground.lua_side import LuaSide
from twinpath.render.playground.questions import Playground
from twinpath.render.playground.ready import ready_stages
from twinpath.render.playground.server import Server
from twinpath.suites.builtin import library_port

READY = ready_stages()
ACROSS = 26
"""The width of most ready scenes."""
WORLD = r'''twinpath world 2
moves eight
diagonal_cost 80
mark " 3
mark [ blocked
mark \ 2 opaque
mark ] 20
layer 1
..[[..]]
..\\""".
........
layer 2
........
.#####..
......~.
link 1,1,1 2,1,1 blocked
link 1,3,1 1,3,2 3 tag=%3Cb%3Eladder%5D%5D
link 8,3,1 1,1,1 1
link 8,3,2 8,3,1 2
'''
"""With marks that would end a string, in either language."""


SHARED = contextlib.ExitStack()
"""What is slow to start is started once, for all the files that use it."""
atexit.register(SHARED.close)


@cache
def shared_lua():
    side = LuaSide(engines.choose([])[0][0], cache(library_port))
    return SHARED.enter_context(contextlib.closing(side))


@cache
def shared_browser():
    profile = SHARED.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
    return SHARED.enter_context(contextlib.closing(Browser(profile)))


@cache
def ready_url():
    return SHARED.enter_context(serving(READY)).url


@pytest.fixture
def page():
    """A tab with empty storage."""
    made = Page(shared_browser())
    yield made
    errors = made.errors()
    made.close()
    assert errors == []


@pytest.fixture
def trap(page):
    page.open(ready_url())
    page.choose("stages", "Concave trap")
    return page


@contextlib.contextmanager
def playground_of(stages, lua=None, engine=None):
    if not (lua or engine):
        yield Playground(stages, shared_lua(), None)
        return
    read_port = partial(library_port, lua) if lua else cache(library_port)
    with contextlib.closing(LuaSide(engine or engines.choose([])[0][0], read_port)) as side:
        yield Playground(stages, side, lua and lua.name)


class Stoppable(Server):
    """It drops its connections when it closes, as a process does when it ends."""

    def __init__(self, *arguments):
        self.connections = []
        super().__init__(*arguments)

    def process_request(self, request, client_address):
        self.connections.append(request)
        super().process_request(request, client_address)

    @contextlib.contextmanager
    def restarted(self, stages):
        with playground_of(stages) as playground:
            self.questions = playground.questions()
            yield

    def server_close(self):
        for connection in self.connections:
            with contextlib.suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)
        super().server_close()


@contextlib.contextmanager
def serving(stages, lua=None):
    """In this process, which spares starting one."""
    with (
        playground_of(stages, lua) as playground,
        Stoppable(0, playground.questions()) as server,
    ):
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def free_port():
    with Server(0, {}) as server:
        return server.port


@contextlib.contextmanager
def command(*arguments, usual_ports=(0,), **settings):
    """The real command, but never on a user's own ports. Its address is the process's `url`."""
    script = f"from twinpath.cli import main, play; play.USUAL_PORTS = {usual_ports}; main.main()"
    line = [sys.executable, "-c", script, "play", *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    # A test that runs in a shell's background would otherwise hand on its deafness to Ctrl-C.
    hearing = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(line, preexec_fn=hearing, **pipes, **settings) as process:
        try:
            process.url = re.search(r"http://\S+", process.stdout.readline())[0]
            yield process
        finally:
            process.kill()


def is_whole_download(path):
    return path.suffix in (".txt", ".lua") and path.stat().st_size > 0


class Page(Tab):
    """Cells count from 0 here, as in Python."""

    def __init__(self, browser, beside=None):
        super().__init__(browser, beside)
        self.others = []

    def open(self, url):
        self.visit(url)
        return self.verdict()

    def new_tab(self, url):
        made = Page(self.browser, beside=self)
        self.others.append(made)
        made.open(url)
        return made

    def errors(self):
        return super().errors() + [error for other in self.others for error in other.errors()]

    def verdict(self):
        until(lambda: self.of("#verdict", "dataset.verdict") != "waiting")
        return self.of("#verdict", "dataset.verdict")

    def choose(self, group, words):
        labels = self.run(f"[...document.querySelectorAll('#{group} label')].map(l => l.innerText)")
        self.click(f"#{group} label:nth-of-type({labels.index(words) + 1})")
        return self.verdict()

    def enter(self, selector, value):
        """As a choice from a list, or a number that is typed."""
        # In one script, or a redraw in between would put the old value back.
        self.run(f"""{{
            const field = document.querySelector({json.dumps(selector)});
            field.value = {json.dumps(value)};
            field.dispatchEvent(new Event("input", {{bubbles: true}}));
            field.dispatchEvent(new Event("change", {{bubbles: true}}));
        }}""")
        return self.verdict()

    def point(self, cell, across, panel=0):
        """On a map of squares that is so many cells across."""
        box = self.box(f"#map-{panel}")
        size = box["width"] / across
        return box["x"] + (cell[0] + 0.5) * size, box["y"] + (cell[1] + 0.5) * size

    def drag(self, across, *cells):
        points = [self.point(cell, across) for cell in cells]
        self.mouse("Pressed", *points[0])
        for point in points[1:]:
            self.mouse("Moved", *point)
        self.mouse("Released", *points[-1])
        return self.verdict()

    def described(self, cell, across, panel=0):
        self.mouse("Moved", *self.point(cell, across, panel))
        return self.text("#readout")

    def colour(self, cell, across):
        size = self.of("#map-0", "width") / across
        x, y = (int((part + 0.5) * size) for part in cell)
        return self.of("#map-0", f"getContext('2d').getImageData({x}, {y}, 1, 1).data.join()")

    def rows(self):
        return self.variables()["MAP"].split()

    def caption(self, panel=0):
        return self.of(f"#panel-{panel} figcaption", "innerText").replace("\n", " ")

    def picture(self, panel=0):
        return self.of(f"#map-{panel}", "toDataURL()")

    def copied(self, language):
        self.allow("clipboardReadWrite", "clipboardSanitizedWrite")
        self.of("#done", "textContent = ''")
        self.click(f"#copy-{language}")
        assert until(lambda: self.text("#done")).startswith("Copied")
        return self.run("navigator.clipboard.readText()")

    def downloaded(self, button, folder):
        """The file, in a folder that must be new."""
        self.download_to(folder)
        self.click(button)
        return until(lambda: next(filter(is_whole_download, folder.glob("*")), None))

    def variables(self):
        """Those that the copied Python makes, when it is run."""
        exec(self.copied("python"), found := {"print": lambda *_: None})
        return found
