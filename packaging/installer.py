"""Builds the bundle, and from it the Windows installer. Needs NSIS."""

import os
import shutil
import subprocess
import sys
from importlib import metadata

import bundle


def main() -> None:
    if os.name != "nt":
        sys.exit("The installer is built on Windows. On Linux, packaging/wine.sh builds it.")
    usual_place = os.path.expandvars(r"%ProgramFiles(x86)%\NSIS")
    makensis = shutil.which("makensis") or shutil.which("makensis", path=usual_place)
    if makensis is None:
        sys.exit("This needs NSIS. Install it with: winget install NSIS.NSIS")
    bundle.main()
    version = metadata.version("snl-desktop")
    script = bundle.ROOT / "packaging/installer.nsi"
    subprocess.run([makensis, "-V2", f"-DVERSION={version}", script], check=True)
    print(f"Built {bundle.FOLDER}-{version}-setup.exe")


if __name__ == "__main__":
    main()
