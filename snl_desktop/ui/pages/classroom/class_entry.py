"""Where the class types its guess and its games. Both are kept in the lesson."""

from dataclasses import replace

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QPlainTextEdit, QSizePolicy, QWidget

from snl_desktop.game.board import Lesson
from snl_desktop.game.checks import InputError
from snl_desktop.i18n import tr
from snl_desktop.studies.classroom.reading import read_games
from snl_desktop.ui.pages.classroom.verdict import reading_note
from snl_desktop.ui.state.document import Document
from snl_desktop.ui.widgets.labels import label
from snl_desktop.ui.widgets.layouts import Stretched, hbox, vbox
from snl_desktop.ui.widgets.naming import named
from snl_desktop.ui.widgets.notices import Notice, refusal_notice
from snl_desktop.ui.widgets.numbers import NumberEdit

EXAMPLE = tr("How many turns did each game take? Type 31, 18, 54… or paste from a spreadsheet.")


class ClassEntry(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._shown: Lesson | None = None
        self._guess = NumberEdit("class_guess", tr("The guess"))
        self._guess.editingFinished.connect(self._take_guess)
        self._games = named(QPlainTextEdit(), "class_games", tr("The lengths of the class's games"))
        self._games.setPlaceholderText(EXAMPLE)
        self._games.setTabChangesFocus(True)
        self._games.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self._games.setMinimumHeight(70)
        self._games.textChanged.connect(self._take_games)
        self._note = Notice("class_note", tr("How the games were read"), "muted")
        self._refusal = refusal_notice("class_refusal")
        guess = hbox(label(tr("Guess the mean")), Stretched(self._guess))
        heading = label(tr("The class"), scale=1.1)
        parts = heading, guess, Stretched(self._games), self._note, self._refusal
        self.setLayout(vbox(*parts, gap=6))
        document.lesson_changed.connect(self._show_lesson)
        self._show_lesson()

    def _take_guess(self) -> None:
        try:
            guess = self._guess.number() if self._guess.text().strip() else None
            self._change(replace(self._document.lesson, guess=guess))
        except InputError as error:
            self._refusal.setText(str(error))

    def _take_games(self) -> None:
        try:
            self._change(replace(self._document.lesson, class_games=self._games.toPlainText()))
        except InputError as error:
            self._refusal.setText(tr("This is not taken or saved: {error}", error=error))

    def _change(self, lesson: Lesson) -> None:
        self._shown = lesson  # so that what is being typed is left alone
        self._refusal.clear()
        self._document.set_lesson(lesson)

    def _show_lesson(self) -> None:
        before, lesson = self._shown, self._document.lesson
        self._shown = lesson
        if before is None or before.guess != lesson.guess:
            self._guess.show_number(lesson.guess)
            self._refusal.clear()
        if before is None or before.class_games != lesson.class_games:
            with QSignalBlocker(self._games):
                self._games.setPlainText(lesson.class_games)
        self._note.setText(reading_note(read_games(lesson.class_games)))
