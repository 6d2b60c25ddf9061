"""Bringing a board in, saving it, and asking before it is lost."""

import contextlib
import os
import re
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QImage

from snl_desktop.art.photo import is_picture
from snl_desktop.files import board_file
from snl_desktop.files.board_file import Reading
from snl_desktop.files.loading import PRESETS, read_text, source_text
from snl_desktop.game.board import Board
from snl_desktop.game.checks import InputError
from snl_desktop.i18n import tr
from snl_desktop.text.wording import board_title, losses
from snl_desktop.ui.commands.command import Context
from snl_desktop.ui.commands.photo import open_photo, trace
from snl_desktop.ui.dialogs import messages
from snl_desktop.ui.dialogs.messages import FileKind, file_to_write
from snl_desktop.ui.state.document import Document, Origin
from snl_desktop.ui.state.storage import load_settings, remember_file
from snl_desktop.ui.widgets.events import finish_typing

BOARD_FILE = FileKind(tr("Board file"), ".snl")
LONGEST_STEM = 60


def open_source(ctx: Context, source: str | Path) -> None:
    """A file, or the name of a preset."""
    if source not in PRESETS and is_picture(Path(source)):
        open_photo(ctx, Path(source))
        return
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
    origin = Origin(path, reading.board) if reading.is_board_file else Origin(imported=path)
    ctx.lab.document.begin(reading.board, origin, carry_over=True)
    show_what_was_opened(ctx)


def show_what_was_opened(ctx: Context) -> None:
    lesson, match = ctx.lab.document.lesson, ctx.lab.match
    is_lesson = lesson.has_class_work or lesson.collected or lesson.sampled
    ctx.pages.show_page("classroom" if is_lesson else "board")
    if lesson.class_text and not lesson.class_games:
        ctx.pages.show_class_table().read_saved_text()
    if match.in_progress:
        question = tr("A game was in progress on this board. Go on with it?")
        places = [f"{match.name_of(seat)}: {match.squares[seat - 1]}" for seat in match.seats]
        if messages.ask(
            ctx.window, question, "\n".join(places), yes=tr("Go on"), cancel=tr("Not now")
        ):
            ctx.pages.show_page("play")


def take(ctx: Context, content: QMimeData | None) -> None:
    """What was pasted or dropped: a file, a picture, or text."""
    content = content or QMimeData()
    file = next((url.toLocalFile() for url in content.urls() if url.isLocalFile()), None)
    is_board_file = '"snl-board"' in content.text() or (file or "").lower().endswith(".snl")
    is_table = not is_board_file and not (file and is_picture(Path(file)))
    if file is None and is_only_a_picture(content):
        trace(ctx, QImage(content.imageData()))
    elif ctx.pages.current_name == "classroom" and is_table:
        _take_class(ctx, Path(file) if file else content.text())
    elif file is not None:
        open_source(ctx, Path(file))
    elif reading := _previewed(ctx, content.text(), tr("Pasted text")):
        board, own = reading.board, ctx.lab.board
        if not reading.has_rules and not board.labels and not board.specials:  # bare jumps
            board = board.with_look_of(own)
            for square, special in own.specials.items():
                with contextlib.suppress(InputError):  # it is off the board, or a jump starts there
                    board = board.with_special(square, special)
        if not reading.has_rules:
            with contextlib.suppress(InputError):  # under these rules, its jumps might loop
                board = board.with_rules_of(own)
        lost, question = (
            losses(replace(own, jumps={}), board),
            tr("The pasted board does not have:"),
        )
        if not lost or messages.ask(ctx.window, question, lost, yes=tr("Remove them")):
            ctx.pages.open_in_editor(board, tr("paste a board"))


def is_only_a_picture(content: QMimeData) -> bool:
    """A spreadsheet copies a picture of its cells beside their text, and a browser an address."""
    has_words = re.search(r"\s", content.text().strip()) is not None
    return content.hasImage() and not has_words and not QImage(content.imageData()).isNull()


def _take_class(ctx: Context, source: Path | str) -> None:
    from snl_desktop.files.tables.cells import text_sheet  # slow to import
    from snl_desktop.ui.dialogs.table_chooser import open_table

    try:
        sheets = (
            open_table(ctx.window, source) if isinstance(source, Path) else [text_sheet(source)]
        )
    except InputError as error:
        messages.tell(ctx.window, tr("Nothing was pasted."), error.reason)
        return
    if sheets:
        ctx.pages.show_class_table().take_table(sheets)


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
    """Say whether all the work in the window can go: it is saved, or need not be."""
    finish_typing()
    if not _board_may_go(ctx):
        return False
    others = [
        (board, tr("Save the games that were played on “{name}”?", name=board_title(board)))
        for board in ctx.lab.document.unsaved_aside
    ]
    if (designed := ctx.pages.unused_board()) is not None:
        others.append((designed, tr("Save the designed board, which you have not used?")))
    return all(_other_may_go(ctx, board, question) for board, question in others)


def _board_may_go(ctx: Context) -> bool:
    document = ctx.lab.document
    if not document.modified:
        return True
    question, more = tr("Save the changes to this board?"), tr("If you do not, they will be lost.")
    if document.lesson.game is not None:
        question = tr("Save this board, and the game in progress?")
    elif document.has_own_pins:
        question = tr("Save this board, and those that are pinned?")
    answer = messages.ask(ctx.window, question, more, yes=tr("Save"), no=tr("Don't save"))
    return save(ctx) if answer else answer is not None


def _other_may_go(ctx: Context, board: Board, question: str) -> bool:
    answer = messages.ask(ctx.window, question, "", yes=tr("Save as…"), no=tr("Don't save"))
    if not answer:
        return answer is not None
    suggestion = suggested_path(ctx.lab.document, f" 2{BOARD_FILE.suffix}")
    path = file_to_write(ctx.window, tr("Save the board"), suggestion, [BOARD_FILE])
    return path is not None and _write(ctx, board, path)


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
    return _save_to(ctx, document.path)


def save_as(ctx: Context) -> bool:
    suggestion = suggested_path(ctx.lab.document, BOARD_FILE.suffix)
    path = file_to_write(ctx.window, tr("Save the board"), suggestion, [BOARD_FILE])
    return path is not None and _save_to(ctx, path)


def _changed_elsewhere(path: Path, document: Document) -> bool:
    try:
        return read_text(source_text(path)).board not in (document.origin.saved, document.whole)
    except InputError:
        return os.path.exists(path)  # noqa: PTH110 - unlike Path's, this never raises


def _save_to(ctx: Context, path: Path) -> bool:
    if written := _write(ctx, ctx.lab.document.whole, path):
        ctx.lab.document.mark_saved(path)
    return written


def _write(ctx: Context, board: Board, path: Path) -> bool:
    try:
        board_file.save(board, path)
    except InputError as error:
        more = tr("{error}\nYour board is still here, and any old file is unharmed.", error=error)
        messages.tell(ctx.window, tr("The board was not saved."), more)
        return False
    remember_file(path)
    ctx.say(tr("Saved {path}", path=path))
    return True
