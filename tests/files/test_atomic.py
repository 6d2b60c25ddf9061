import os
import subprocess
import sys

import pytest

from snl_desktop.files import atomic

KILLED = """
import os, sys
from snl_desktop.files.atomic import replacing
with replacing(sys.argv[1]) as file:
    file.write(b"half")
    file.flush()
    os.kill(os.getpid(), 9)
"""


def test_a_kill_leaves_the_old_file_and_nothing_else(tmp_path):
    (tmp_path / "a").write_bytes(b"old")
    subprocess.run([sys.executable, "-c", KILLED, tmp_path / "a"])
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"a": b"old"}


def test_only_old_drafts_are_swept_away(tmp_path, monkeypatch):
    for name in (".snl-0123456789ab.tmp", ".snl-mine.tmp"):
        (tmp_path / name).touch()
    atomic.write_bytes(tmp_path / "a", b"")
    assert len([*tmp_path.iterdir()]) == 3
    monkeypatch.setattr(atomic, "DRAFT_SECONDS", -1)
    atomic.write_bytes(tmp_path / "a", b"")
    assert {path.name for path in tmp_path.iterdir()} == {"a", ".snl-mine.tmp"}


@pytest.mark.skipif(sys.platform == "win32", reason="It has no groups.")
def test_a_shared_file_keeps_its_group_and_mode(tmp_path):
    groups = {*os.getgroups(), 4242} if os.geteuid() == 0 else {*os.getgroups()}
    if not (others := groups - {os.getegid()}):
        pytest.skip("This user is in only one group.")
    path = tmp_path / "shared.snl"
    path.touch()
    os.chown(path, -1, max(others))
    path.chmod(0o660)
    os.utime(path, (1, 1))
    atomic.write_bytes(path, b"new")
    now = path.stat()
    assert (now.st_gid, now.st_mode & 0o777, now.st_mtime > 1) == (max(others), 0o660, True)
