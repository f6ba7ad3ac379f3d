"""The three tools against a real server: an Ollama of our own on loopback, with SmolLM2-135M."""

import os
import shutil
import socket
import subprocess
import time

import numpy as np
import pytest
from support import ENVIRONMENT, ROOT, ct, given_names, shell

from colortools.comparatives.gold import Tuples
from colortools.names.parse.tables import BASIC_TERMS

OLLAMA = shutil.which("ollama", path=ENVIRONMENT["PATH"])
pytestmark = pytest.mark.skipif(not OLLAMA, reason="needs ollama")


@pytest.fixture
def url(tmp_path):
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        host = f"127.0.0.1:{free.getsockname()[1]}"
    settings = {
        "OLLAMA_HOST": host,
        "OLLAMA_NO_CLOUD": "1",
        "OLLAMA_MODELS": str(tmp_path / "models"),
    }
    log = tmp_path / "log"
    with log.open("wb") as file:
        own_home = {**os.environ, **settings, "HOME": str(tmp_path)}
        server = subprocess.Popen([OLLAMA, "serve"], env=own_home, stdout=file, stderr=file)
    try:
        while "Listening on" not in log.read_text():
            assert server.poll() is None, log.read_text()
            time.sleep(0.1)
        imported = shell("examples/served/import-smollm2.sh", ROOT, THREADS="1", **settings)
        assert imported.status == 0, imported.errors
        yield f"http://{host}/v1"
    finally:
        server.terminate()
        server.wait()
        shutil.rmtree(tmp_path / "models", ignore_errors=True)


def test_a_real_server_answers_all_three_tools(url):
    """This is one test, so that the server is started once however the tests are shared out."""
    served, names = ["--server", url, "--model", "smollm2-135m"], given_names("navy", "sky blue")

    # So small a model strays from any form that the server does not enforce.
    for row in ct("ask", *served, *names, "-n", 'say "hi"<|im_end|>').rows:
        assert row["estimate"] in row["answer"].lower() and row["family"] in BASIC_TERMS
    (term,) = ct("ask", *served, "--task", "name", "-n", "#ff0000").column("family")
    assert term in BASIC_TERMS
    (word,) = ct("compare", *served, *names, "--k", 0).column("comparative")
    assert word in Tuples().comparatives

    together = np.array(ct("embed", *served, *names).column("embedding"))
    (alone,) = ct("embed", *served, "--refresh", "-n", "sky blue").column("embedding")
    assert together.shape == (2, 576) and not np.allclose(*together, atol=1e-3)
    np.testing.assert_allclose(alone, together[1], atol=5e-3)

    assert ct("ask", "--server", url, "--model", "absent", *names).failed_with(1, "no model")
    no_v1 = ["--server", url.removesuffix("/v1"), "--model", "smollm2-135m"]
    assert ct("ask", *no_v1, *names).failed_with(1, "ends in /v1")
