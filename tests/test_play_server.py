"""The `play` command, and whom its server answers. Every request goes to a server made here."""

import contextlib
import http.client
import json
import os
import signal
import socket
import sys
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from browser import until
from playground import command, free_port, serving
from support import refusal
from twinpath.bridge.bundle import bundle
from twinpath.cli import play
from twinpath.cli.play import stages_for
from twinpath.errors import InputError
from twinpath.maps.options import MapOptions
from twinpath.render.playground import server as servers
from twinpath.render.playground.ready import ready_stages

JSON = {"Content-Type": "application/json"}


@pytest.fixture(scope="module")
def url():
    with serving(ready_stages()[:1]) as server:
        yield server.url


def connect(url):
    return http.client.HTTPConnection(urlsplit(url).netloc, timeout=60)


def request(url, path, body=None, headers=None):
    connection = connect(url)
    try:
        connection.request("GET" if body is None else "POST", path, body, headers or {})
        response = connection.getresponse()
        return response.status, response.read().decode(), response.headers
    finally:
        connection.close()


def ask(url, question, sent=None):
    status, text, _ = request(url, question, json.dumps(sent), JSON)
    assert status == 200, text
    return json.loads(text)


def test_it_listens_on_loopback_alone():
    with servers.Server(0, {}) as server:
        assert server.socket.getsockname()[0] == "127.0.0.1"


@pytest.mark.parametrize("name", ["127.0.0.1", "localhost"])
def test_its_own_page_is_answered(url, name):
    host = f"{name}:{urlsplit(url).port}"
    own = {"Host": host, "Origin": f"http://{host}", "Sec-Fetch-Site": "same-origin"}
    assert request(url, "/opening", "null", JSON | own)[0] == 200
    status, text, headers = request(url, "/", None, {"Host": host, "Sec-Fetch-Site": "none"})
    assert (status, "twinpath play" in text) == (200, True)
    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("Host", "other.example:{port}"),
        ("Host", "127.0.0.1.other.example:{port}"),
        ("Host", "127.0.0.1"),
        ("Host", ""),
        ("Origin", "http://other.example"),
        ("Origin", "http://127.0.0.1:1"),
        ("Origin", "https://127.0.0.1:{port}"),
        ("Origin", "null"),
        ("Sec-Fetch-Site", "cross-site"),
        ("Sec-Fetch-Site", "same-site"),
    ],
)
def test_no_other_host_or_origin_is_answered(url, name, value):
    foreign = {name: value.format(port=urlsplit(url).port)}
    for path, body in (("/", None), ("/main.js", None), ("/opening", "null")):
        status, _, headers = request(url, path, body, JSON | foreign)
        assert (status, headers["Access-Control-Allow-Origin"]) == (403, None)


@pytest.mark.parametrize(
    "path", ["/../server.py", "/%2e%2e/ready.toml", "/server.py", "/page/", "/opening", __file__]
)
def test_it_serves_no_file_but_its_own(url, path):
    assert request(url, path)[:2] == (404, "There is no such page.")


def test_its_files_name_no_other_site():
    for path, (_, content) in servers.page_files().items():
        assert b"://" not in content.replace(b'xmlns="http://www.w3.org/2000/svg"', b""), path


