"""The board on screen, compared with those that differ from it in one way."""

import operator
from contextlib import closing
from dataclasses import dataclass

from PySide6.QtCore import QObject, Signal

from snl_desktop.engine.runtime.batches import Steps
from snl_desktop.game.board import Board
from snl_desktop.studies.compare import Comparison, Vary, comparison_steps
from snl_desktop.ui.state.calculation import Calculation
from snl_desktop.ui.state.document import Document


@dataclass(frozen=True)
class Question:
    vary: Vary
    time_limit: float


@dataclass(frozen=True)
class WhatIf:
    question: Question
    comparison: Comparison


def _answering(board: Board, question: Question) -> Steps[WhatIf]:
    with closing(comparison_steps(board, question.vary, question.time_limit)) as steps:
        for comparison in steps:
            yield WhatIf(question, comparison)


class WhatIfSource(QObject):
    """Works only while somebody is looking."""

    changed = Signal()

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self._document = document
        self._vary: Vary | None = None
        self._asked: Question | None = None
        # Its rows are boards to be used, so even a new name makes them out of date.
        self._calculation = Calculation(document, self._steps, self, alike=operator.eq)
        self._calculation.changed.connect(self.changed)
        document.lesson_changed.connect(self._follow_question)

    @property
    def current(self) -> WhatIf | None:
        found = self._calculation.result
        return found if found and found.question == self._question() else None

    def want(self, vary: Vary | None) -> None:
        self._vary = vary
        self._follow_question()

    def _question(self) -> Question | None:
        lesson = self._document.lesson
        if self._vary is None or lesson.answers_hidden:
            return None
        return Question(self._vary, lesson.time_limit)

    def _steps(self, board: Board) -> Steps[WhatIf]:
        assert self._asked is not None
        return _answering(board, self._asked)

    def _follow_question(self) -> None:
        if (question := self._question()) != self._asked:
            self._asked = question
            self._calculation.forget()
            self._calculation.set_wanted(question is not None)
            self.changed.emit()
