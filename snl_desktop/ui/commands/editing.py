"""Undo, presets and whole new boards."""

import random
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractSpinBox, QComboBox, QLineEdit, QWidget

from snl_desktop.files.loading import load
from snl_desktop.files.resources import PRESETS
from snl_desktop.game.board import Board
from snl_desktop.studies.mix import ANY_OFFSET, LADDERS, SNAKES, Mix
from snl_desktop.ui.lab import Lab
from snl_desktop.ui.look import application

RANDOM_TRIES = 30


def random_board(board: Board, source: random.Random) -> Board:
    """About as crowded as the classic board; of a few draws, the one with the least offset."""
    scale = min(board.squares / 100, (board.squares / 100) ** 0.5)
    mix = Mix(max(1, round(SNAKES * scale)), round(LADDERS * scale), ANY_OFFSET)
    draws = (mix.random_jumps(range(1, board.squares), source) for _ in range(RANDOM_TRIES))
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
        """A field keeps Undo and Redo for itself only while it holds unfinished typing."""
        if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
            return False
        if not any(
            map(event.matches, (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo))
        ):
            return False
        line = watched if isinstance(watched, QLineEdit) else watched.findChild(QLineEdit)
        return line is not None and not line.isModified()

    def _watch_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        if isinstance(new, QLineEdit | QAbstractSpinBox | QComboBox):
            new.installEventFilter(self)

    def _clear(self) -> None:
        self._lab.open_in_editor(replace(self._lab.board, jumps={}, name=""), "clear the board")

    def _randomise(self) -> None:
        self._lab.open_in_editor(random_board(self._lab.board, self.random), "make a random board")

    def _use_preset(self, name: str) -> None:
        """The house rules stay."""
        now = self._lab.board
        preset = replace(load(name), rules=now.rules, seconds_per_turn=now.seconds_per_turn)
        self._lab.open_in_editor(preset, f"use the {name} board")

    def _refresh(self) -> None:
        actions, history = self._lab.actions, self._lab.document.history
        actions["edit_undo"].setEnabled(history.canUndo())
        actions["edit_undo"].setText(f"&Undo {history.undoText()}".strip())
        actions["edit_redo"].setEnabled(history.canRedo())
        actions["edit_redo"].setText(f"&Redo {history.redoText()}".strip())
        actions["edit_delete"].setEnabled(self._lab.document.selected is not None)
