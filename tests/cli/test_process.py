"""Terminals, pipes, signals and limits, which need a real process."""

import contextlib
import gzip
import os
import pty
import select
import signal
import subprocess

import pytest
from support import BIN, ENVIRONMENT, NAMES, shell

from colortools.errors import FAILURE_MARK

CAPPED = "ulimit -v 1500000 -t 60; export OPENBLAS_NUM_THREADS=1;"


def on_terminal(*command, **environment):
    ours, theirs = pty.openpty()
    settings = {
        **ENVIRONMENT,
        "TERM": "xterm",
        "COLORTERM": "truecolor",
        "COLUMNS": "120",
        "NO_COLOR": "",
    }
    process = subprocess.Popen(
        command, stdin=theirs, stdout=theirs, stderr=theirs, env=settings | environment
    )
    os.close(theirs)
    shown = b""
    with contextlib.suppress(OSError):
        while chunk := os.read(ours, 65536):
            shown += chunk
    os.close(ours)
    return process.wait(), shown.decode()


def started(*command):
    pipe = subprocess.PIPE
    return subprocess.Popen(
        [BIN / command[0], *command[1:]],
        stdin=pipe,
        stdout=pipe,
        stderr=pipe,
        bufsize=0,
        # A suite that was started in the background would hand down its deafness to Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def test_a_terminal_gets_swatches_and_names_stay_text():
    status, shown = on_terminal("ct-estimate", "-n", "[bold]red\x1b]0;x\x07 :smile:")
    assert status == 0 and "\x1b[48;2;" in shown
    assert r"[bold]red\x1b]0;x\x07 :smile:" in shown and "\x07" not in shown
    assert "48;2;" not in on_terminal("ct-estimate", "-n", "red", NO_COLOR="1")[1]


def test_a_terminal_on_stdin_gets_usage():
    status, shown = on_terminal("ct-score")
    assert status == 2 and "Usage: ct-score" in shown


@pytest.mark.parametrize(
    ("flags", "pieces"),
    [
        ([], ['{"name": "red", "hex": null, "x": "é"}\n'.encode(), b'{"name": "blue"}\n']),
        ([], [b"name,hex\nred,#ff0000\n", b"blue,#0000ff\n"]),
        (["--input-format", "lines"], [b"red\n", b"blue\n"]),
    ],
)
def test_a_slow_producers_rows_are_not_held_back(flags, pieces):
    with started("ct-score", *flags) as process:
        for piece, name in zip(pieces, (b"red", b"blue"), strict=True):
            process.stdin.write(piece)
            assert select.select([process.stdout], [], [], 60)[0]
            assert b'"name":"%s"' % name in process.stdout.readline()


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_closed_pipe_ends_quietly(unbuffered):
    result = shell(f"ct-estimate {NAMES} | head -1", PYTHONUNBUFFERED=unbuffered)
    assert (result.status, result.errors, result.output.count(b"\n")) == (141, "", 1)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_quietly_and_leaves_no_draft(stop, tmp_path):
    with started("ct-filter", "--rejects", tmp_path / "rejects.jsonl") as process:
        process.stdin.write(b'{"name": "red"}\n')
        assert select.select([process.stdout], [], [], 60)[0]
        assert list(tmp_path.iterdir())
        process.send_signal(stop)
        assert (process.wait(), process.stderr.read()) == (128 + stop, b"")
        assert FAILURE_MARK in process.stdout.read()
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("target", ["> /dev/full", "-o /dev/full", "--format csv > /dev/full"])
@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_disk_gets_one_line(target):
    result = shell(f"ct-estimate -n red {target}")
    assert result.failed_with(1, "No space left") and result.errors.count("\n") == 1


@pytest.mark.parametrize(
    "failing",
    [
        "ct-score list.csv",
        "ct-score missing.csv",
        "ct-score --no-such-option",
        "ct-score list.csv | gzip",
        "ct-filter -n red -n http://a.b --check",
        "ct-filter -n red -n http://a.b --check --format xlsx",
    ],
)
def test_a_failure_goes_down_the_pipe_and_leaves_files_alone(failing, tmp_path):
    table = "name,hex\nNavy,#1b2a49\nSage,#9caf8\n"
    (tmp_path / "list.csv").write_text(table)
    result = shell(f"set +o pipefail; {failing} | ct-score --skip-bad -o list.csv", tmp_path)
    assert result.failed_with(1, "further up the pipe")
    assert (tmp_path / "list.csv").read_text() == table


def test_a_failed_check_leaves_a_redirected_file_clean(tmp_path):
    assert shell("ct-filter -n red -n http://a.b --check > kept", tmp_path).status == 1
    assert (tmp_path / "kept").read_text() == '{"name":"red","hex":null}\n'


def test_closed_streams_give_no_traceback():
    assert shell("ct-score <&-").failed_with(2, "stdin is closed")
    assert shell("ct-score -n red >&-").failed_with(2, "stdout is closed")
    assert len(shell("ct-filter -n red 2>&-").rows) == 1


def test_ctrl_c_while_a_tool_is_imported_is_quiet():
    result = shell("python -c 'import colortools.cli; raise KeyboardInterrupt'")
    assert result.status and not result.errors and FAILURE_MARK in result.output


def test_appending_to_an_input_is_refused(tmp_path):
    assert shell("echo red > a; ct-estimate a >> a", tmp_path).failed_with(2, "also an input")
    assert (tmp_path / "a").read_text() == "red\n"


def test_an_endless_line_is_refused_under_a_memory_cap():
    result = shell(f"{CAPPED} ct-estimate < <(yes | tr -d '\\n')")
    assert result.failed_with(1, "16 MiB")


def test_a_document_past_2_gib_is_refused_under_a_memory_cap(tmp_path):
    (tmp_path / "big.json.gz").write_bytes(
        gzip.compress(b'["red",') + gzip.compress(b'"red",' * 2**22) * 90
    )
    assert shell(f"{CAPPED} ct-estimate big.json.gz", tmp_path).failed_with(1, "2 GiB")


def test_deep_nesting_in_a_record_gets_one_line(tmp_path):
    for depth in (300, 100_000):
        (tmp_path / "deep.jsonl").write_text(
            '{"name":"red","x":' + "[" * depth + "]" * depth + "}\n"
        )
        assert shell(f"{CAPPED} ct-estimate deep.jsonl", tmp_path).failed_with(1, "deep")


def test_shell_completion_offers_options():
    result = shell(
        "ct-align", _CT_ALIGN_COMPLETE="bash_complete", COMP_WORDS="ct-align --me", COMP_CWORD="1"
    )
    assert b"--method" in result.output
