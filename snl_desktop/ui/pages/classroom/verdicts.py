"""Does our data fit? The class's figures and bins beside the board's, and what they mean."""

from PySide6.QtWidgets import QWidget

from snl_desktop.engine.distribution import Distribution
from snl_desktop.game.board import Board
from snl_desktop.game.lesson import Lesson
from snl_desktop.i18n import tr
from snl_desktop.studies.verdicts import Verdict, figure_rows
from snl_desktop.text.numbers import plain, short
from snl_desktop.text.statistics import answer_title, no_mean_reason
from snl_desktop.text.wording import Unit, length_text
from snl_desktop.ui.pages.classroom.parts import side_column
from snl_desktop.ui.state.results import Results
from snl_desktop.ui.state.task import Task, once
from snl_desktop.ui.widgets.labels import LEFT, Notice, label
from snl_desktop.ui.widgets.layouts import SPRING, hbox
from snl_desktop.ui.widgets.table import Table
from snl_desktop.ui.widgets.table_model import Column

WIDTH = 40  # digits
BOARDS = Column(tr("Exact"), fits="000.0")
FIGURE_COLUMNS = Column(align=LEFT), Column(tr("Class"), fits="000.0"), BOARDS
LENGTHS = Column(align=LEFT)
BIN_COLUMNS = LENGTHS, Column(tr("Observed"), fits=""), Column(tr("Expected"), fits="")


class VerdictPanel(QWidget):
    """It has its place before the answers are revealed, so that the plots beside it stay still."""

    def __init__(self) -> None:
        super().__init__()
        self._key: tuple[tuple[int, ...], Board, Distribution] | None = None
        self._lengths: tuple[int, ...] = ()
        self._task = Task(self, lambda: self._key, lambda key: once(Verdict.of, *key))
        self._task.changed.connect(self._show_verdict)
        self._figures = Table("class_figures", tr("The class's figures"), FIGURE_COLUMNS)
        self._bins = Table("class_bins", tr("Observed beside expected"), BIN_COLUMNS)
        self._waiting = Notice("class_waiting", tr("Status"), "muted")
        self._guessed = Notice("guess_verdict", tr("The guess"))
        self._mean = Notice("class_verdict", tr("The class's mean"))
        self._fit = Notice("class_fit", tr("Does our data fit?"))
        self._test = Notice("class_test", tr("The chi-squared test"), "muted")
        self._doubt = Notice("class_doubt", tr("Impossible lengths"), "danger")
        heading = label(tr("Does our data fit?"), scale=1.1, wrap=True)
        above = heading, self._guessed, self._doubt, self._figures, self._waiting, self._mean
        column = side_column([*above, self._fit, self._bins, self._test, SPRING], WIDTH)
        self.setLayout(hbox(column))

    def show_class(self, results: Results, lesson: Lesson) -> None:
        board, answer = results.board, results.answer
        self._lengths = lesson.lengths
        self._key = (self._lengths, board, answer) if self._lengths and answer else None
        self._task.follow()
        self.setVisible(bool(self._lengths) or lesson.guess is not None)
        self._guessed.setText(guess_verdict(lesson.guess, board, answer) if answer else "")
        self._waiting.setText("" if answer else results.why_missing)
        self._figures.set_title(BOARDS, answer_title(board.rules))
        self._bins.set_title(LENGTHS, Unit.of(board.rules).title)
        self._show_verdict()

    def _show_verdict(self) -> None:
        verdict = self._task.result
        self._mean.setText(verdict.on_the_mean() if verdict else "")
        self._fit.setText(verdict.on_the_fit() if verdict else "")
        self._test.setText(verdict.test_figures() if verdict else "")
        self._doubt.setText(verdict.doubt() if verdict else "")
        figures = (
            figure_rows(self._lengths, verdict.truth if verdict else None) if self._lengths else []
        )
        bins = verdict.bin_rows() if verdict and verdict.fit.p_value is not None else []
        for table, rows in ((self._figures, figures), (self._bins, bins)):
            table.set_rows(rows)
            table.setVisible(bool(rows))
            table.setFixedHeight(
                table.verticalHeader().length() + table.horizontalHeader().sizeHint().height() + 2
            )


def guess_verdict(guess: float | None, board: Board, answer: Distribution) -> str:
    if guess is None:
        return ""
    guessed = length_text(board.rules, guess, plain(guess))
    if answer.mean is None:
        reason = no_mean_reason(answer)
        return tr(
            "The guess was {guessed}, but there is no mean: {reason}.",
            guessed=guessed,
            reason=reason,
        )
    mean = short(answer.mean)
    if answer.exact:
        return tr("The guess was {guessed}; the exact mean is {mean}.", guessed=guessed, mean=mean)
    return tr("The guess was {guessed}; the estimated mean is {mean}.", guessed=guessed, mean=mean)
