"""Builds a folder that runs without Python, or on macOS an .app, and then tries it."""

import platform
import shutil
import subprocess
import sys
from pathlib import Path

import icons
from snl_desktop.engine.runtime.compiled_code import AVX2, AVX512, GENERIC, start_compiler
from snl_desktop.ui.app import ALL_CODE
from try_installed import try_programs

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
FOLDER = ROOT / "dist/snl-desktop"
MAC_APP = ROOT / "dist/Snakes and Ladders Lab.app"
LINUX_FILES = ("install-desktop-entry.sh", "snl-desktop.desktop", "snl-desktop.xml")


def compile_kernels(folder: Path) -> None:
    """Compile for the processors that most users have. Any other compiles at its first start."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    targets = (AVX2, AVX512) if platform.machine().lower() in ("x86_64", "amd64") else (GENERIC,)
    for code in ALL_CODE:
        for compiler in [start_compiler(code.module, folder, target) for target in targets]:
            if compiler.wait():
                sys.exit(f"Compiling {code.module} failed.")


def main() -> None:
    svg = ROOT / "resources/icon.svg"
    compile_kernels(BUILD / "compiled")
    (BUILD / "icon.ico").write_bytes(icons.ico(svg))
    (BUILD / "icon.icns").write_bytes(icons.icns(svg))
    build = ["-m", "PyInstaller", "--noconfirm", "--log-level=WARN", "packaging/snl-desktop.spec"]
    subprocess.run([sys.executable, *build], cwd=ROOT, check=True)
    shutil.copy(ROOT / "LICENSE", FOLDER)
    if sys.platform == "linux":
        for extra in (svg, *(ROOT / "packaging" / name for name in LINUX_FILES)):
            shutil.copy(extra, FOLDER)
    if unwanted := list(FOLDER.rglob("libreadline*")):
        sys.exit(f"{unwanted[0]} is under the GPL, and must not be shipped.")
    on_mac = sys.platform == "darwin"
    try_programs(MAC_APP / "Contents/MacOS" if on_mac else FOLDER, ships_code=True)
    print(f"Built {MAC_APP if on_mac else FOLDER}")


if __name__ == "__main__":
    main()
