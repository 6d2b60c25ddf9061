"""The class's own games and guesses: typed, pasted or opened."""

import re
from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtWidgets import QSizePolicy, QWidget

from snl_desktop.files.tables.cells import LINES, Sheet, text_sheet
from snl_desktop.files.tables.lengths import LENGTHS, read_length
from snl_desktop.game.checks import InputError
from snl_desktop.game.lesson import ClassGame
from snl_desktop.i18n import some_of, tr, trn
from snl_desktop.text.numbers import (
    Cell,
    Figure,
    number,
    parse_count,
    parse_number,
    plain,
    shortened,
)
from snl_desktop.text.wording import Unit
from snl_desktop.ui.dialogs.table_chooser import choose_table
from snl_desktop.ui.dialogs.table_dialog import TableDialog
from snl_desktop.ui.state.document import Document
from snl_desktop.ui.widgets.buttons import button
from snl_desktop.ui.widgets.editable_table import NEW_ROW, EditableTable
from snl_desktop.ui.widgets.events import InSight
from snl_desktop.ui.widgets.fields import NumberEdit
from snl_desktop.ui.widgets.labels import LEFT, label, refusal_notice
from snl_desktop.ui.widgets.layouts import Stretched, hbox, vbox
from snl_desktop.ui.widgets.table_model import Column

NAME = Column(tr("Name"), align=LEFT, editable=True)
GUESS = Column(tr("Guess"), fits="000.0", editable=True, tip=tr("Each pupil's guess at the mean"))
LENGTH = Column(tr("Turns"), fits="0000", editable=True)
COLUMNS = NAME, GUESS, LENGTH
HOW_TO_FILL = tr("Type in the top row, then Enter. Or paste from a spreadsheet.")


