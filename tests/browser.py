"""Headless Chromium, driven by its DevTools protocol over a pair of pipes."""

import base64
import contextlib
import json
import os
import select
import signal
import subprocess
import time

from real_hosts import program

PATIENCE = 60
FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-dev-shm-usage",
    "--no-proxy-server",
    "--remote-debugging-pipe",
    # Without these, each window spends a second on pages of Chromium's own.
    "--no-startup-window",
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess",
]
NO_NAMES = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
# Chromium reads commands from descriptor 3, and answers on 4.
ON_PIPES = 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1'
KEYS = {"Backspace": 8, "Tab": 9, "Enter": 13, "Escape": 27, " ": 32, "End": 35, "Home": 36}
KEYS |= {"ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40, "-": 189, ".": 190}
CONTROL, SHIFT = 2, 8


class Browser:
    def __init__(self, profile):
        command = [program("chromium"), *FLAGS, NO_NAMES, f"--user-data-dir={profile}"]
        if os.geteuid() == 0:
            command.append("--no-sandbox")
        self.child = subprocess.Popen(
            ["sh", "-c", ON_PIPES, "sh", *command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
        )
        self.unread, self.count, self.events = b"", 0, []

    def receive(self):
        while b"\0" not in self.unread:
            assert select.select([self.child.stdout], [], [], PATIENCE)[0], "Chromium is silent"
            more = os.read(self.child.stdout.fileno(), 2**20)
            assert more, "Chromium has stopped"
            self.unread += more
        message, self.unread = self.unread.split(b"\0", 1)
        return json.loads(message)

    def post(self, method, session, params):
        self.count += 1
        message = {"id": self.count, "method": method, "params": params}
        message |= {"sessionId": session} if session else {}
        self.child.stdin.write(json.dumps(message).encode() + b"\0")
        self.child.stdin.flush()
        return self.count

    def send(self, method, session=None, **params):
        """It says yes to any question that a page asks meanwhile."""
        number = self.post(method, session, params)
        while (answer := self.receive()).get("id") != number:
            self.events.append(answer)
            if answer.get("method") == "Page.javascriptDialogOpening":
                self.post("Page.handleJavaScriptDialog", answer["sessionId"], {"accept": True})
        assert "error" not in answer, answer
        return answer["result"]

    def close(self):
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self.child.pid, signal.SIGKILL)
        self.child.communicate()


class Tab:
    """With storage of its own, or that of the tab that it is `beside`."""

    def __init__(self, browser, beside=None):
        self.browser = browser
        if beside:
            self.context = beside.context
        else:
            self.context = browser.send("Target.createBrowserContext")["browserContextId"]
        made = browser.send("Target.createTarget", url="about:blank", browserContextId=self.context)
        self.session = browser.send("Target.attachToTarget", flatten=True, **made)["sessionId"]
        for domain in ("Page", "Runtime", "Log"):
            self.send(f"{domain}.enable")
        self.send("Emulation.setFocusEmulationEnabled", enabled=True)
        self.resize(1280, 900)

    def send(self, method, **params):
        return self.browser.send(method, self.session, **params)

    def events(self, method):
        mine = (each for each in self.browser.events if each.get("sessionId") == self.session)
        return [each["params"] for each in mine if each.get("method") == method]

    def resize(self, width, height):
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.send("Emulation.setDeviceMetricsOverride", **size)

    def visit(self, url):
        loads = len(self.events("Page.loadEventFired"))
        self.send("Page.navigate", url=url)
        until(lambda: self.send("Page.enable") or len(self.events("Page.loadEventFired")) > loads)

    def run(self, script):
        answer = self.send(
            "Runtime.evaluate", expression=script, awaitPromise=True, returnByValue=True
        )
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def of(self, selector, rest):
        return self.run(f"document.querySelector({json.dumps(selector)}).{rest}")

    def text(self, selector):
        return self.of(selector, "textContent")

    def box(self, selector):
        self.of(selector, "scrollIntoView({block: 'nearest'})")
        return self.of(selector, "getBoundingClientRect().toJSON()")

    def mouse(self, kind, x, y):
        held = {"button": "left", "buttons": int(kind != "Released"), "clickCount": 1}
        self.send("Input.dispatchMouseEvent", type=f"mouse{kind}", x=x, y=y, **held)

    def touch(self, kind, *points, **details):
        """Each finger is known by its place among the points."""
        fingers = [{"id": at, "x": x, "y": y} for at, (x, y) in enumerate(points)]
        self.send("Input.dispatchTouchEvent", type=f"touch{kind}", touchPoints=fingers, **details)

    def click(self, selector):
        box = self.box(selector)
        for kind in ("Pressed", "Released"):
            self.mouse(kind, box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def press(self, *keys, held=0):
        for key in keys:
            code = KEYS.get(key) or ord(key.upper())
            details = {"key": key, "windowsVirtualKeyCode": code, "modifiers": held}
            text = "" if held == CONTROL else {"Enter": "\r"}.get(key, key * (len(key) == 1))
            self.send("Input.dispatchKeyEvent", type="keyDown", text=text, **details)
            self.send("Input.dispatchKeyEvent", type="keyUp", **details)

    def allow(self, *permissions):
        self.browser.send(
            "Browser.grantPermissions", permissions=permissions, browserContextId=self.context
        )

    def download_to(self, folder):
        where = {"downloadPath": str(folder), "browserContextId": self.context}
        self.browser.send("Browser.setDownloadBehavior", behavior="allow", **where)

    def screenshot(self):
        """The window, as a PNG."""
        return base64.b64decode(self.send("Page.captureScreenshot")["data"])

    def errors(self):
        """What the page has thrown, and what its security policy has refused."""
        thrown = [each["exceptionDetails"] for each in self.events("Runtime.exceptionThrown")]
        logged = [each["entry"] for each in self.events("Log.entryAdded")]
        return thrown + [entry for entry in logged if entry["source"] == "security"]

    def close(self):
        self.browser.send("Target.disposeBrowserContext", browserContextId=self.context)


def until(condition):
    """The condition's first true value."""
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.025)
    return found
