"""Finding and loading models, against a mock of the hub on loopback."""

import hashlib
import io
import json
import re
import shutil
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
import torch
from huggingface_hub import constants
from safetensors.torch import load_file
from support import ct, shell
from tiny import tiny_model

OLD, NEW = "a" * 40, "b" * 40
FIRST_TOKEN = {
    "modules.json": b'[{"path": "1_Pooling", "type": "sentence_transformers.models.Pooling"}]',
    "1_Pooling/config.json": b'{"pooling_mode": "cls"}',
}


class MockHub(BaseHTTPRequestHandler):
    """Has one model, some/model. `server.commits` holds the files of each of its commits."""

    def do_GET(self):
        hub = self.server
        hub.requests.append(self.path)
        listing = re.fullmatch(r"/api/models/some/model(?:/revision/(\w+))?\??", self.path)
        file = re.fullmatch(r"/some/model/resolve/(\w+)/(.+)", self.path)
        tree = re.fullmatch(r"/api/models/some/model/tree/(\w+)\?.*", self.path)
        if not (listing or file or tree):
            return self.answer(404, {"X-Error-Code": "RepoNotFound"})
        revision = (listing or file or tree)[1] or "main"
        commit = hub.main if revision == "main" else revision
        if commit not in hub.commits:
            return self.answer(404, {"X-Error-Code": "RevisionNotFound"})
        if listing:
            names = [{"rfilename": name} for name in hub.commits[commit]]
            about = {"id": "some/model", "sha": commit, "siblings": names}
            return self.answer(200, {}, json.dumps(about).encode())
        if tree:
            entries = [
                {"type": "file", "path": name, "size": len(content), "oid": commit}
                for name, content in hub.commits[commit].items()
            ]
            return self.answer(200, {}, json.dumps(entries).encode())
        if hub.is_gated:
            return self.answer(401, {"X-Error-Code": "GatedRepo"})
        content = hub.commits[commit][file[2]]
        etag = hashlib.sha256(content).hexdigest()
        return self.answer(200, {"X-Repo-Commit": commit, "ETag": f'"{etag}"'}, content)

    do_HEAD = do_POST = do_GET

    def answer(self, status, headers, content=b""):
        self.send_response(status)
        for key, value in {**headers, "Content-Length": len(content)}.items():
            self.send_header(key, str(value))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(content)

    def log_message(self, *details):
        pass


def point_at(url, monkeypatch):
    """Set the hub's address, since its client reads HF_ENDPOINT only on import."""
    monkeypatch.setattr(constants, "ENDPOINT", url)
    template = url + "/{repo_id}/resolve/{revision}/{filename}"
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)


@pytest.fixture
def hub(tmp_path, monkeypatch):
    files = {path.name: path.read_bytes() for path in Path(tiny_model("bert")).iterdir()}
    with ThreadingHTTPServer(("127.0.0.1", 0), MockHub) as server:
        server.commits, server.main = {OLD: files, NEW: files | FIRST_TOKEN}, NEW
        server.requests, server.is_gated = [], False
        server.url, server.cache = f"http://127.0.0.1:{server.server_port}", tmp_path / "cache"
        point_at(server.url, monkeypatch)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(server.cache))
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_TELEMETRY", True)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def unplug(monkeypatch):
    """Moves the hub to a port of ours that refuses connections, or takes them and never answers."""
    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))

        def move(hangs=False):
            if hangs:
                port.listen()
            point_at(f"http://127.0.0.1:{port.getsockname()[1]}", monkeypatch)

        yield move


def embed(*flags, model="some/model"):
    return ct("embed", "--model", model, "-n", "red", *flags)


def local_vector(*flags):
    return embed(*flags, model=tiny_model("bert")).column("embedding")


def cache_as_transformers_does(hub):
    """The model and its tokenizer, but nothing of sentence-transformers."""
    folder = hub.cache / "models--some--model"
    shutil.copytree(tiny_model("bert"), folder / "snapshots" / NEW)
    (folder / "refs").mkdir()
    (folder / "refs/main").write_text(NEW)


def test_a_cached_model_asks_the_hub_nothing(hub):
    first = embed().rows
    hub.requests.clear()
    assert embed().rows == first == embed("--revision", NEW).rows
    assert not hub.requests


