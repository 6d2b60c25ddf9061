"""Undo, presets and whole new boards."""

import random
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit, QWidget

from snl_desktop.files.loading import load
from snl_desktop.files.resources import PRESETS
from snl_desktop.game.board import Board
from snl_desktop.studies.quota import JumpQuota
from snl_desktop.ui.state.lab import Lab
from snl_desktop.ui.widgets.fields import FIELDS
from snl_desktop.ui.widgets.theme import application

RANDOM_TRIES = 30
CLIPBOARD_KEYS = QKeySequence.StandardKey.Copy, QKeySequence.StandardKey.Paste


def random_board(board: Board, source: random.Random) -> Board:
    """About as crowded as the classic board; of a few draws, the one with the least offset."""
    quota = JumpQuota.usual(board.squares)
    draws = (quota.random_jumps(range(1, board.squares), source) for _ in range(RANDOM_TRIES))
    jumps = min(draws, key=lambda jumps: abs(sum(end - start for start, end in jumps)))
    return replace(board, jumps=dict(jumps), name="Random board")


class EditCommands(QObject):
    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self._lab, actions, document = lab, lab.actions, lab.document
        self.random = random.Random()
        actions.on("edit_undo", document.history.undo)
        actions.on("edit_redo", document.history.redo)
        actions.on("board_clear", self._clear)
        actions.on("board_random", self._randomise)
        for preset in PRESETS:
            actions.on(f"preset_{preset}", partial(self._use_preset, preset))
        document.history.indexChanged.connect(self._refresh)
        document.selection_changed.connect(self._refresh)
        self._refresh()
        application().focusChanged.connect(self._watch_focus)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A field gives way to the menus' shortcuts unless it holds unfinished typing."""
        if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
            return False
        line = watched if isinstance(watched, QLineEdit) else watched.findChild(QLineEdit)
        if line is None or not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            return False
        return not line.isModified() and not any(map(event.matches, CLIPBOARD_KEYS))

    def _watch_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        if isinstance(new, FIELDS):
            new.installEventFilter(self)

    def _clear(self) -> None:
        self._lab.open_in_editor(replace(self._lab.board, jumps={}, name=""), "clear the board")

    def _randomise(self) -> None:
        self._lab.open_in_editor(random_board(self._lab.board, self.random), "make a random board")

    def _use_preset(self, name: str) -> None:
        """The house rules stay."""
        preset = load(name).with_rules_of(self._lab.board)
        self._lab.open_in_editor(preset, f"use the {name} board")

    def _refresh(self) -> None:
        actions, history = self._lab.actions, self._lab.document.history
        actions["edit_undo"].setEnabled(history.canUndo())
        actions["edit_undo"].setText(f"&Undo {history.undoText()}".strip())
        actions["edit_redo"].setEnabled(history.canRedo())
        actions["edit_redo"].setText(f"&Redo {history.redoText()}".strip())
        actions["edit_delete"].setEnabled(self._lab.document.selected is not None)
