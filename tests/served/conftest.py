"""A stand-in for a server of the OpenAI protocol, on loopback."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request)
        self.server.headers.append({key.lower(): value for key, value in self.headers.items()})
        status, reply = self.server.reply(self.path, request)
        content = reply if isinstance(reply, bytes) else json.dumps(reply).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Retry-After-Ms", "1")
        if 300 <= status < 400:
            self.send_header("Location", "/moved")
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *details):
        pass


class StandIn(ThreadingHTTPServer):
    """`answer` gets the user's message. It returns the model's text, or a status and a reply."""

    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.requests, self.headers = [], []
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.flags = ["--server", self.url, "--model", "stand-in"]
        self.keywords = {"server": self.url, "model": "stand-in"}
        self.answer = lambda question: '{"hex": "#FF0000"}'
        self.vector = lambda text: [len(text), ord(text[0]), 0.5]

    @property
    def questions(self):
        return [request["messages"][-1]["content"] for request in self.requests]

    def reply(self, path, request):
        if path == "/v1/embeddings":
            vectors = enumerate(map(self.vector, request["input"]))
            data = [{"index": at, "embedding": vector} for at, vector in vectors]
            # The protocol numbers the vectors, and does not promise their order.
            return 200, {"data": data[::-1]}
        if path != "/v1/chat/completions":
            return 404, b"404 page not found"
        answer = self.answer(request["messages"][-1]["content"])
        if isinstance(answer, tuple):
            return answer
        return 200, {"choices": [{"message": {"role": "assistant", "content": answer}}]}

    def handle_error(self, *details):
        """Some tests' clients hang up before the reply."""


@pytest.fixture
def stand_in():
    with StandIn() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(autouse=True)
def answer_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.delenv("COLORTOOLS_API_KEY", raising=False)
    return tmp_path / "cache"
