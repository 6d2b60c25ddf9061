"""What a bundle leaves out, and the licences that it owes for the rest."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

from snl_desktop.i18n import languages

Entry = tuple[str, str, str]  # PyInstaller's: the name in the bundle, the source, and the kind

UNUSED_MODULES = [
    *("hypothesis", "mypy", "pytest", "setuptools", "tkinter", "yaml"),
    *("readline", "curses", "sqlite3", "ssl", "_hashlib"),
    "PySide6.QtNetwork",
]
UNUSED_QT = re.compile(
    r"plugins/(egldeviceintegrations|generic|networkinformation|tls)/"
    r"|q(gtk3|eglfs|linuxfb|minimalegl|vkkhrdisplay|vnc)\.|opengl32sw"
)


def is_used(name: str) -> bool:
    path = Path(name)
    spoken = {code.split("_")[0] for code in languages()}
    if path.parent.name == "locale-data":
        return path.suffix != ".dat" or path.stem.split("_")[0] in {*spoken, "root"}
    if path.suffix == ".qm":
        return path.stem.removeprefix("qtbase_") in languages()
    return not UNUSED_QT.search(path.as_posix())


def licences(binaries: Iterable[Entry]) -> list[Entry]:
    found = {path.name: path for path in (Path(__file__).parent / "licenses").iterdir()}
    found["Python.txt"] = _pythons()
    found |= dict(_of_packages("snl-desktop"))
    found |= dict(_of_conda())
    if sys.platform == "linux":
        found |= dict(_of_system_libraries(Path(source) for _, source, _ in binaries))
    return [(f"licenses/{name}", str(path), "DATA") for name, path in found.items()]


def _pythons() -> Path:
    folders = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    return next(path for folder in folders for path in sorted(folder.glob("LICENSE*")))


def _of_packages(name: str) -> Iterator[tuple[str, Path]]:
    """Yield those of an installed package, and of all that it needs."""
    try:
        package = metadata.distribution(name)
    except metadata.PackageNotFoundError:  # it is needed only on another system
        return
    for file in package.files or ():
        if file.parts[0].endswith(".dist-info") and re.search("(?i)licen[cs]e|sbom", str(file)):
            yield "/".join([name, *file.parts[1:]]), Path(str(file.locate()))
    for requirement in package.requires or ():
        if "extra" not in requirement:
            yield from _of_packages(re.split(r"[^\w.-]", requirement)[0])


def _of_conda() -> Iterator[tuple[str, Path]]:
    """A Python from conda has libraries whose licences are not in its own."""
    for record in Path(sys.base_prefix).glob("conda-meta/*.json"):
        package = json.loads(record.read_bytes())
        folder = Path(package["extracted_package_dir"], "info/licenses")
        for path in filter(Path.is_file, folder.rglob("*")):
            yield f"{package['name']}/{path.relative_to(folder).as_posix()}", path


def _of_system_libraries(sources: Iterable[Path]) -> Iterator[tuple[str, Path]]:
    if shutil.which("dpkg") is None:
        sys.exit("Build on Debian or Ubuntu, where the system libraries' licences can be found.")
    names = [
        f"*/{path.name}" for path in sources if path.match("/lib/*/*") or path.match("/usr/lib/*/*")
    ]
    owners = subprocess.check_output(["dpkg", "--search", *names], text=True)
    for package in {line.split(":")[0] for line in owners.splitlines()}:
        yield f"system/{package}.txt", Path("/usr/share/doc", package, "copyright")
    for path in Path("/usr/share/common-licenses").iterdir():  # which those refer to
        yield f"system/common-licenses/{path.name}", path.resolve()
