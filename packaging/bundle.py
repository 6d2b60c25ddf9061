"""Builds a folder that runs without Python, or on macOS an .app, and then tries it."""

import shutil
import subprocess
import sys
from pathlib import Path

import icons
from try_installed import try_programs

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
FOLDER = ROOT / "dist/snl-desktop"
MAC_APP = ROOT / "dist/Snakes and Ladders Lab.app"
LINUX_FILES = ("install-desktop-entry.sh", "snl-desktop.desktop", "snl-desktop.xml")


def main() -> None:
    svg = ROOT / "resources/icon.svg"
    BUILD.mkdir(exist_ok=True)
    (BUILD / "icon.ico").write_bytes(icons.ico(svg))
    (BUILD / "icon.icns").write_bytes(icons.icns(svg))
    build = ["-m", "PyInstaller", "--noconfirm", "--log-level=WARN", "packaging/snl-desktop.spec"]
    subprocess.run([sys.executable, *build], cwd=ROOT, check=True)
    shutil.copy(ROOT / "LICENSE", FOLDER)
    if sys.platform == "linux":
        for extra in (svg, *(ROOT / "packaging" / name for name in LINUX_FILES)):
            shutil.copy(extra, FOLDER)
    on_mac = sys.platform == "darwin"
    try_programs(MAC_APP / "Contents/MacOS" if on_mac else FOLDER)
    print(f"Built {MAC_APP if on_mac else FOLDER}")


if __name__ == "__main__":
    main()
