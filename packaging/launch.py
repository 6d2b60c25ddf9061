"""Runs the project from a checkout, given nothing but Python 3.11 or newer.

    python3 packaging/launch.py [BOARD]        open the window
    python3 packaging/launch.py test [ARGS]    run the tests
    python3 packaging/launch.py snl ARGS       run the command line
    python3 packaging/launch.py benchmark      measure speed and memory
    python3 packaging/launch.py bundle         build the one-folder app, and try it

The first run makes a virtual environment in .venv and installs what is needed there.
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

# Each command's extra dependencies, and its arguments to Python.
COMMANDS = {
    "test": ("test", ["-m", "pytest"]),
    "snl": ("", ["-c", "from snl_desktop.entry import snl; snl()"]),
    "benchmark": ("dev", [str(ROOT / "tests/benchmarks/run.py")]),
    "bundle": ("bundle", [str(ROOT / "packaging/bundle.py")]),
    "setup": ("dev", ["-c", ""]),
}


def step(doing: str, command: list[str | Path], advice: str = "") -> None:
    print(f"{doing}...", file=sys.stderr)
    if subprocess.run(command, stdout=sys.stderr).returncode:
        sys.exit(f"{doing} failed. {advice}")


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
    project = f"{ROOT}[{extra}]" if extra else str(ROOT)
    step("Installing (just this once)", [PYTHON, "-m", "pip", "install", "-q", "-e", project])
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
