"""What pages are made from: a page, one that runs a long job, and the line that gives the rules."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QBoxLayout, QWidget

from snl_desktop.engine.runtime.batches import Steps
from snl_desktop.engine.runtime.compiled_code import CompiledCode, Compiling
from snl_desktop.engine.simulation.tally import Tally
from snl_desktop.game.board import Board
from snl_desktop.game.checks import InputError
from snl_desktop.game.print_settings import PrintSettings
from snl_desktop.game.rules import Rules
from snl_desktop.i18n import tr
from snl_desktop.studies.survey.run import Surveyed
from snl_desktop.text.numbers import percent
from snl_desktop.text.wording import pace_text, rule_phrases, size_and_rules
from snl_desktop.ui.plots.plot import Plot
from snl_desktop.ui.state.document import Document
from snl_desktop.ui.state.task import Job
from snl_desktop.ui.widgets.accessibility import named
from snl_desktop.ui.widgets.buttons import button
from snl_desktop.ui.widgets.labels import Notice, ProgressLine, label, refusal_notice
from snl_desktop.ui.widgets.layouts import (
    Part,
    Scrolling,
    SideColumn,
    Stretched,
    hbox,
    holder,
    vbox,
)

Snapshot = TypeVar("Snapshot")
OUT_OF_DATE = tr(
    "The last result was for another size or other rules. Start again, or undo the change."
)
SIDE_COLUMN = 39  # digits wide
CHANGE = tr("Change rules")


@dataclass(frozen=True)
class Showing:
    """What Print and Export act on."""

    board: Board
    run: Tally | None = None
    survey: Surveyed | None = None


class Page(QWidget):
    """It knows nothing of the window, and asks for what it needs by signals."""

    said = Signal(str)  # a passing word for the status bar
    hint_changed = Signal()
    wanted = Signal()  # it has something to show, and should come to the front
    board_chosen = Signal(object, str)  # to open in the editor, with the words for Undo
    stays_for_new_boards = False  # or a preset takes the user to the Board page

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setObjectName(f"{name}_page")

    @abstractmethod
    def showing(self) -> Showing: ...

    @abstractmethod
    def hint(self) -> str:
        """Say what can be done here now, for the status bar."""

    def unused_board(self) -> Board | None:
        """One that it shows in place of the user's, who may take it for theirs."""
        return None

    def made_board(self) -> Board | None:
        """Return one that it has made and that was never used, even for rules changed since."""
        return None

    def start_afresh(self) -> None:
        """Forget whatever belonged to the last board, after New or Open."""

    def plots(self) -> list[Plot[Any]]:
        return list(self.findChildren(Plot))


