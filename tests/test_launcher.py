import importlib.util
import subprocess
import sys

import pytest
from PySide6.QtGui import QImageReader

from samples import ROOT


def script(name):
    spec = importlib.util.spec_from_file_location(name, ROOT / f"packaging/{name}.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lacks Qt's libraries")
@pytest.mark.parametrize(("user", "installed"), [(0, [["dnf", "install", "x"]]), (1000, [])])
def test_only_root_has_missing_libraries_installed(user, installed, monkeypatch):
    launch, steps = script("launch"), []
    really = launch.subprocess.check_output

    def check_finding_a_lack(command, **how):
        really(command, **how)  # the check itself must run
        return "dnf\ninstall\nx\n"

    monkeypatch.setattr(launch, "PYTHON", sys.executable)
    monkeypatch.setattr(launch.os, "geteuid", lambda: user)
    monkeypatch.setattr(launch.subprocess, "check_output", check_finding_a_lack)
    monkeypatch.setattr(launch, "step", lambda doing, command: steps.append(command))
    launch.install_system_libraries()
    assert steps == installed


@pytest.mark.parametrize(
    ("complaint", "advised"),
    [
        ("ERROR: No matching distribution found for numba>=0.61.2", True),
        (
            "WARNING: Retrying (Retry(total=0))\nERROR: No matching distribution found for numba",
            False,
        ),
        ("ERROR: No space left on device", False),
    ],
)
def test_a_missing_wheel_is_not_built_and_another_python_is_named(complaint, advised, monkeypatch):
    def pip(command, **_):
        assert any(word.startswith("--only-binary=llvmlite,numba") for word in command)
        return subprocess.CompletedProcess(command, 1, "", complaint)

    monkeypatch.setattr(subprocess, "run", pip)
    with pytest.raises(SystemExit, match="Installing failed") as ending:
        script("launch").install(".")
    assert ("3.13 packaging/launch.py" in ending.value.code) == advised


@pytest.mark.parametrize(("kind", "largest"), [("ico", 256), ("icns", 1024)])
def test_the_icon_files_hold_the_picture_in_every_size(kind, largest, tmp_path):
    path = tmp_path / f"icon.{kind}"
    path.write_bytes(getattr(script("icons"), kind)(ROOT / "resources/icon.svg"))
    reader, pictures = QImageReader(str(path)), []
    for index in range(reader.imageCount()):
        reader.jumpToImage(index)
        pictures.append(reader.read())
    assert {32, 64, largest} <= {picture.width() for picture in pictures}
    assert all(each.pixelColor(each.rect().center()).alpha() == 255 for each in pictures)
