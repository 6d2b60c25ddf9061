"""Bringing a board in, saving it, and asking before it is lost."""

import contextlib
import os
import re
from pathlib import Path

from PySide6.QtCore import QMimeData

from snl_desktop.files import board_file
from snl_desktop.files.board_file import Reading
from snl_desktop.files.loading import PRESETS, read_text, source_text
from snl_desktop.game.checks import InputError
from snl_desktop.i18n import tr
from snl_desktop.ui.commands.command import Context
from snl_desktop.ui.dialogs import messages
from snl_desktop.ui.dialogs.messages import FileKind, file_to_write
from snl_desktop.ui.state.document import Document, Origin
from snl_desktop.ui.state.storage import load_settings, remember_file
from snl_desktop.ui.widgets.events import finish_typing

BOARD_FILE = FileKind(tr("Board file"), ".snl")
LONGEST_STEM = 60


def open_source(ctx: Context, source: str | Path) -> None:
    """A file, or the name of a preset."""
    try:
        text = source_text(source)
    except InputError as error:
        messages.tell(ctx.window, tr("{source} was not opened.", source=source), error.reason)
        return
    reading = _as_board_file(text) or _previewed(ctx, text, Path(source).name)
    if reading is None or not may_discard(ctx):
        return
    path = None if source in PRESETS else Path(source).absolute()
    if path is not None:
        remember_file(path)
        if reading.is_board_file:
            with contextlib.suppress(InputError):  # the prompt may just have saved over it
                reading = read_text(source_text(path))
    # An import has no path, so that Save can never write over its source.
    origin = Origin(path, reading.board) if reading.is_board_file else Origin()
    ctx.lab.document.begin(reading.board, origin, carry_over=True)
    ctx.pages.show_page("classroom" if reading.board.lesson.has_class_work else "board")


def take(ctx: Context, content: QMimeData | None) -> None:
    """What was pasted or dropped: a file, or text."""
    content = content or QMimeData()
    file = next((url.toLocalFile() for url in content.urls() if url.isLocalFile()), None)
    if file is not None:
        open_source(ctx, Path(file))
    elif reading := _previewed(ctx, content.text(), tr("Pasted text")):
        board = reading.board
        if not reading.has_rules:
            with contextlib.suppress(InputError):  # under these rules, its jumps might loop
                board = board.with_rules_of(ctx.lab.board)
        if not reading.has_rules and not board.labels:  # bare jumps
            board = board.with_look_of(ctx.lab.board)
        ctx.pages.open_in_editor(board, tr("paste a board"))


def _as_board_file(text: str) -> Reading | None:
    try:
        reading = read_text(text)
    except InputError:
        return None  # the preview will say what is wrong
    return reading if reading.is_board_file else None


def _previewed(ctx: Context, text: str, source: str) -> Reading | None:
    from snl_desktop.ui.dialogs.import_board import ImportDialog  # slow to import

    dialog = ImportDialog(ctx.window, text, source)
    return dialog.reading if messages.run_once(dialog) else None


def suggested_path(document: Document, ending: str = "") -> Path:
    """Suggest a file in the folder last used, and named after the board."""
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
