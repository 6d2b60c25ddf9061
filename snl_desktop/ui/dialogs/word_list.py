"""Fills the squares from a list, and shows the board that it would make."""

import random
from dataclasses import replace
from functools import lru_cache

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QCheckBox, QDialog, QPlainTextEdit, QWidget

from snl_desktop.files.tables.cells import TAB, text_sheet
from snl_desktop.files.tables.words import WORDS
from snl_desktop.files.word_list import (
    as_labels,
    board_to_fit,
    cut_short_note,
    placed_as_before,
    spread_words,
)
from snl_desktop.game.board import MAX_LABEL_LENGTH, Board, Card
from snl_desktop.game.checks import InputError
from snl_desktop.i18n import tr
from snl_desktop.studies.tidy import with_tidy_jumps
from snl_desktop.text.numbers import number
from snl_desktop.text.wording import counted
from snl_desktop.ui.board.canvas import BoardPicture
from snl_desktop.ui.dialogs.table_chooser import TableChooser, choose_table
from snl_desktop.ui.widgets.accessibility import named, sentences
from snl_desktop.ui.widgets.buttons import button
from snl_desktop.ui.widgets.labels import label, refusal_notice
from snl_desktop.ui.widgets.layouts import Stretched, hbox, padded, vbox

PROMPT = tr(
    "Type or paste words or sums: one a line, or cells from a spreadsheet. Each can have up to "
    "{most} characters.",
    most=MAX_LABEL_LENGTH,
)
FIT = tr("Make a new board to fit the list")


@lru_cache(maxsize=16)  # it is asked for at every key
def _random_board(like: Board, size: Board, seed: int) -> Board:
    blank = replace(like, jumps={}, specials={}, labels={})
    blank = replace(blank, squares=size.squares, columns=size.columns)
    return with_tidy_jumps(blank, random.Random(seed))