def test_a_revision_is_pinned_and_the_record_carries_its_commit(hub):
    (newest,), (pinned,) = embed().rows, embed("--revision", OLD).rows
    assert (newest["embedding_revision"], pinned["embedding_revision"]) == (NEW, OLD)
    assert [newest["embedding"]] == local_vector("--pooling", "cls")
    assert [pinned["embedding"]] == local_vector()
    assert embed("--revision", "v9").failed_with(1, "no revision 'v9'")
    assert embed("--revision", OLD, model=tiny_model("bert")).failed_with(2, "is a folder")


def test_another_programs_copy_is_completed_at_its_own_commit(hub):
    cache_as_transformers_does(hub)
    hub.main = OLD
    assert embed().column("embedding") == local_vector("--pooling", "cls")


@pytest.mark.parametrize("hangs", [False, True])
def test_another_programs_copy_loads_with_no_hub(hub, unplug, hangs):
    cache_as_transformers_does(hub)
    unplug(hangs)
    assert embed().column("embedding_revision") == [NEW]


def test_another_programs_copy_of_a_sentence_model_is_not_pooled_by_guess(hub, unplug):
    cache_as_transformers_does(hub)
    config = next(hub.cache.rglob("config.json"))
    config.write_text(config.read_text().replace("BertForMaskedLM", "BertModel"))
    unplug()
    assert embed().failed_with(1, "how to pool", "--pooling")
    assert embed("--pooling", "cls").column("embedding") == local_vector("--pooling", "cls")


def test_a_file_lost_from_the_cache_is_fetched_again(hub):
    first = embed().rows
    next(hub.cache.rglob("tokenizer.json")).unlink()
    assert embed().rows == first


def test_only_what_is_needed_is_fetched_and_no_conversion_is_started(hub):
    files, weights = hub.commits[NEW], io.BytesIO()
    torch.save(load_file(Path(tiny_model("bert"), "model.safetensors")), weights)
    del files["model.safetensors"]
    files["pytorch_model.bin"] = weights.getvalue()
    needed = set(files)
    files |= dict.fromkeys(["modeling.py", "tf_model.h5", "onnx/config.json"], b"unused")
    assert embed().column("embedding") == local_vector("--pooling", "cls")
    fetched = {path for path in hub.requests if not path.startswith("/api/")}
    assert fetched == {f"/some/model/resolve/{NEW}/{name}" for name in needed}


def test_each_failure_to_fetch_gets_its_own_cause(hub, unplug, tmp_path):
    assert embed(model="bret").failed_with(1, "cannot load model 'bret'", "check the spelling")
    assert embed(model="./no/such/folder").failed_with(1, "neither a folder")
    assert embed(model=tmp_path).failed_with(1, "no config.json")
    hub.is_gated = True
    assert embed().failed_with(1, "gated", "hf auth login")
    unplug()
    assert embed().failed_with(1, "unreachable")


def changed_model(folder, kind, **settings):
    shutil.copytree(tiny_model(kind), folder)
    config = json.loads((folder / "config.json").read_text())
    (folder / "config.json").write_text(json.dumps(config | settings))
    return folder


def test_a_config_cannot_ask_for_kernels(hub, tmp_path):
    keys = ("attn_implementation", "_attn_implementation", "_attn_implementation_internal")
    asking = dict.fromkeys([*keys, "experts_implementation"], "some/kernel")
    text = json.loads(Path(tiny_model("clip"), "config.json").read_text())["text_config"]
    folder = changed_model(tmp_path / "model", "clip", **asking, text_config=text | asking)
    # In a process of its own, so that every library takes the mock for the hub.
    result = shell(f"ct-embed -n red --model {folder}", HF_ENDPOINT=hub.url, HF_HOME=str(hub.cache))
    assert result.column("embedding") == embed(model=tiny_model("clip")).column("embedding")
    assert not hub.requests and not result.errors


def test_quantised_weights_and_a_missing_tokenizer_are_refused(hub, tmp_path):
    folder = changed_model(tmp_path / "a", "bert", quantization_config={"quant_method": "mxfp4"})
    assert embed(model=folder).failed_with(1, "quantised")
    folder = changed_model(tmp_path / "b", "bert")
    for path in folder.glob("tokenizer*"):
        path.unlink()
    assert embed(model=folder).failed_with(1, "tokenizer's files are missing")


def test_a_models_own_code_is_never_run(hub, tmp_path):
    (tmp_path / "config.json").write_text(
        '{"model_type": "own", "auto_map": {"AutoConfig": "own.Config"}}'
    )
    (tmp_path / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    assert embed(model=tmp_path).failed_with(1, "its own code")
    assert not (tmp_path / "ran").exists()
