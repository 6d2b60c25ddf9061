"""What is remembered between starts. Whatever is damaged falls back to its default."""

import contextlib
import json
from dataclasses import asdict, dataclass, field, fields, replace
from pathlib import Path
from typing import Any

import platformdirs
from PySide6.QtCore import QByteArray

from snl_desktop.files.atomic import write_bytes

MAX_RECENT = 8
# Release 1.0.0 remembered the open tab by its title.
_TAB_NAMES = {
    "Statistics": "statistics",
    "Rules": "rules",
    "Jumps": "jumps",
    "Players": "players",
    "Running mean": "running_mean",
    "Pinned": "pins",
    "Game log": "game_log",
}


def settings_file() -> Path:
    return platformdirs.user_config_path("snl-desktop", False) / "settings.json"


def state_folder() -> Path:
    """For the log, and for unsaved boards."""
    return platformdirs.user_state_path("snl-desktop", False)


@dataclass
class Settings:
    theme: str = "system"
    text_size: int = 100  # per cent
    full_speed: bool = False
    game_speed: int = 0
    geometry: str = ""
    splitter: str = ""
    tab: str = ""
    folder: str = ""
    paper: str = ""
    recent: list[str] = field(default_factory=list)
    player_names: list[str] = field(default_factory=list)
    player_colours: list[str] = field(default_factory=list)
    show_chances: bool = True
    answers_hidden: bool = False


def load_settings() -> Settings:
    settings = Settings()
    with contextlib.suppress(OSError, ValueError, RecursionError, AttributeError):
        stored = json.loads(settings_file().read_bytes())
        for name in (setting.name for setting in fields(Settings)):
            if type(stored.get(name)) is type(getattr(settings, name)):
                setattr(settings, name, stored[name])
    settings.recent = [path for path in settings.recent if isinstance(path, str)][:MAX_RECENT]
    settings.tab = _TAB_NAMES.get(settings.tab, settings.tab)
    return settings


def update_settings(**changes: Any) -> None:
    """Reads first, since another window may have written meanwhile."""
    with contextlib.suppress(OSError):  # not being remembered is no reason to interrupt anyone
        settings_file().parent.mkdir(parents=True, exist_ok=True)
        settings = replace(load_settings(), **changes)
        write_bytes(settings_file(), json.dumps(asdict(settings), indent=1).encode())


def remember_file(path: Path) -> None:
    others = [other for other in load_settings().recent if other != str(path)]
    update_settings(recent=[str(path), *others][:MAX_RECENT], folder=str(path.parent))


def layout_to_text(state: QByteArray) -> str:
    return bytes(state.toBase64().data()).decode()


def layout_from_text(text: str) -> QByteArray:
    return QByteArray.fromBase64(text.encode(errors="replace"))
