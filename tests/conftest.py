import csv
import os
import string
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
from hypothesis import HealthCheck, settings
from support import NAMES

settings.register_profile(
    "quick",
    derandomize=True,
    max_examples=150,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")

WORDS = "red green blue brown grey dark light pale is than more er the colour sky navy rose".split()  # noqa: SIM905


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
def tiny_models(tmp_path_factory):
    """Folders of random BERT, RoBERTa and T5 models, each with its own kind of tokenizer."""
    import torch
    import transformers as hub

    letters = string.ascii_lowercase + "[]<>_.0"
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *WORDS, *letters]
    pieces += ["##" + piece for piece in ("er", *letters)]
    unigrams = [("<pad>", 0), ("</s>", 0), ("<unk>", 0), *((f"▁{word}", -1) for word in WORDS)]
    unigrams += [(piece, -3) for piece in ("▁", "er", *letters)] + [("<extra_id_0>", 0)]
    size = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2}
    size |= {"intermediate_size": 64, "vocab_size": 400, "initializer_range": 0.3}
    built = {
        "bert": (
            hub.BertTokenizer(vocab={piece: i for i, piece in enumerate(pieces)}),
            lambda: hub.BertForMaskedLM(hub.BertConfig(**size, max_position_embeddings=256)),
        ),
        "roberta": (
            hub.RobertaTokenizer().train_new_from_iterator([" ".join(WORDS * 2) + " darker"], 330),
            lambda: hub.RobertaForMaskedLM(hub.RobertaConfig(**size, max_position_embeddings=258)),
        ),
        "t5": (
            hub.T5Tokenizer(vocab=[(piece, float(cost)) for piece, cost in unigrams], extra_ids=1),
            lambda: hub.T5ForConditionalGeneration(
                hub.T5Config(
                    vocab_size=400,
                    d_model=32,
                    d_kv=16,
                    d_ff=64,
                    num_layers=2,
                    num_heads=2,
                    decoder_start_token_id=0,
                )
            ),
        ),
    }
    folders = {}
    for kind, (tokenizer, build) in built.items():
        folders[kind] = str(tmp_path_factory.mktemp(kind))
        torch.manual_seed(0)
        build().save_pretrained(folders[kind])
        tokenizer.save_pretrained(folders[kind])
    return folders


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