class JobPage(Page, Generic[Snapshot]):
    """Its job outlives edits to the board, but shows only while it has the same size and rules."""

    def __init__(self, name: str, start_text: str, code: CompiledCode) -> None:
        super().__init__(name)
        self._code = code
        self._compiling = False
        self._frames = 0
        self._blank = self._made_for = Board()
        self.job: Job[Snapshot | Compiling] = Job(self)
        self.job.changed.connect(self._show_progress)
        self.job.ended.connect(self.ended)
        self.job.refused.connect(self._refuse)
        self.progress = ProgressLine(f"{name}_progress_bar", tr("Progress"))
        self.status = Notice(f"{name}_status", tr("Status"), "muted")
        self._start_button = button(start_text, f"{name}_start", self.start, primary=True)
        self._stop_button = button(tr("Stop"), f"{name}_stop", self.job.stop)
        self._stop_button.setEnabled(False)
        self._refusal = refusal_notice(f"{name}_refusal")
        self._following = named(label(tone="muted", wrap=True), f"{name}_follows", tr("Rules"))

    @abstractmethod
    def steps(self) -> Steps[Snapshot]:
        """Read the settings, which may raise `InputError`, and return the job."""

    @abstractmethod
    def show_snapshot(self, snapshot: Snapshot | None) -> None: ...

    @property
    def latest(self) -> Snapshot | None:
        now = self.job.result
        return None if isinstance(now, Compiling) or not self.is_current else now

    @property
    def is_current(self) -> bool:
        return self.job.result is None or self._made_for == self._blank

    def start(self) -> None:
        self._refusal.clear()
        try:
            self.job.start(self._once_compiled(self.steps()))
        except InputError as error:
            self._refusal.setText(error.reason)
        else:
            self._made_for = self._blank
            self.show_latest()
            self._stop_button.setEnabled(True)

    def ended(self) -> None:
        self._stop_button.setEnabled(False)
        self._end_compiling()
        self.show_latest()

    def follow(self, board: Board) -> None:
        """Take a board's size and rules for the next job. A result for others is put aside."""
        was_current = self.is_current
        self._blank = replace(board, jumps={}, labels={}, name="", print_settings=PrintSettings())
        self._refusal.clear()
        self._following.setText(tr("Follows your board: {rules}.", rules=size_and_rules(board)))
        if self.is_current != was_current:
            self.show_latest()

    def show_latest(self) -> None:
        self.progress.set_share(0)
        self.status.setText("" if self.is_current else OUT_OF_DATE)
        self.show_snapshot(self.latest)

    def start_afresh(self) -> None:
        self.job.start(None)
        self.ended()

    def draw_in_turn(self, *drawings: Callable[[], None]) -> None:
        """Do one of these while the job goes on, since all together would make a long frame."""
        self._frames += 1
        for draw in [drawings[self._frames % len(drawings)]] if self.job.busy else drawings:
            draw()

    def controls(self) -> QBoxLayout:
        buttons = hbox(Stretched(self._start_button), self._stop_button)
        return vbox(buttons, self.progress, self._refusal, self.status, gap=6)

    def side_column(
        self, title: str, purpose: str, settings: Part, *below: Part, rules: QWidget | None = None
    ) -> QWidget:
        """Return a column whose settings scroll, so that the start button is always in sight.

        `rules` stands in place of the line that `follow` writes.
        """
        heading = label(title, scale=1.3), label(purpose, wrap=True), rules or self._following
        above = Scrolling(holder(vbox(*heading, settings)))
        return SideColumn(vbox(above, self.controls(), *below), SIDE_COLUMN)

    def _once_compiled(self, steps: Steps[Snapshot]) -> Steps[Snapshot | Compiling]:
        yield from self._code.wait_steps()
        yield from steps

    def _show_progress(self) -> None:
        now = self.job.result
        if isinstance(now, Compiling):
            self._compiling = True
            self.progress.set_share(now.share_done)
            self.status.setText(
                tr(
                    "Getting ready, just this once: {share} compiled.",
                    share=percent(now.share_done, 0),
                )
            )
        elif now is not None:
            self._end_compiling()
            if self.is_current:
                self.show_snapshot(now)

    def _end_compiling(self) -> None:
        if self._compiling:
            self._compiling = False
            self.progress.set_share(0)
            self.status.clear()

    def _refuse(self, reason: str) -> None:
        self.status.clear()
        self._refusal.setText(reason)


def sentence(board: Board) -> str:
    phrases = rule_phrases(board.rules)
    standard = [tr("standard rules")] if phrases.keys() == rule_phrases(Rules()).keys() else []
    return " · ".join([*phrases.values(), *standard, pace_text(board)])


class RulesSentence(QWidget):
    """`narrow` puts the button under the words, for a side column."""

    def __init__(
        self, page: str, document: Document, change: Callable[[], object], *, narrow: bool = False
    ) -> None:
        super().__init__()
        self._document = document
        self._words = named(label(wrap=True), f"{page}_rules_sentence", tr("The rules"))
        self.button = button(CHANGE, f"{page}_change_rules", change)
        self.button.setMinimumWidth(self.button.sizeHint().width())
        layout = (vbox if narrow else hbox)(Stretched(self._words), self.button, gap=6)
        layout.setAlignment(self.button, Qt.AlignmentFlag.AlignTop)
        self.setLayout(layout)
        document.changed.connect(self._refresh)
        self._refresh()

    def show_open(self, is_open: bool) -> None:
        """Rename the button, on a page where it also folds the rules away again."""
        self.button.setText(tr("Done") if is_open else CHANGE)

    def _refresh(self) -> None:
        self._words.setText(sentence(self._document.board))
