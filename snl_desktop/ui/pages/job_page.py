"""A page with settings, a start button and one long job: the survey, design and the study."""

from abc import abstractmethod
from typing import Generic, TypeVar

from PySide6.QtWidgets import QBoxLayout, QWidget

from snl_desktop.engine.runtime.batches import Steps
from snl_desktop.engine.runtime.compiled_code import CompiledCode, Compiling
from snl_desktop.game.board import Board
from snl_desktop.game.checks import InputError
from snl_desktop.i18n import tr
from snl_desktop.text.numbers import percent
from snl_desktop.text.wording import capturing_note, size_and_rules
from snl_desktop.ui.pages.page import Page
from snl_desktop.ui.state.task import Job
from snl_desktop.ui.widgets.buttons import button
from snl_desktop.ui.widgets.events import keep_digits_wide
from snl_desktop.ui.widgets.labels import label
from snl_desktop.ui.widgets.layouts import Part, Scrolling, Stretched, card, hbox, holder, vbox
from snl_desktop.ui.widgets.naming import named
from snl_desktop.ui.widgets.notices import Notice, refusal_notice
from snl_desktop.ui.widgets.progress import ProgressLine

Snapshot = TypeVar("Snapshot")
SIDE_COLUMN = 36  # digits wide


class JobPage(Page, Generic[Snapshot]):
    """Its job keeps its own copy of the settings, so it outlives edits to the board."""

    def __init__(self, name: str, start_text: str, code: CompiledCode) -> None:
        super().__init__(name)
        self._code = code
        self._compiling = False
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
    def show_snapshot(self, snapshot: Snapshot) -> None: ...

    @property
    def latest(self) -> Snapshot | None:
        now = self.job.result
        return None if isinstance(now, Compiling) else now

    def start(self) -> None:
        self._refusal.clear()
        try:
            self.job.start(self._once_compiled(self.steps()))
        except InputError as error:
            self._refusal.setText(str(error))
        else:
            self.progress.set_share(0)
            self.status.clear()
            self._stop_button.setEnabled(True)

    def ended(self) -> None:
        self._stop_button.setEnabled(False)
        self._end_compiling()

    def follow(self, board: Board) -> None:
        """Say which size and rules the next job will have."""
        self._refusal.clear()
        follows = tr("Follows your board: {rules}.", rules=size_and_rules(board))
        left_out = capturing_note(board.rules)
        self._following.setText(f"{follows} {left_out}".strip())

    def forget_refusal(self) -> None:
        self._refusal.clear()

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
        side = card(vbox(above, self.controls(), *below), 12, 10)
        keep_digits_wide(side, SIDE_COLUMN)
        return side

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
            self.show_snapshot(now)

    def _end_compiling(self) -> None:
        if self._compiling:
            self._compiling = False
            self.progress.set_share(0)
            self.status.clear()

    def _refuse(self, reason: str) -> None:
        self.status.clear()
        self._refusal.setText(reason)
