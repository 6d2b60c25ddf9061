import importlib.util
import sys

import pytest

from samples import ROOT


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lacks Qt's libraries")
@pytest.mark.parametrize(("user", "installed"), [(0, [["dnf", "install", "x"]]), (1000, [])])
def test_only_root_has_missing_libraries_installed(user, installed, monkeypatch):
    spec = importlib.util.spec_from_file_location("launch", ROOT / "packaging/launch.py")
    launch, steps = importlib.util.module_from_spec(spec), []
    spec.loader.exec_module(launch)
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
