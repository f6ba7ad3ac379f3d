"""The client that ct-ask, ct-embed and ct-compare share, against a stand-in."""

import json
import signal
import socket
import subprocess
import threading

import jsonschema
import numpy as np
import pytest
from openai.types.chat.completion_create_params import CompletionCreateParamsNonStreaming
from openai.types.embedding_create_params import EmbeddingCreateParams
from pydantic import TypeAdapter
from support import BIN, ct, given_names

import colortools

KEY = "sk-made-up-for-this-test"
NAMES = [f"shade {number}" for number in range(32)]


def color_for(question):
    """The stand-in answers "shade 7" with #000007."""
    return json.dumps({"hex": f"#{int(question.split(chr(34))[1].split()[1]):06d}"})


def ask(stand_in, *flags, names=("red",)):
    return ct("ask", *stand_in.flags, *given_names(*names), *flags)


def test_requests_have_the_form_that_the_protocols_reference_gives(stand_in):
    """The openai package's types are generated from that reference."""
    ask(stand_in, "--seed", 3)
    ask(stand_in, "--task", "name", names=["#ff0000"])
    ct("compare", *stand_in.flags, "-n", "navy", "-n", "blue")
    ct("embed", *stand_in.flags, "-n", "red")
    *chats, embedding = stand_in.requests
    for kind, requests in (
        (CompletionCreateParamsNonStreaming, chats),
        (EmbeddingCreateParams, [embedding]),
    ):
        reference = TypeAdapter(kind).json_schema()
        for request in requests:
            jsonschema.validate(request, reference)
            assert request.keys() <= reference["properties"].keys()
    rights = [{"hex": "#a0B1c2"}, {"term": "grey"}, {"comparative": "more purple"}]
    for chat, right in zip(chats, rights, strict=True):
        held_to = jsonschema.Draft202012Validator(chat["response_format"]["json_schema"]["schema"])
        assert held_to.is_valid(right)
        assert not any(map(held_to.is_valid, [{}, dict.fromkeys(right, "teal"), right | {"a": 1}]))
    assert (chats[0]["seed"], chats[0]["temperature"]) == (3, 0)


def test_sixteen_requests_are_open_at_once_and_rows_keep_their_order(stand_in):
    together = threading.Barrier(16, timeout=20)

    def answer(question):
        together.wait()
        return color_for(question)

    stand_in.answer = answer
    assert ask(stand_in, names=NAMES).column("estimate") == [f"#{n:06d}" for n in range(32)]


def test_an_answer_is_paid_for_once(stand_in):
    first = ask(stand_in, names=["red", "blue", "red"]).rows
    assert ask(stand_in, names=["red", "blue", "red"]).rows == first
    assert len(stand_in.requests) == 2
    for change in (["--model", "other"], ["--seed", 1], ["--prompt", "Colour of {}?"]):
        stand_in.requests.clear()
        assert ask(stand_in, *change).rows and len(stand_in.requests) == 1
    stand_in.answer = lambda question: '{"hex": "#00ff00"}'
    assert ask(stand_in, "--refresh").column("estimate") == ["#00ff00"]
    assert ask(stand_in).column("estimate") == ["#00ff00"]


def test_a_failed_run_keeps_its_answers_and_stops_asking(stand_in):
    stand_in.answer = lambda question: (503, {}) if "shade 5" in question else color_for(question)
    assert ask(stand_in, "--parallel", 1, names=NAMES).failed_with(1, "503", "kept for a rerun")
    assert len(stand_in.requests) == 5 + 3  # The openai package tries three times.
    stand_in.requests.clear()
    stand_in.answer = color_for
    assert len(ask(stand_in, names=NAMES).rows) == 32 and len(stand_in.requests) == 27


def test_ctrl_c_does_not_wait_for_the_server(stand_in):
    is_asked, may_answer = threading.Event(), threading.Event()
    stand_in.answer = lambda question: (is_asked.set(), may_answer.wait(60), "")[-1]
    command = [BIN / "ct-ask", *stand_in.flags, "-n", "red"]
    with subprocess.Popen(
        command,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as run:
        assert is_asked.wait(60)
        run.send_signal(signal.SIGINT)
        try:
            assert (run.wait(20), run.stderr.read()) == (130, b"")
        finally:
            may_answer.set()


@pytest.mark.parametrize(
    ("status", "reply", "phrases"),
    [
        (401, {"error": {"message": "no"}}, ["needs a key", "COLORTOOLS_API_KEY"]),
        (403, {"error": {"message": "not\nyours"}}, ["not yours", "COLORTOOLS_API_KEY"]),
        (404, {"error": {"message": "model 'stand-in' not found"}}, ["no model", "/v1/models"]),
        (404, b"404 page not found", ["ends in /v1"]),
        (307, b"", ["307", "--server"]),
        (429, {"error": "slow down"}, ["slow down", "--parallel"]),
        (400, {"error": {"message": "only 1", "param": "temperature"}}, ["--temperature 1"]),
        (200, b"<html>Sign in</html>", ["not JSON", "--server"]),
        (200, {"choices": []}, ["no chat completion"]),
    ],
)
def test_each_fault_of_a_server_is_one_line_with_its_cure(stand_in, status, reply, phrases):
    stand_in.answer = lambda question: (status, reply)
    result = ask(stand_in)
    assert result.failed_with(1, *phrases) and len(result.errors.splitlines()) == 1


def test_a_dead_or_silent_server_is_one_line():
    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))
        flags = ["--server", f"http://127.0.0.1:{port.getsockname()[1]}/v1", "--model", "m"]
        assert ct("embed", *flags, "-n", "red").failed_with(1, "cannot reach", "start the server")
        port.listen()
        assert ct("ask", *flags, "-n", "red", "--timeout", 0.05).failed_with(1, "--timeout")


