"""What Windows does otherwise. Other systems are made to do the same, for these tests."""

import contextlib
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import click
import pytest
from click.testing import CliRunner

from snl_desktop import Board, InputError, load, save, window_command
from snl_desktop.cli import games, main
from snl_desktop.ui import app


@pytest.fixture
def hold(monkeypatch):
    """Keeps a file open until the test ends, as a spreadsheet would."""
    really_open, held = Path.open, []

    def open_unless_held(path, mode="r", **more):
        if path.name in held and "+" in mode:
            raise PermissionError(13, "Access denied")
        return really_open(path, mode, **more)

    if os.name != "nt":
        monkeypatch.setattr(Path, "open", open_unless_held)
    with contextlib.ExitStack() as files:
        yield lambda name: held.append(files.enter_context(Path(name).open()).name)


def test_brackets_in_a_name_are_not_a_pattern(monkeypatch):
    def run(command, line):
        monkeypatch.setattr(sys, "argv", line.split())
        command.main(standalone_mode=False)

    monkeypatch.setattr(click.core, "os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    Path("board1.snl").write_text("mine")
    run(main, "snl export classic --out board[1].snl")
    assert (Path("board1.snl").read_text(), load("board[1].snl")) == ("mine", load("classic"))
    monkeypatch.setattr(window_command, "obstacle", lambda: "")
    monkeypatch.setattr(app, "run", lambda board, self_test: board)
    with pytest.raises(SystemExit, match=r"board\[1\]"):
        run(window_command.main, "snl-desktop board[1].snl")


def test_redirected_output_keeps_its_arrows():
    snl = [sys.executable, "-c", "from snl_desktop.entry import snl; snl()"]
    western = os.environ | {"PYTHONIOENCODING": "cp1252"}
    printed = subprocess.check_output([*snl, "analyze", "--jumps"], env=western).decode()
    assert {"→", "−", "?"} & set(printed) == {"→", "−"}


def test_saving_over_a_held_file_names_the_cause(hold):
    save(load("classic"), "board.snl")
    hold("board.snl")
    with pytest.raises(InputError, match="another program may have it open"):
        save(Board(), "board.snl")
    assert (load("board.snl"), list(Path().iterdir())) == (load("classic"), [Path("board.snl")])


def test_a_held_file_is_refused_before_the_work(hold):
    Path("out.csv").write_text("mine")
    hold("out.csv")
    result = CliRunner().invoke(main, "simulate --games 1k --csv out.csv")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "another program" in result.stderr


def test_a_file_opened_during_the_work_is_left_whole(hold, monkeypatch):
    Path("out.csv").write_text("mine")
    drain = games.drain
    monkeypatch.setattr(games, "drain", lambda *work: hold("out.csv") or drain(*work))
    result = CliRunner().invoke(main, "simulate --games 1k --csv out.csv")
    assert (result.exit_code, "another program" in result.stderr) == (2, True)
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"out.csv": "mine"}


@pytest.mark.parametrize(
    ("line", "code", "text"), [("--bad", 2, "No such option"), ("--help", 0, "a preset's name")]
)
def test_without_a_console_the_window_program_shows_a_box(line, code, text, monkeypatch):
    shown = []
    monkeypatch.setattr(app, "tell_without_window", shown.append)
    with contextlib.redirect_stdout(None), pytest.raises(SystemExit) as ending:
        window_command.main([line])
    assert (ending.value.code, text in shown[0]) == (code, True)
