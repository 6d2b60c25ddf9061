"""Closed pipes, full disks and Ctrl-C lose nothing, and give no traceback."""

import json
import os
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses a shell, /dev and /proc")
SNL = [sys.executable, "-c", "from snl_desktop.entry import snl; snl()"]
PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}


def shell(line):
    done = subprocess.run(f"{shlex.join(SNL)} {line}", shell=True, timeout=120, **PIPES)
    assert "Traceback" not in done.stderr
    assert "Exception" not in done.stderr
    return done


@pytest.mark.parametrize(
    "line",
    [
        "simulate --games 1k --csv out 2>&1",
        "simulate slowest --games 9 --csv out 2>&1",
        "survey --boards 9 --csv out",
        "design --mean 30 --any-shape --out out",
    ],
)
def test_a_closed_pipe_does_not_lose_the_file(line):
    shell(f"{line} | true")
    assert len(Path("out").read_text().splitlines()) > 5


@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1"])
def test_standard_output_is_written_only_as_a_dash(name):
    Path("log").write_text("earlier\n")
    assert "give -" in shell(f"simulate --games 1k --json --csv {name} >> log").stderr
    shell("simulate --games 1k --json --csv - >> log")
    earlier, summary, heading, *_ = Path("log").read_text().splitlines()
    assert (earlier, json.loads(summary)["games"], heading[:11]) == ("earlier", 1000, "turns,count")


@pytest.mark.parametrize(
    ("line", "code", "said"),
    [
        ("analyze > /dev/full", 1, "No space left"),
        ("--help > /dev/full", 1, "No space left"),
        ("analyze - <&-", 2, "standard input"),
        ("analyze - 0>/dev/null", 2, "standard input"),
        ("simulate --games 9 >&- 2>&-", 0, ""),
    ],
)
def test_unusable_streams_are_named(line, code, said):
    done = shell(line)
    assert (done.returncode, said in done.stderr) == (code, True)


def test_an_endless_replay_is_printed_as_it_is_played():
    endless = "replay slowest --seed 1 --game 1 --max-turns 1e12"
    assert shell(f"{endless} | head -30000").stdout.splitlines()[-1].startswith("Turn 29997 ")
    with subprocess.Popen([*SNL, *endless.split(), "--json"], **PIPES) as process:
        beginning = process.stdout.read(2_000_000)
        process.terminate()
    assert beginning.startswith('{"moves": [{"turn": 1,')
    long = shell("replay slowest --seed 1 --game 1 --max-turns 25000 --json")
    played = json.loads(long.stdout)
    assert (played["turns"], played["winner"], len(played["moves"])) == (25_000, None, 25_000)
    assert "turn limit" in long.stderr


def interrupted(line, ready, **environment):
    """Sends Ctrl-C once `ready` accepts the libraries that are loaded and the count of threads."""
    environment = {**os.environ, "OPENBLAS_NUM_THREADS": "1", **environment}
    with subprocess.Popen([*SNL, *line.split()], env=environment, **PIPES) as process:
        about = Path(f"/proc/{process.pid}")
        while not ready((about / "maps").read_text(), len(list((about / "task").iterdir()))):
            assert process.poll() is None
            time.sleep(0.002)
        process.send_signal(signal.SIGINT)
        try:
            out, err = process.communicate(timeout=60)
        finally:
            process.kill()
    assert (process.returncode, "Traceback" in err) == (130, False)
    return out


@pytest.mark.parametrize("library", ["_multiarray_umath", "llvmlite", "_nrt_python"])
def test_ctrl_c_while_importing(library):
    interrupted("simulate --games 1e12 --csv out", lambda loaded, threads: library in loaded)
    assert not Path("out").exists()


def test_designs_say_that_they_wait_for_the_compiler_and_ctrl_c_ends_both(tmp_path):
    empty = os.environ | {"XDG_CACHE_HOME": str(tmp_path)}
    line = [*SNL, "design", "--mean", "30", "--out", "out"]
    with subprocess.Popen(line, env=empty, start_new_session=True, **PIPES) as process:
        assert "Compiling" in process.stderr.readline()
        os.killpg(process.pid, signal.SIGINT)  # as a terminal does
        out, err = process.communicate(timeout=60)
    assert (process.returncode, out, err, Path("out").exists()) == (130, "", "", False)


@pytest.mark.parametrize("rules", ["", "--roll-again"])
def test_ctrl_c_stops_one_boards_endless_games(rules):
    line = f"survey --boards 1 --games 1e12 --json {rules}"
    assert json.loads(interrupted(line, lambda _, threads: threads > 2))["boards"] == 0


def test_a_cancelled_export_leaves_its_file():
    Path("out.csv").write_text("mine")
    line = "export --what distribution --games 1e12 --out out.csv"
    interrupted(line, lambda _, threads: threads > 2)
    assert Path("out.csv").read_text() == "mine"