@pytest.mark.parametrize(
    ("path", "body", "headers", "status"),
    [
        ("/answer", "{}", {"Content-Type": "text/plain"}, 415),
        ("/answer", "", JSON | {"Content-Length": str(servers.MOST_BYTES + 1)}, 413),
        ("/answer", "", JSON | {"Content-Length": "9" * 5000}, 413),
        ("/answer", "", JSON | {"Content-Length": "-1"}, 411),
        ("/answer", "", JSON | {"Transfer-Encoding": "chunked"}, 411),
        ("/answer", "{", JSON, 400),
        ("/answer", b"\xff", JSON, 400),
        ("/answer", "[" * 100_000, JSON, 400),
        ("/answer", "[]", JSON, 400),
        ("/verdict", "[]", JSON, 400),
        ("/keep", "null", JSON, 404),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_wrong_request_is_refused_and_the_next_is_answered(url, path, body, headers, status):
    assert request(url, path, body, headers)[0] == status
    assert ask(url, "/stamp")["stamp"].isdigit()


def test_a_stalled_connection_holds_up_nobody_and_is_dropped(url, monkeypatch):
    address = "127.0.0.1", urlsplit(url).port
    half = b"POST /answer HTTP/1.1\r\nContent-Length: 9\r\n\r\n{"
    with socket.create_connection(address) as stalled:
        stalled.sendall(half)
        assert request(url, "/")[0] == 200
    monkeypatch.setattr(servers.Handler, "timeout", 0.05)
    with socket.create_connection(address, timeout=60) as stalled:
        assert stalled.recv(1) == b""


def children(process):
    found = []
    for path in Path("/proc").glob("[0-9]*/status"):
        with contextlib.suppress(OSError):  # it has ended meanwhile
            found += [path.parent.name] * (f"PPid:\t{process.pid}\n" in path.read_text())
    return found


@pytest.mark.skipif(sys.platform != "linux", reason="it looks for workers in /proc")
def test_a_session_writes_nothing_and_ctrl_c_ends_even_an_endless_call(tmp_path):
    endless = "tp.field_of_view = function() while true do end end"
    mine = f"local tp = (function()\n{bundle()}\nend)()\n{endless}\nreturn tp"
    files = {"mine.lua": mine, "a.csv": "0,1,0\n0,0,0\n"}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    env = os.environ | dict.fromkeys(["HOME", "TMPDIR"], str(tmp_path))
    env["BROWSER"] = "sh -c 'echo opened $0 >&2' %s"
    with command("a.csv", "--walls", 1, "--lua", "mine.lua", cwd=tmp_path, env=env) as process:
        assert process.stderr.readline() == f"opened {process.url}\n"
        scene = ask(process.url, "/opening")["stages"][0]["opening"]
        assert scene["floors"] == [[".#.", "..."]]
        waiting = connect(process.url)
        ticket = ask(process.url, "/answer", scene)["ticket"]
        assert ask(process.url, "/verdict", ticket) == {"differences": {}, "compared": 2}
        workers = until(lambda: children(process))
        waiting.request("POST", "/answer", json.dumps(scene | {"view": "view"}), JSON)
        assert request(process.url, "/")[0] == 200
        process.send_signal(signal.SIGINT)
        assert (process.communicate(timeout=60)[1], process.returncode) == ("", 0)
        waiting.close()
    assert not any(Path(f"/proc/{worker}").exists() for worker in workers)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == files


def test_a_port_that_is_taken_is_named(url):
    port = urlsplit(url).port
    assert f"--port {port}: " in refusal("play", "--no-open", "--port", port)


def test_a_second_play_takes_the_next_port_and_says_what_that_means(monkeypatch):
    with servers.Server(0, {}) as holder:
        first, second = holder.port, free_port()
        monkeypatch.setattr(play, "USUAL_PORTS", (first, second))
        with play.listen(None, {}) as server:
            said = play.greeting(server, None)
            assert server.port == second
            assert f"those that you saved on {first} do not show on this page" in said
            assert f"give --port {second}." in said
            assert f"give --port {second}." in play.greeting(server, 0)
            assert "port" not in play.greeting(server, second) + play.greeting(holder, None)
            with pytest.raises(InputError, match="are all taken"):
                play.listen(None, {})


def test_a_missing_lua_file_is_refused_at_once(tmp_path):
    assert "mine.lua: No such file" in refusal("play", "--no-open", "--lua", tmp_path / "mine.lua")


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        (None, {"walls": "1"}, "a ready scene has no use for --walls"),
        (None, {"moves": "six"}, "moves: expected"),
        (None, {"moves": "hex", "diagonal_cost": 70}, "diagonal_cost"),
        ("." * 1025, {}, "1024 a side; this map is 1025 x 1"),
        (("." * 513 + "\n") * 512, {}, "at most 262144 cells"),
    ],
    ids=["walls", "moves", "diagonal", "long", "large"],
)
def test_what_the_page_cannot_show_is_refused(tmp_path, text, options, words):
    path = text and tmp_path / "a.txt"
    if path:
        path.write_text(text)
    with pytest.raises(InputError, match=words):
        stages_for(path, MapOptions(**options))


def test_moves_and_a_diagonal_cost_apply_to_the_ready_scenes():
    for stage in stages_for(None, MapOptions(moves="cut", diagonal_cost=70)):
        scene = stage.for_page()["opening"]
        assert "moves cut\ndiagonal_cost 70\n" in stage.text(scene["floors"], scene["moves"])