class ClassTable(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._draft = ""  # a name in the new row, waiting for its figure
        self._next = NEW_ROW, LENGTH  # where the cursor goes when the typing ends
        self._usual = LENGTH  # the column of figures that was last typed in
        self._guess = NumberEdit("class_guess", tr("The guess"))
        self._table = EditableTable("class_games", tr("The class's games"), COLUMNS)
        self._table.setMinimumHeight(5 * self.fontMetrics().height())
        self._table.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self._hint = label(HOW_TO_FILL, "muted", wrap=True)
        self._refusal = refusal_notice("class_refusal")
        self._saved_text = button(tr("Read the saved text…"), "class_text", self.read_saved_text)
        self._clear = button(tr("Clear"), "class_clear", self._remove_all)
        opening = button(tr("Open…"), "class_open", self._open)
        heading = hbox(Stretched(label(tr("The class"), scale=1.1)), opening, self._clear, gap=4)
        guess = hbox(label(tr("Guess the mean")), Stretched(self._guess))
        below = self._hint, self._refusal, self._saved_text
        self.setLayout(vbox(heading, guess, Stretched(self._table), *below, gap=6))

        self._guess.editingFinished.connect(self._take_guess)
        self._table.typed.connect(self._take_typed)
        self._table.typing_ended.connect(self._go_on)
        self._table.removal_wanted.connect(self._remove)
        InSight(self, self._show, document.lesson_changed, document.changed)

    def take_table(self, sheets: Sequence[Sheet], *, is_saved_text: bool = False) -> None:
        own = () if is_saved_text else self._games
        dialog = TableDialog(self, tr("The class's games"), LENGTHS, _found)
        if games := dialog.ask(sheets, own):
            self._edit(games, tr("add the class's games"), keep_text=not is_saved_text)

    def read_saved_text(self) -> None:
        """Ask what was meant by the text in a version 2 file."""
        text = self._document.lesson.class_text
        try:
            sheet = text_sheet(text)
        except InputError:  # it has too many columns
            sheet = text_sheet(text, LINES)
        self.take_table([sheet], is_saved_text=True)

    @property
    def _games(self) -> tuple[ClassGame, ...]:
        return self._document.lesson.class_games

    def _edit(
        self, games: Sequence[ClassGame], description: str, *, keep_text: bool = True
    ) -> None:
        text = self._document.lesson.class_text if keep_text else ""
        self._refusal.clear()
        try:
            self._document.edit_class(tuple(games), text, description)
        except InputError as error:
            self._refusal.setText(error.reason)

    def _open(self) -> None:
        if sheets := choose_table(self, tr("Open the class's games")):
            self.take_table(sheets)

    def _remove_all(self) -> None:
        self._edit((), tr("clear the class's games"), keep_text=False)

    def _remove(self, row: int) -> None:
        self._edit((*self._games[: row - 1], *self._games[row:]), tr("remove a class's game"))

    def _take_guess(self) -> None:
        self._refusal.clear()
        try:
            guess = self._guess.number() if self._guess.text().strip() else None
            self._document.set_lesson(replace(self._document.lesson, guess=guess))
        except InputError as error:
            self._refusal.setText(error.reason)

    def _take_typed(self, row: int, column: Column, text: str) -> None:
        self._next = row, column
        try:
            if row == NEW_ROW:
                self._add(column, text.strip())
            else:
                games = list(self._games)
                games[row - 1] = _with_cell(games[row - 1], column, text.strip())
                self._edit(
                    [game for game in games if game != ClassGame()], tr("change a class's game")
                )
                self._next = min(row + 1, len(self._games)), column
        except InputError as error:
            self._refusal.setText(error.reason)

    def _add(self, column: Column, text: str) -> None:
        """New rows go on top, where they can be checked."""
        if column is NAME:
            self._draft, self._next = ClassGame(text).name, (NEW_ROW, self._usual)
            return
        figures = re.split(r"[,;]?\s+(?=\d)", text)  # "31, 18, 54" is three games
        games = [_with_cell(ClassGame(self._draft), column, each) for each in figures]
        self._usual, self._next = column, (NEW_ROW, NAME if self._draft else column)
        self._draft = ""
        if games != [ClassGame()]:
            self._edit((*games, *self._games), tr("add a class's game"))

    def _go_on(self, to_next_cell: bool) -> None:
        if self._draft and not to_next_cell and self._refusal.isHidden():
            self._add(self._usual, "")  # or the name would be in no file
        self._show()
        if to_next_cell:
            self._table.move_cursor(*self._next)

    def _show(self) -> None:
        lesson = self._document.lesson
        if not (self._guess.hasFocus() and self._guess.isModified()):
            self._guess.show_number(lesson.guess)
        if not self._table.is_typing:
            self._table.set_rows([[self._draft, "", ""], *map(_cells, lesson.class_games)])
        self._table.set_title(LENGTH, Unit.of(self._document.board.rules).title)
        self._hint.setVisible(not lesson.class_games)
        self._clear.setEnabled(bool(lesson.class_games or lesson.class_text))
        self._saved_text.setVisible(bool(lesson.class_text))


def _found(games: list[ClassGame]) -> str:
    lengths = [number(game.length) for game in games if game.length is not None]
    found = trn(
        "{n} game: {lengths}", "{n} games: {lengths}", len(lengths), lengths=some_of(lengths, 12)
    )
    return found if lengths else ""


def _cells(game: ClassGame) -> list[Cell]:
    guess = Figure(game.guess, "" if game.guess is None else plain(game.guess))
    return [
        game.name,
        guess,
        Figure(game.length, "" if game.length is None else number(game.length)),
    ]


def _with_cell(game: ClassGame, column: Column, text: str) -> ClassGame:
    if column is NAME:
        return replace(game, name=text)
    if column is GUESS:
        return replace(game, guess=parse_number(text) if text else None)
    length = read_length(text)
    if text and length is None:
        try:
            length = parse_count(text)  # as this locale writes it
        except InputError:
            raise InputError("“{cell}” is not a whole number.", cell=shortened(text, 30)) from None
    return replace(game, length=length)
