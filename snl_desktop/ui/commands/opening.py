"""Bringing a board in: from a file, the clipboard or a drop."""

import contextlib
from pathlib import Path

from PySide6.QtCore import QMimeData

from snl_desktop.files.importing import Reading
from snl_desktop.files.loading import read_text, source_text
from snl_desktop.files.resources import PRESETS
from snl_desktop.game.checks import InputError
from snl_desktop.i18n import tr
from snl_desktop.ui.commands.command import Context
from snl_desktop.ui.commands.saving import may_discard
from snl_desktop.ui.dialogs import messages
from snl_desktop.ui.dialogs.import_board import ImportDialog
from snl_desktop.ui.state.document import Origin
from snl_desktop.ui.state.settings import remember_file


def open_source(ctx: Context, source: str | Path) -> None:
    """A file, or the name of a preset."""
    try:
        text = source_text(source)
    except InputError as error:
        messages.tell(ctx.window, tr("{source} was not opened.", source=source), str(error))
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
    dialog = ImportDialog(ctx.window, text, source)
    return dialog.reading if messages.run_once(dialog) else None
