import errno
import json
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from unittest import mock

import pytest

import snl_desktop
from samples import DATA
from snl_desktop import Board, InputError, Rules, load, save
from snl_desktop.files.loading import read_text
from snl_desktop.game.lesson import ClassGame, Lesson


def test_a_version_1_file_opens_whole():
    """Every later release must pass this, with the file unchanged."""
    rules = Rules(
        players=3,
        dice=[1, 1, 2, 6],
        finish="bounce",
        chain=True,
        enter_on=[1, 6],
        roll_again=True,
        three_in_a_row="cancel",
    )
    jumps, name = {4: 14, 14: 31, 16: 6, 57: 2}, "Rainy day ☂ <b>&</b>"
    expected = Board(jumps, rules=rules, squares=58, columns=7, name=name, seconds_per_turn=7.5)
    assert load(DATA / "version-1.snl") == expected


def test_a_version_2_file_opens_whole():
    """Every later release must pass this, with the file unchanged."""
    new = {"again_on": "doubles", "until": "all", "capture": "swap"}
    rules = Rules(players=3, dice="2d6", roll_again=True, **new)
    specials = {12: "again", 26: "miss"}
    expected = Board({4: 14, 16: 6}, rules=rules, specials=specials, name="Family rules")
    assert load(DATA / "version-2.snl") == expected


def test_only_jumps_are_required(tmp_path):
    (tmp_path / "least.snl").write_text('{"jumps": {}}')
    assert load(tmp_path / "least.snl", squares=100) == Board()


def test_a_full_disk_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    save(load("classic"), tmp_path / "a.snl")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match=r"a\.snl: No space"):
        save(Board(), tmp_path / "a.snl")
    assert [load(path) for path in tmp_path.iterdir()] == [load("classic")]


def test_a_kill_in_mid_save_leaves_the_old_file_whole(tmp_path):
    save(load("classic"), tmp_path / "a.snl")
    code = (
        "import os, snl_desktop as s; os.fsync = lambda _: os._exit(9); s.save(s.Board(), 'a.snl')"
    )
    assert subprocess.run([sys.executable, "-c", code], cwd=tmp_path).returncode == 9
    assert load(tmp_path / "a.snl") == load("classic")


def test_a_read_only_file_is_not_replaced(tmp_path):
    save(load("classic"), tmp_path / "a.snl")
    refusing = mock.patch.object(
        Path, "open", side_effect=PermissionError
    )  # root may write anything
    with refusing, pytest.raises(InputError, match="permission"):
        save(Board(), tmp_path / "a.snl")
    assert load(tmp_path / "a.snl") == load("classic")


@pytest.mark.skipif(os.name == "nt", reason="needs links and modes")
def test_saving_keeps_links_and_permissions(tmp_path):
    real, link = tmp_path / "real.snl", tmp_path / "link.snl"
    save(Board(), real)
    real.chmod(0o640)
    link.symlink_to(real)
    save(load("classic"), link)
    assert (link.is_symlink(), real.stat().st_mode & 0o777, load(real)) == (
        True,
        0o640,
        load("classic"),
    )


def test_unreadable_sources_name_the_cause(tmp_path):
    with pytest.raises(InputError, match=r"no file clasic.*classic"):
        load("clasic")
    with pytest.raises(InputError, match="Could not read"):
        load(tmp_path)


def test_the_public_names_load_neither_qt_nor_numba():
    promised = "Board InputError Rules analyze compare design load markov replay save"
    promised += " simulate survey"
    assert snl_desktop.__all__ == promised.split()
    code = (
        "import sys; from snl_desktop import *; analyze(load('classic'), jumps=True);"
        "print([name for name in ('PySide6', 'numba') if name in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_the_largest_deck_and_class_open_again(tmp_path):
    board = Board(cards=[(f"{n:03}" + "प" * 297, "उ" * 300) for n in range(500)])
    games = (ClassGame("न" * 80, 30),) * 10_000
    board = replace(board, lesson=Lesson(pins=(board,), class_games=games))
    save(board, tmp_path / "a.snl")
    assert load(tmp_path / "a.snl") == board


@pytest.mark.parametrize(
    ("cards", "cause"),
    [
        ([{"question": "?"}] * 501, "500 cards"),
        ([{"question": "?" * 301}], "300 characters"),
        ([{"front": "?"}], "front"),
        (["7 × 8"], "must be like"),
    ],
)
def test_bad_cards_are_refused(cards, cause):
    with pytest.raises(InputError, match=cause):
        read_text(json.dumps({"format": "snl-board", "jumps": {}, "cards": cards}))
