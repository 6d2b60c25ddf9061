import os
import threading

import pytest
from hypothesis import HealthCheck, settings

from snl_desktop.ui.app import ALL_CODE

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
# Qt reports a script without a font while it holds the fonts' lock. pytest-qt's handler then needs
# the GIL, which a thread that lays out text may hold as it waits for that lock.
os.environ["QT_LOGGING_RULES"] = "qt.text.font.db=false"
if os.name == "nt":  # where the offscreen platform finds no fonts by itself
    os.environ.setdefault("QT_QPA_FONTDIR", os.path.expandvars(r"%WINDIR%\Fonts"))

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def compiled():
    """Tests play the kernels' games, unless they ask for `uncompiled`."""
    for code in ALL_CODE:
        code.wait()


@pytest.fixture
def uncompiled(monkeypatch):
    """The kernels seem to be still compiling, until this is undone."""
    for code in ALL_CODE:
        monkeypatch.setattr(code, "is_ready", lambda: False)
    return monkeypatch


@pytest.fixture(autouse=True)
def no_leaked_threads():
    yield
    assert [t.name for t in threading.enumerate() if t.name.startswith("snl-")] == []
