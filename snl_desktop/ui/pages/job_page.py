"""A page with settings, a start button and one long job: the survey, design and the study."""

from abc import abstractmethod
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtWidgets import QBoxLayout, QWidget

from snl_desktop.engine.runtime.batches import Steps
from snl_desktop.engine.runtime.compiled_code import CompiledCode, Compiling
from snl_desktop.game.board import Board
from snl_desktop.game.checks import InputError
from snl_desktop.i18n import tr
from snl_desktop.text.wording import capturing_note, size_and_rules
from snl_desktop.ui.pages.page import Page
from snl_desktop.ui.state.worker import Worker
from snl_desktop.ui.widgets.buttons import button
from snl_desktop.ui.widgets.labels import label
from snl_desktop.ui.widgets.layouts import Part, Scrolling, Stretched, card, hbox, holder, vbox
from snl_desktop.ui.widgets.naming import named
from snl_desktop.ui.widgets.notices import Notice, refusal_notice
from snl_desktop.ui.widgets.progress import ProgressLine
from snl_desktop.ui.widgets.text_size import keep_digits_wide

Snapshot = TypeVar("Snapshot")
COMPILING = "Getting ready, just this once: {done:.0%} compiled."
SIDE_COLUMN = 36  # digits wide


class JobPage(Page):
    """Its job keeps its own copy of the settings, so it outlives edits to the board."""

    def __init__(self, name: str, start_text: str, code: CompiledCode) -> None:
        super().__init__(name)
        self._code = code
        self._compiling = False
        self.worker = Worker(self, frame_ms=90)
        self.worker.refused.connect(self._refuse)
        self.progress = ProgressLine(f"{name}_progress_bar", "Progress")
        self.status = Notice(f"{name}_status", "Status", "muted")
        self._start_button = button(start_text, f"{name}_start", self.start, primary=True)
        self._stop_button = button("Stop", f"{name}_stop", self.worker.stop)
        self._stop_button.setEnabled(False)
        self._refusal = refusal_notice(f"{name}_refusal")
        self._following = named(label(tone="muted", wrap=True), f"{name}_follows", "Rules")

    @abstractmethod
    def submit(self) -> None:
        """Read the settings and `run` the job."""

    def run(self, steps: Steps[Snapshot], take: Callable[[Snapshot], None]) -> None:
        def once_compiled() -> Steps[Snapshot | Compiling]:
            yield from self._code.wait_steps()
            yield from steps

        def show(now: Snapshot | Compiling) -> None:
            if isinstance(now, Compiling):
                self._compiling = True
                self.progress.set_share(now.share_done)
                self.status.setText(COMPILING.format(done=now.share_done))
            else:
                self._end_compiling()
                take(now)

        self.worker.submit(once_compiled(), show, self.ended)

    def start(self) -> None:
        self._refusal.clear()
        try:
            self.submit()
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

    def _end_compiling(self) -> None:
        if self._compiling:
            self._compiling = False
            self.progress.set_share(0)
            self.status.clear()

    def _refuse(self, reason: str) -> None:
        self.status.clear()
        self._refusal.setText(reason)
