import csv
import os
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
from hypothesis import HealthCheck, settings
from support import NAMES
from tiny import WORDS, tiny_model

settings.register_profile(
    "quick",
    derandomize=True,
    max_examples=150,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.skipped and os.environ.get("FORBID_SKIPS"):
        report.outcome, report.longrepr = "failed", f"nothing may skip here: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def paints():
    with NAMES.open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


@pytest.fixture(scope="session")
def tiny_models():
    """The folder of a small, random BERT."""
    return {"bert": tiny_model("bert")}


@pytest.fixture(scope="session")
def vec_file(tmp_path_factory):
    """Random word vectors, in which "crimson" is a near synonym of "red"."""
    random = np.random.default_rng(0)
    vectors = {word: random.normal(size=24) for word in [*WORDS, "purple", "ish", "y", "-"]}
    vectors["crimson"] = vectors["red"] + 0.05 * random.normal(size=24)
    path = tmp_path_factory.mktemp("vectors") / "words.vec"
    lines = [f"{word} {' '.join(f'{x:.4f}' for x in vector)}" for word, vector in vectors.items()]
    path.write_text("\n".join([f"{len(lines)} 24", *lines, ""]))
    return path


@pytest.fixture
def server():
    """Serves `files` on loopback. A path in `cut` is broken off halfway."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            httpd.requests.append(self.path)
            content = httpd.files.get(self.path)
            self.send_response(404 if content is None else 200)
            if httpd.states_length:
                self.send_header("Content-Length", str(len(content or b"")))
            self.end_headers()
            if content and self.command == "GET":
                self.wfile.write(
                    content[: len(content) // 2] if self.path in httpd.cut else content
                )

        do_HEAD = do_GET

        def log_message(self, *details):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as httpd:
        httpd.files, httpd.cut, httpd.requests, httpd.states_length = {}, set(), [], True
        httpd.url = f"http://127.0.0.1:{httpd.server_port}"
        threading.Thread(target=httpd.serve_forever, args=(0.05,), daemon=True).start()
        yield httpd
        httpd.shutdown()
