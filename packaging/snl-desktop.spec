# PyInstaller's recipe for the one-folder build. Run it through bundle.py.
import sys
from importlib import metadata
from pathlib import Path

from PyInstaller.utils.hooks import copy_metadata
from PyInstaller.utils.hooks.qt import QtLibraryInfo

sys.path.insert(0, SPECPATH)
import contents

root = Path(SPECPATH).parent
# Plugins go before their libraries are looked for, or those would stay.
collect_qt = QtLibraryInfo.collect_module


def collect_used_qt(self, module):
    hidden, binaries, datas = collect_qt(self, module)
    return hidden, [each for each in binaries if contents.is_used(each[0])], datas


QtLibraryInfo.collect_module = collect_used_qt
found = Analysis(
    [str(root / "packaging/frozen_main.py")],
    pathex=[str(root)],
    datas=[
        (str(root / "resources"), "snl_desktop/resources"),
        (str(root / "build/compiled/*.code"), "snl_desktop/compiled"),
        *copy_metadata("snl-desktop", recursive=True),
    ],
    excludes=contents.UNUSED_MODULES,
    # Compiled code is named after a digest of the source files.
    module_collection_mode={"snl_desktop": "py"},
)
binaries = [entry for entry in found.binaries if contents.is_used(entry[0])]
datas = [entry for entry in found.datas if contents.is_used(entry[0])] + contents.licences(binaries)
archive = PYZ(found.pure)
icons = {"win32": str(root / "build/icon.ico"), "darwin": str(root / "build/icon.icns")}
icon = icons.get(sys.platform)
programs = [
    EXE(archive, found.scripts, name=name, console=console, icon=icon, exclude_binaries=True)
    for name, console in (("snl-desktop", False), ("snl", True))
]
folder = COLLECT(*programs, binaries, datas, name="snl-desktop")

if sys.platform == "darwin":
    board_type = "org.snl-desktop.board"
    BUNDLE(
        folder,
        name="Snakes and Ladders Lab.app",
        icon=icon,
        bundle_identifier="org.snl-desktop.lab",
        version=metadata.version("snl-desktop"),
        info_plist={
            # Left to itself, PyInstaller may take these two from snl, which has no window.
            "CFBundleExecutable": "snl-desktop",
            "LSBackgroundOnly": False,
            "NSHighResolutionCapable": True,
            "NSPrincipalClass": "NSApplication",
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "Snakes and Ladders board",
                    "CFBundleTypeRole": "Editor",
                    "CFBundleTypeIconFile": "icon.icns",
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": [board_type],
                }
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": board_type,
                    "UTTypeDescription": "Snakes and Ladders board",
                    "UTTypeConformsTo": ["public.json"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["snl"]},
                }
            ],
        },
    )
