"""Builds dist/snl-desktop, a folder that runs without Python, and then tries it."""

import shutil
import subprocess
import sys
from pathlib import Path

from try_installed import try_programs

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / "dist/snl-desktop"
LINUX_FILES = ("install-desktop-entry.sh", "snl-desktop.desktop", "snl-desktop.xml")


def main() -> None:
    build = ["-m", "PyInstaller", "--noconfirm", "--log-level=WARN", "packaging/snl-desktop.spec"]
    subprocess.run([sys.executable, *build], cwd=ROOT, check=True)
    extras = ["LICENSE", "resources/icon.svg"]
    if sys.platform == "linux":
        extras += [f"packaging/{name}" for name in LINUX_FILES]
    for extra in extras:
        shutil.copy(ROOT / extra, FOLDER)
    try_programs(FOLDER)
    print(f"Built {FOLDER}")


if __name__ == "__main__":
    main()
