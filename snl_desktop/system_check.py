"""Says what Qt lacks on Linux, before Qt can abort. Uses the standard library alone, because the
launcher runs it too.
"""

import ctypes
import importlib.util
import os
import re
import shutil
import socket
import subprocess
import sys
from pathlib import Path

# The Debian packages whose names do not follow from the library's.
_DEBIAN_NAMES = {
    "libglib-2.0.so.0": "libglib2.0-0",
    "libgthread-2.0.so.0": "libglib2.0-0",
}
_PLUGINS = {"xcb": "libqxcb.so", "wayland": "libqwayland*.so", "offscreen": "libqoffscreen.so"}


def obstacle(needs_display: bool = True) -> str:
    """Why Qt cannot start here and what to do about it, or ""."""
    if sys.platform != "linux":
        return ""
    platform = chosen_platform() if needs_display else "offscreen"
    if missing := missing_libraries(platform):
        command = install_command(missing)
        remedy = "Install them with your system's package manager."
        if command:
            quoted = " ".join(f"'{word}'" if "(" in word else word for word in command)
            remedy = f"Install them with:\n\n    {'sudo ' if os.geteuid() else ''}{quoted}\n"
        return f"Qt needs system libraries that are missing here: {', '.join(missing)}.\n{remedy}"
    if platform == "xcb" and not _x_server_answers():
        stale = os.environ.get("WAYLAND_DISPLAY") and not _compositor_answers()
        cause = ": nothing answers at WAYLAND_DISPLAY or at DISPLAY" if stale else ""
        return f"There is no display to open a window on{cause}. The snl command works without one."
    return ""


def avoid_stale_wayland() -> None:
    """WAYLAND_DISPLAY can outlive its compositor, as in tmux. X11 may still be there."""
    if sys.platform == "linux" and chosen_platform() == "wayland" and not _compositor_answers():
        os.environ["QT_QPA_PLATFORM"] = "xcb"


def chosen_platform() -> str:
    asked = re.split("[;:]", os.environ.get("QT_QPA_PLATFORM", ""))[0]
    return asked or ("wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb")


def missing_libraries(platform: str) -> list[str]:
    """What the platform's plugin really lacks; Qt's own message blames libxcb-cursor0 for all."""
    spec = importlib.util.find_spec("PySide6")
    if spec is None or spec.origin is None or platform not in _PLUGINS:
        return []
    qt = Path(spec.origin).parent / "Qt"
    missing: set[str] = set()
    for plugin in sorted((qt / "plugins/platforms").glob(_PLUGINS[platform]))[-1:]:
        try:
            ctypes.CDLL(str(plugin))
        except OSError as error:
            # The loader names the first that is missing, and ldd all of them.
            missing.update(re.findall(r"(lib\S+): cannot open", str(error)))
            if shutil.which("ldd"):
                listed = subprocess.run(["ldd", plugin], capture_output=True, text=True)
                missing.update(re.findall(r"(\S+) => not found", listed.stdout))
    return sorted(missing)


def debian_package(library: str) -> str:
    name, _, version = library.lower().partition(".so.")
    return _DEBIAN_NAMES.get(library, f"{name}-{version}" if name[-1].isdigit() else name + version)


def install_command(libraries: list[str]) -> list[str]:
    if shutil.which("apt-get"):
        return ["apt-get", "install", "-y", *sorted(set(map(debian_package, libraries)))]
    for manager in ("dnf", "zypper"):
        if shutil.which(manager):
            return [manager, "install", "-y", *(f"{library}()(64bit)" for library in libraries)]
    return []


def _compositor_answers() -> bool:
    if os.environ.get("WAYLAND_SOCKET"):  # a connection that is already made
        return True
    name = os.environ.get("WAYLAND_DISPLAY") or "wayland-0"  # or a whole path
    with socket.socket(socket.AF_UNIX) as connection:
        try:
            connection.connect(str(Path(os.environ.get("XDG_RUNTIME_DIR", ""), name)))
        except OSError:
            return False
    return True


def _x_server_answers() -> bool:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    failed = xcb.xcb_connection_has_error(connection)
    if failed:
        xcb.xcb_disconnect(connection)
    # Otherwise it stays open: an X server may restart when its last client leaves.
    return not failed


if __name__ == "__main__":
    # For the launcher: the command that installs what the window lacks, a word to a line.
    avoid_stale_wayland()
    if lacking := missing_libraries(chosen_platform()):
        print("\n".join(install_command(lacking)))
