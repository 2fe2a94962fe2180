"""The page's server. It answers only its own page, on this computer."""

import json
import socketserver
import sys
from collections.abc import Callable, Mapping
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from typing import Any

from twinpath.errors import InputError, error_text, printable

LOOPBACK = "127.0.0.1"
MOST_BYTES = 2 * 2**20
TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
}
JSON = "application/json"
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}

Question = Callable[[object], object]
"""From a request's JSON to its answer's. It raises InputError for a wrong request."""


class Refusal(Exception):
    def __init__(self, status: HTTPStatus, reason: str) -> None:
        self.status, self.reason = status, reason


def page_files() -> dict[str, tuple[str, bytes]]:
    """Read once, so that no request's path ever reaches the file system."""
    found = (path for path in Path(__file__).with_name("page").iterdir() if path.suffix in TYPES)
    files = {f"/{path.name}": (TYPES[path.suffix], path.read_bytes()) for path in found}
    files["/"] = files.pop("/index.html")
    return files


class Handler(BaseHTTPRequestHandler):
    server: "Server"
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    timeout = 10

    def log_message(self, format: str, *args: Any) -> None:
        """A drag makes dozens of requests a second."""

    def version_string(self) -> str:
        return "twinpath"

    def send(self, status: int, kind: str, body: bytes) -> None:
        self.send_response(status)
        for name, value in {**HEADERS, "Content-Type": kind, "Content-Length": len(body)}.items():
            self.send_header(name, str(value))
        if status != HTTPStatus.OK:
            self.send_header("Connection", "close")
        self.end_headers()
        self.wfile.write(body)

    def send_error(self, code: int, message: str | None = None, explain: str | None = None) -> None:
        text = explain or HTTPStatus(code).phrase
        self.send(code, "text/plain; charset=utf-8", text.encode(errors="replace"))

    def read_body(self) -> bytes:
        length, *others = self.headers.get_all("Content-Length", ["0"])
        if others or "Transfer-Encoding" in self.headers or not length.isdecimal():
            raise Refusal(HTTPStatus.LENGTH_REQUIRED, "A request needs one Content-Length.")
        if len(length) > 10 or int(length) > MOST_BYTES:
            limit = f"A request may hold at most {MOST_BYTES >> 20} MiB."
            raise Refusal(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, limit)
        return self.rfile.read(int(length))

    def check_sender(self) -> None:
        """Another site's page can send to loopback, and can point its own name there too."""
        host, *others = self.headers.get_all("Host", [""])
        if others or host.lower() not in self.server.hosts:
            raise Refusal(HTTPStatus.FORBIDDEN, f"Open this page as {self.server.url}")
        origins = set(self.headers.get_all("Origin", [])) - {f"http://{host.lower()}"}
        sites = set(self.headers.get_all("Sec-Fetch-Site", [])) - {"none", "same-origin"}
        if origins or sites:
            reason = f"Another site may not use this page. Type {self.server.url} yourself."
            raise Refusal(HTTPStatus.FORBIDDEN, reason)

    def own_file(self, _: bytes) -> tuple[str, bytes]:
        if (found := self.server.files.get(self.path.partition("?")[0])) is None:
            raise Refusal(HTTPStatus.NOT_FOUND, "There is no such page.")
        return found

    def answer(self, body: bytes) -> tuple[str, bytes]:
        if (question := self.server.questions.get(self.path)) is None:
            raise Refusal(HTTPStatus.NOT_FOUND, "There is no such question.")
        if self.headers.get_content_type() != JSON:
            raise Refusal(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, f"A question must be {JSON}.")
        try:
            sent = json.loads(body)
        except (ValueError, RecursionError) as error:
            raise Refusal(HTTPStatus.BAD_REQUEST, "The request is not JSON.") from error
        try:
            return JSON, json.dumps(question(sent), separators=(",", ":")).encode()
        except InputError as error:
            raise Refusal(HTTPStatus.BAD_REQUEST, str(error)) from error
        except Exception as error:  # so that the page can say so, and not that the server is gone
            raise Refusal(HTTPStatus.INTERNAL_SERVER_ERROR, error_text(error)) from error

    def respond(self, content: Callable[[bytes], tuple[str, bytes]]) -> None:
        try:
            body = self.read_body()  # first, since closing on unread bytes can lose the refusal
            self.check_sender()
            self.send(HTTPStatus.OK, *content(body))
        except Refusal as refusal:
            self.send_error(refusal.status, explain=refusal.reason)

    def do_GET(self) -> None:
        self.respond(self.own_file)

    def do_POST(self) -> None:
        self.respond(self.answer)


class Server(socketserver.ThreadingTCPServer):
    """Not http.server's own, which asks the network for this computer's name."""

    daemon_threads = True
    request_queue_size = 64
    allow_reuse_address = sys.platform != "win32"  # there it lets two servers share a port

    def __init__(self, port: int, questions: Mapping[str, Question]) -> None:
        self.files, self.questions = page_files(), questions
        super().__init__((LOOPBACK, port), Handler)
        self.port = port = self.server_address[1]
        self.url = f"http://{LOOPBACK}:{port}/"
        self.hosts = {f"{name}:{port}".removesuffix(":80") for name in (LOOPBACK, "localhost")}

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A browser drops its connections when it reloads, and that is no news."""
        if (error := sys.exception()) and not isinstance(error, OSError):
            print(printable(f"twinpath: {error_text(error)}"), file=sys.stderr)
