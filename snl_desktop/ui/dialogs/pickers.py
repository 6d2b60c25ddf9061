"""The system's file pickers."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from snl_desktop.i18n import tr
from snl_desktop.ui.dialogs.messages import ask
from snl_desktop.ui.state.settings import update_settings


@dataclass(frozen=True)
class FileKind:
    title: str
    suffix: str


def file_to_open(parent: QWidget, folder: Path) -> Path | None:
    kinds = f"{tr('All files')} (*);;{tr('Board files')} (*.snl)"
    chosen, _ = QFileDialog.getOpenFileName(parent, tr("Open a board"), str(folder), kinds)
    return Path(chosen) if chosen else None


def file_to_write(
    parent: QWidget, title: str, suggestion: Path, kinds: Sequence[FileKind]
) -> Path | None:
    """Return a path that ends in one of the kinds' suffixes. The first kind is the default."""
    filters = {f"{kind.title} (*{kind.suffix})": kind for kind in kinds}
    typed, picked = QFileDialog.getSaveFileName(parent, title, str(suggestion), ";;".join(filters))
    if not typed:
        return None
    path, kind = Path(typed), filters.get(picked, kinds[0])
    if path.suffix.lower() not in (known.suffix for known in kinds):
        path = path.with_name(path.name + kind.suffix)
        # The picker has asked only about the name as it was typed.
        if path.exists() and not ask(
            parent, tr("Replace {name}?", name=path.name), "", yes=tr("Replace")
        ):
            return None
    update_settings(folder=str(path.parent))
    return path
