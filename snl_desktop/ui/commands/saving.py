"""Saving the board, and asking before it is lost."""

import os
import re
from pathlib import Path

from snl_desktop.files import board_file
from snl_desktop.files.loading import read_text, source_text
from snl_desktop.game.checks import InputError
from snl_desktop.i18n import tr
from snl_desktop.ui.commands.command import Context
from snl_desktop.ui.dialogs import messages
from snl_desktop.ui.dialogs.pickers import FileKind, file_to_write
from snl_desktop.ui.state.document import Document
from snl_desktop.ui.state.settings import load_settings, remember_file
from snl_desktop.ui.widgets.events import finish_typing

BOARD_FILE = FileKind(tr("Board file"), ".snl")
LONGEST_STEM = 60


def suggested_path(document: Document, ending: str = "") -> Path:
    """In the folder last used, and named after the board."""
    path = document.path
    folder = Path(load_settings().folder or (path.parent if path else Path.home()))
    plain_name = re.sub(r"[^\w-]+", " ", document.board.name).strip()[:LONGEST_STEM]
    stem = path.stem if path else plain_name or tr("board")
    return folder / f"{stem}{ending}"


def may_discard(ctx: Context) -> bool:
    """Whether the board can go: it is saved, or its owner says that it need not be."""
    finish_typing()
    if not ctx.lab.document.modified:
        return True
    question, more = tr("Save the changes to this board?"), tr("If you do not, they will be lost.")
    answer = messages.ask(ctx.window, question, more, yes=tr("Save"), no=tr("Don't save"))
    return save(ctx) if answer else answer is not None


def save(ctx: Context) -> bool:
    document = ctx.lab.document
    if document.path is None:
        return save_as(ctx)
    if _changed_elsewhere(document.path, document):
        question = tr(
            "{name} is not as this window last saw it. Replace it?", name=document.path.name
        )
        answer = messages.ask(ctx.window, question, "", yes=tr("Save as…"), no=tr("Replace"))
        if answer is None:
            return False
        if answer:
            return save_as(ctx)
    return _write(ctx, document.path)


def save_as(ctx: Context) -> bool:
    suggestion = suggested_path(ctx.lab.document, BOARD_FILE.suffix)
    path = file_to_write(ctx.window, tr("Save the board"), suggestion, [BOARD_FILE])
    return path is not None and _write(ctx, path)


def _changed_elsewhere(path: Path, document: Document) -> bool:
    try:
        return read_text(source_text(path)).board not in (document.origin.saved, document.whole)
    except InputError:
        return os.path.exists(path)  # noqa: PTH110 - unlike Path's, this never raises


def _write(ctx: Context, path: Path) -> bool:
    try:
        board_file.save(ctx.lab.document.whole, path)
    except InputError as error:
        more = tr("{error}\nYour board is still here, and any old file is unharmed.", error=error)
        messages.tell(ctx.window, tr("The board was not saved."), more)
        return False
    ctx.lab.document.mark_saved(path)
    remember_file(path)
    ctx.say(tr("Saved {path}", path=path))
    return True