def test_only_our_own_key_is_sent_and_only_to_the_server(stand_in, monkeypatch):
    for variable in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{variable}", "foreign")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "authorization: foreign\nX-Api-Key: foreign")
    # If either were obeyed, the stand-in would be asked for a path that it does not have.
    monkeypatch.setenv("OPENAI_BASE_URL", f"{stand_in.url}/elsewhere")
    monkeypatch.setenv("http_proxy", stand_in.url)
    monkeypatch.setenv("no_proxy", "")
    assert ask(stand_in).rows
    monkeypatch.setenv("COLORTOOLS_API_KEY", f"{KEY}\n")
    assert ask(stand_in, names=["blue"]).rows
    assert [each.get("authorization") for each in stand_in.headers] == [None, f"Bearer {KEY}"]
    assert "foreign" not in str(stand_in.headers)


@pytest.mark.parametrize("answer", [f"Your key is {KEY}", (401, KEY), (400, {"error": KEY})])
def test_the_key_is_in_no_record_message_or_cache(stand_in, monkeypatch, answer_cache, answer):
    monkeypatch.setenv("COLORTOOLS_API_KEY", KEY)
    stand_in.answer = lambda question: answer
    result = ask(stand_in)
    kept = [path.read_text() for path in answer_cache.rglob("*") if path.is_file()]
    assert len(kept) == isinstance(answer, str)
    assert KEY not in "".join([result.output.decode(), result.errors, *kept])


@pytest.mark.parametrize("tool", ["ask", "embed", "compare"])
def test_wrong_settings_are_refused_before_any_request(stand_in, tool):
    names = given_names("navy", "blue")
    assert ct(tool, "--server", stand_in.url, *names).failed_with(2, "--model")
    with_password = stand_in.url.replace("//", "//me:secret@")
    for url in (stand_in.url.removeprefix("http://"), with_password, f"{stand_in.url}?key=secret"):
        result = ct(tool, "--server", url, "--model", "m", *names)
        assert result.failed_with(2, "--server") and "secret" not in result.errors
    assert ct(tool, *stand_in.flags, *names, "--revision", "a").failed_with(2, "--revision")
    assert not stand_in.requests


def test_there_is_no_default_server():
    assert ct("ask", "-n", "red", "--model", "m").failed_with(2, "no default server")


def test_each_name_gets_its_own_vector_once(stand_in):
    names = [chr(65 + number % 26) * (1 + number) for number in range(70)]
    rows = colortools.embed([*names, names[0], {"name": None}], **stand_in.keywords)
    expected = [*map(stand_in.vector, [*names, names[0]]), None]
    assert [row["embedding"] for row in rows] == expected
    assert rows[0]["embedding_model"] == "stand-in"
    colortools.embed([names[5], "[MASK] blue"], **stand_in.keywords)
    assert sorted(len(request["input"]) for request in stand_in.requests) == [1, 6, 32, 32]
    assert stand_in.requests[-1]["input"] == ["[ MASK] blue"]


def test_served_vectors_are_averaged_over_templates(stand_in):
    (row,) = colortools.embed("red", template=["a {}", "{} paint"], **stand_in.keywords)
    assert row["embedding"] == np.mean([*map(stand_in.vector, ["a red", "red paint"])], 0).tolist()


@pytest.mark.parametrize(
    ("vector", "cause"),
    [(lambda text: [None], "numbers"), (lambda text: [1] * len(text), "length")],
)
def test_unsound_vectors_are_refused(stand_in, vector, cause):
    stand_in.vector = vector
    assert ct("embed", *stand_in.flags, "-n", "red", "-n", "blue").failed_with(1, cause)


def test_a_comparative_is_held_to_the_list(stand_in):
    words = {"navy": "darker", "ink": "bluer", "jet": "more like ink"}
    stand_in.answer = lambda text: json.dumps({"comparative": words[text.split('"')[-4]]})
    other = {"other": "sky blue", "other_hex": "#87ceeb"}
    pairs = [{"name": name, "hex": "#000080", **other} for name in words]
    result = ct("compare", *stand_in.flags, stdin=pairs)
    assert result.column("ranking") == [["darker"], ["bluer"], None]
    assert result.column("rank") == [1, None, None] and result.column("scores") == [None] * 3
    assert "more like ink" in result.column("answer")[2]
    assert "could not be read, not ranked (see answer): 1" in result.errors
    assert not any("#" in question for question in stand_in.questions)

    words["sky blue"] = "lighter"
    (total,) = ct("compare", *stand_in.flags, "--summary", stdin=pairs).rows
    # After a wrong word, the gold one is as likely at any of the other 52 places.
    after_a_miss = np.mean(1 / np.arange(2, 54))
    assert (total["n"], total["accuracy"]) == (2, 0.5)
    assert total["mrr"] == pytest.approx((1 + after_a_miss) / 2)
    assert total["mrr_swapped"] == pytest.approx(after_a_miss)
