"""New, open, save, copy and paste."""

import contextlib
import os
import re
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QObject
from PySide6.QtWidgets import QApplication, QWidget

from snl_desktop.files.board_file import board_text, save
from snl_desktop.files.loading import Reading, read_text, source_text
from snl_desktop.files.resources import PRESETS
from snl_desktop.game.board import Board
from snl_desktop.game.errors import InputError
from snl_desktop.ui.dialogs import messages
from snl_desktop.ui.dialogs.import_board import ImportDialog
from snl_desktop.ui.state.lab import Lab
from snl_desktop.ui.state.settings import load_settings, remember_file
from snl_desktop.ui.widgets.fields import finish_typing


def suggested_path(lab: Lab, ending: str) -> Path:
    """In the folder last used, and named after the board."""
    path = lab.document.path
    folder = Path(load_settings().folder or (path.parent if path else Path.home()))
    stem = path.stem if path else re.sub(r"[^\w-]+", " ", lab.board.name).strip()[:60]
    return folder / f"{stem or 'board'}{ending}"


class FileCommands(QObject):
    def __init__(self, lab: Lab, window: QWidget) -> None:
        super().__init__(window)
        self._lab, self._document, self._window = lab, lab.document, window
        actions = lab.actions
        actions.on("file_new", self._new)
        actions.on("file_open", self._choose_and_open)
        actions.on("file_save", self.save)
        actions.on("file_save_as", self._save_as)
        actions.on("file_quit", window.close)
        actions.on("edit_copy", self._copy)
        actions.on("edit_paste", lambda: self.take(QApplication.clipboard().mimeData()))
        actions.menus["recent"].aboutToShow.connect(self._list_recent)

    def may_discard(self) -> bool:
        """Whether the board can go: it is saved, or its owner says that it need not be."""
        finish_typing()
        if not self._document.modified:
            return True
        question, more = "Save the changes to this board?", "If you do not, they will be lost."
        answer = messages.ask(self._window, question, more, yes="Save", no="Don't save")
        return self.save() if answer else answer is not None

    def open(self, source: str | Path) -> None:
        try:
            text = source_text(source)
        except InputError as error:
            messages.tell(self._window, f"{source} was not opened.", str(error))
            return
        reading = self._read(text, Path(source).name, preview_all=False)
        if reading is None or not self.may_discard():
            return
        path = None if source in PRESETS else Path(source).absolute()
        if path is not None:
            remember_file(path)
            with contextlib.suppress(InputError):  # the prompt may just have saved over it
                reading = read_text(source_text(path)) if reading.is_board_file else reading
        # An import has no path, so that Save can never write over its source.
        own = reading.is_board_file
        self._document.begin(reading.board, path if own else None, saved=own)
        self._lab.page_wanted.emit("board")

    def take(self, content: QMimeData | None) -> None:
        """What was pasted or dropped: a file, or text."""
        files = (
            [url.toLocalFile() for url in content.urls() if url.isLocalFile()] if content else []
        )
        if files:
            self.open(Path(files[0]))
        elif reading := self._read(
            content.text() if content else "", "Pasted text", preview_all=True
        ):
            self._lab.open_in_editor(self._with_rules_kept(reading), "paste a board")

    def save(self) -> bool:
        path = self._document.path
        if path is not None and self._changed_elsewhere(path):
            question = f"{path.name} is not as this window last saw it. Replace it?"
            answer = messages.ask(self._window, question, "", yes="Save as…", no="Replace")
            return answer is not None and (self._save_as() if answer else self._write(path))
        return self._write(path) if path else self._save_as()

    def _changed_elsewhere(self, path: Path) -> bool:
        try:
            return read_text(source_text(path)).board != self._document.saved
        except InputError:
            return os.path.exists(path)  # noqa: PTH110 - unlike Path's, this never raises

    def _with_rules_kept(self, reading: Reading) -> Board:
        if not reading.has_rules:
            with contextlib.suppress(InputError):  # chained, its jumps might loop
                return reading.board.with_rules_of(self._lab.board)
        return reading.board

    def _read(self, text: str, source: str, *, preview_all: bool) -> Reading | None:
        with contextlib.suppress(InputError):  # the dialog will say what is wrong
            if not preview_all and (reading := read_text(text)).is_board_file:
                return reading
        dialog = ImportDialog(self._window, text, source)
        return dialog.reading if messages.run_once(dialog) else None

    def _new(self) -> None:
        if self.may_discard():
            self._document.begin(Board(), None, saved=True)
            self._lab.page_wanted.emit("board")

    def _choose_and_open(self) -> None:
        if path := messages.file_to_open(self._window, suggested_path(self._lab, "").parent):
            self.open(path)

    def _save_as(self) -> bool:
        suggestion, kinds = suggested_path(self._lab, ".snl"), [("Board file", ".snl")]
        chosen = messages.file_to_write(self._window, "Save the board", suggestion, kinds)
        return chosen is not None and self._write(chosen[0])

    def _write(self, path: Path) -> bool:
        try:
            save(self._document.board, path)
        except InputError as error:
            more = f"{error}\nYour board is still here, and any old file is unharmed."
            messages.tell(self._window, "The board was not saved.", more)
            return False
        self._document.mark_saved(path)
        remember_file(path)
        self._lab.said.emit(f"Saved {path}")
        return True

    def _copy(self) -> None:
        QApplication.clipboard().setText(board_text(self._document.board))
        self._lab.said.emit("Copied the board as text.")

    def _list_recent(self) -> None:
        menu, recent = self._lab.actions.menus["recent"], load_settings().recent
        menu.clear()
        for path in recent:
            menu.addAction(path.replace("&", "&&"), partial(self.open, Path(path)))
        if not recent:
            menu.addAction("Nothing yet").setEnabled(False)
