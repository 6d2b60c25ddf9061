# PyInstaller's recipe for the one-folder build. Run it through bundle.py.
from pathlib import Path

from PyInstaller.utils.hooks import copy_metadata

root = Path(SPECPATH).parent
found = Analysis(
    [str(root / "packaging/frozen_main.py")],
    pathex=[str(root)],
    # With their metadata come the libraries' licences.
    datas=[
        (str(root / "resources"), "snl_desktop/resources"),
        *copy_metadata("snl-desktop", recursive=True),
    ],
    excludes=["hypothesis", "mypy", "pytest", "tkinter"],
    # Numba's cache needs the kernels' source files.
    module_collection_mode={"snl_desktop": "py"},
)
archive = PYZ(found.pure)
programs = [
    EXE(archive, found.scripts, name=name, console=console, exclude_binaries=True)
    for name, console in (("snl-desktop", False), ("snl", True))
]
COLLECT(*programs, found.binaries, found.datas, name="snl-desktop")