class WordListDialog(QDialog):
    def __init__(self, parent: QWidget, board: Board, text: str, seed: int) -> None:
        super().__init__(parent)
        named(self, "list_dialog", tr("Word list"))
        self.setWindowTitle(tr("Word list"))
        self.board = board  # as the list would leave it
        self.wants_design = False
        self._before = board
        self._seed = seed
        self._text = named(QPlainTextEdit(), "list_text", tr("The list"))
        self._text.setPlainText(text or "\n".join(board.labels.values()))
        self._text.setTabChangesFocus(True)
        self._text.textChanged.connect(self._read_text)
        self._chooser = TableChooser("list_table", WORDS)
        self._chooser.changed.connect(self._take_table)
        self._cards: list[Card] = []
        self._refusal = ""
        self._fit = self._option("list_fit", FIT)
        self._twice = self._option("list_twice", tr("Use each twice, for a longer game"))
        self._shuffle = self._option("list_shuffle", tr("Place them at random, not in order"))
        self._repeat = self._option("list_repeat", tr("Repeat the list until the squares are full"))
        self._plain = self._option("list_plain", tr("Skip squares with a snake, ladder or sign"))
        self._summary = named(
            label(tone="muted", wrap=True), "list_summary", tr("What will happen")
        )
        self._problem = refusal_notice("list_problem")
        self._picture = BoardPicture()
        self._use = button(tr("Use the list"), "list_use", self.accept, primary=True)
        self._use.setDefault(True)
        self._design = button(tr("Use, and choose the game's length"), "list_design", self._go_on)
        cancel = button(tr("Cancel"), "list_cancel", self.reject)
        options = vbox(self._fit, self._twice, self._shuffle, self._repeat, self._plain, gap=3)
        top = hbox(
            Stretched(label(PROMPT, wrap=True)), button(tr("Open…"), "list_open", self._open)
        )
        left = vbox(top, Stretched(self._text), Stretched(self._chooser, 3))
        right = vbox(Stretched(self._picture), options)
        sides = hbox(Stretched(left), Stretched(right), gap=16)
        buttons = hbox(Stretched(self._summary), cancel, self._use, self._design)
        self.setLayout(padded(vbox(Stretched(sides), self._problem, buttons)))
        self._fit.setChecked(not board.labels and board.plays_like(Board(rules=board.rules)))
        self.resize(min(960, parent.width() - 40), min(620, parent.height() - 40))
        self._read_text()

    def _option(self, name: str, text: str) -> QCheckBox:
        box = named(QCheckBox(text), name)
        box.toggled.connect(self._refresh)
        return box

    def _go_on(self) -> None:
        self.wants_design = True
        self.accept()

    def _open(self) -> None:
        if sheets := choose_table(self, tr("Open a list")):
            with QSignalBlocker(self._text):
                self._text.setPlainText(sheets[0].text)
            self._chooser.show()
            self._chooser.show_sheets(sheets)

    def _read_text(self) -> None:
        text = self._text.toPlainText()
        lines = [line.strip() for line in text.splitlines() if line.strip()]
        is_own = TAB not in text and not {*lines}.isdisjoint(self._before.labels.values())
        try:
            if is_own or not lines:  # the board's labels are no table, whatever commas they have
                self._chooser.hide()
                self._take([Card(line) for line in lines])
            else:
                self._chooser.show_sheets([text_sheet(text)])
                chosen = self._chooser.selection
                self._chooser.setVisible(chosen.sheet.width > 1 or len(self._cards) != len(lines))
        except InputError as error:
            self._take([], error.reason)

    def _take_table(self) -> None:
        try:
            self._take(self._chooser.read())
        except InputError as error:
            self._take([], error.reason)

    def _take(self, cards: list[Card], refusal: str = "") -> None:
        self._cards, self._refusal = cards, refusal
        self._refresh()

    def _refresh(self) -> None:
        self.board, problem = self._before, self._refusal or cut_short_note(self._cards)
        words = as_labels(self._cards) * (2 if self._twice.isChecked() else 1)
        try:
            self.board = self._filled(words)
        except InputError as error:
            words, problem = [], error.reason
        self._use.setEnabled(bool(words))
        self._design.setEnabled(bool(words))
        if (spare := len(words) - len(self.board.labels)) > 0:
            problem = tr(
                "There is no square for {spare} of the {count} items.",
                spare=number(spare),
                count=number(len(words)),
            )
        size = self.board if self._fit.isChecked() else board_to_fit(len(words))
        self._fit.setText(f"{FIT}: {size.columns} × {size.rows}" if words else FIT)
        self._problem.setText(problem)
        self._summary.setText(self._what_happens() if words else "")
        self._picture.show_board(self.board)

    def _filled(self, words: list[str]) -> Board:
        board, source = self._before, random.Random(self._seed)
        if not words:
            return board
        options = self._fit, self._twice, self._shuffle, self._repeat, self._plain
        if not any(box.isChecked() for box in options) and (kept := placed_as_before(words, board)):
            return replace(board, labels=kept)
        if self._fit.isChecked():
            board = self._new_board(len(words))
        squares = self._squares(board)
        shuffler = source if self._shuffle.isChecked() else None
        labels = spread_words(words, squares, shuffler, repeat=self._repeat.isChecked())
        return replace(board, labels=labels)

    def _new_board(self, count: int) -> Board:
        """Make a board with a square for every word, though some squares are skipped."""
        wanted = count
        while True:
            size = board_to_fit(wanted)
            board = _random_board(self._before, size, self._seed)
            if len(self._squares(board)) >= count or size.squares < wanted:
                return board
            wanted = size.squares + 1

    def _squares(self, board: Board) -> list[int]:
        taken = {*board.jumps, *board.jumps.values(), *board.specials, board.squares}
        skipped = taken if self._plain.isChecked() else set()
        return [square for square in range(1, board.squares + 1) if square not in skipped]

    def _what_happens(self) -> str:
        count, squares = number(len(self.board.labels)), counted(self.board.squares, "square")
        replaced = tr("They replace the words there now.") if self._before.labels else ""
        return sentences(
            tr("Words on {count} of {squares}.", count=count, squares=squares), replaced
        )
