"""Runs the project from a checkout, given nothing but Python 3.11 or newer.

    python3 packaging/launch.py [BOARD]        open the window
    python3 packaging/launch.py test [ARGS]    run the tests
    python3 packaging/launch.py snl ARGS       run the command line
    python3 packaging/launch.py benchmark      measure speed and memory
    python3 packaging/launch.py bundle         build the one-folder app, and try it
    python3 packaging/launch.py installer      on Windows, build the installer too

The first run makes a virtual environment in .venv and installs what is needed there.
"""

import hashlib
import os
import platform
import re
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

# Building any of these from source would take compilers and hours, and then most likely fail.
WHEELS_ONLY = ("llvmlite", "numba", "numpy", "PySide6-Essentials", "shiboken6")
SAFEST_PYTHON = "3.13"  # the last for which numba has wheels on Intel Macs

# Each command's extra dependencies, and its arguments to Python.
COMMANDS = {
    "test": (
        "test",
        ["-m", "pytest", "--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal"],
    ),
    "snl": ("", ["-c", "from snl_desktop.entry import snl; snl()"]),
    "benchmark": ("dev", [str(ROOT / "tests/benchmarks/run.py")]),
    "bundle": ("bundle", [str(ROOT / "packaging/bundle.py")]),
    "installer": ("bundle", [str(ROOT / "packaging/installer.py")]),
    "setup": ("dev", ["-c", ""]),
}


def step(doing: str, command: list[str | Path], advice: str = "") -> None:
    print(f"{doing}...", file=sys.stderr)
    if subprocess.run(command, stdout=sys.stderr).returncode:
        sys.exit(f"{doing} failed. {advice}")


def install(project: str) -> None:
    print("Installing (just this once)...", file=sys.stderr)
    pip = [str(PYTHON), "-m", "pip", "install", "-q", f"--only-binary={','.join(WHEELS_ONLY)}"]
    done = subprocess.run([*pip, "-e", project], capture_output=True, text=True, errors="replace")
    print(done.stdout + done.stderr, end="", file=sys.stderr)
    if done.returncode:
        sys.exit(f"Installing failed. {wheel_advice(done.stderr)}")


def wheel_advice(complaint: str) -> str:
    """Which Python to use instead, if pip found no wheel for this one."""
    names = "|".join(WHEELS_ONLY)
    lacking = re.search(f"No matching distribution found for ({names})", complaint, re.IGNORECASE)
    if lacking is None or "Retrying" in complaint:  # without a network, nothing is found
        return ""
    safest = f"py -{SAFEST_PYTHON}" if os.name == "nt" else f"python{SAFEST_PYTHON}"
    kind = "x86-64" if os.name == "nt" else "64-bit"
    return (
        f"There is no ready-made {lacking[1]} for Python {platform.python_version()} on this "
        f"computer ({sysconfig.get_platform()}).\nInstall the {kind} Python {SAFEST_PYTHON}, "
        f"and run: {safest} packaging/launch.py"
    )


def prepare(extra: str) -> None:
    """Install, unless this very pyproject.toml has been installed from this very place."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    stamp = VENV / f"installed-{extra or 'app'}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    if not (PYTHON.exists() and any(VENV.glob("installed-*"))):
        advice = "On Debian and Ubuntu, first run: sudo apt-get install python3-venv"
        step(
            "Making a virtual environment", [sys.executable, "-m", "venv", "--clear", VENV], advice
        )
    install(f"{ROOT}[{extra}]" if extra else str(ROOT))
    subprocess.run([PYTHON, "-m", "compileall", "-q", ROOT / "snl_desktop"])  # as pip would
    for done in (stamp, VENV / "installed-app"):
        done.write_text(wanted)


def install_system_libraries() -> None:
    """As root only. Anyone else is told the command by the program itself."""
    if sys.platform != "linux" or os.geteuid() != 0:
        return
    check: list[str | Path] = [PYTHON, "-I", ROOT / "snl_desktop/system_check.py"]
    command = subprocess.check_output(check, text=True).split()
    if command:
        print("Qt needs system libraries that are missing here.", file=sys.stderr)
        if command[0] == "apt-get":
            subprocess.run(["apt-get", "update", "-qq"], stdout=sys.stderr)
        step(f"Running {' '.join(command)}", [*command])


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is what an older Python would run
        sys.exit(f"This needs Python 3.11 or newer, not {sys.version.split()[0]}.")
    if arguments[:1] in (["-h"], ["--help"]):
        print(__doc__)
        return 0
    name = arguments.pop(0) if arguments and arguments[0] in COMMANDS else ""
    extra, program = COMMANDS.get(name, ("", ["-m", "snl_desktop"]))
    prepare(extra)
    install_system_libraries()
    if name == "test":
        os.chdir(ROOT)
    command = [str(PYTHON), *program, *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for the program
    return subprocess.run(command).returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
