"""What the survey, design and study pages share: settings, a start button and a job."""

from collections.abc import Callable

from PySide6.QtWidgets import QBoxLayout, QWidget

from snl_desktop.game.board import MAX_SQUARES
from snl_desktop.game.errors import InputError
from snl_desktop.game.wording import rules_summary
from snl_desktop.studies.quota import LADDERS, SNAKES, JumpQuota
from snl_desktop.ui.pages.page import Page
from snl_desktop.ui.state.document import Document
from snl_desktop.ui.state.lab import Lab
from snl_desktop.ui.state.worker import Worker, after_a_moment, once
from snl_desktop.ui.widgets.buttons import button
from snl_desktop.ui.widgets.fields import CountEdit, spin_box
from snl_desktop.ui.widgets.labels import label, set_or_hide
from snl_desktop.ui.widgets.layouts import Part, card, hbox, vbox
from snl_desktop.ui.widgets.naming import named
from snl_desktop.ui.widgets.progress import ProgressLine

GETTING_READY = "Getting ready… The very first time takes some seconds."
SIDE_COLUMN = 36  # digits wide


class QuotaFields:
    def __init__(self, page: str, max_offset: int | None, document: Document) -> None:
        self._document, self._usual = document, JumpQuota.usual(100)
        self.snakes = spin_box(f"{page}_snakes", "Snakes", 0, MAX_SQUARES // 2, SNAKES)
        self.ladders = spin_box(f"{page}_ladders", "Ladders", 0, MAX_SQUARES // 2, LADDERS)
        self.offset = CountEdit(f"{page}_max_offset", "Greatest offset", max_offset, "no limit")
        self.offset.setToolTip("Squares gained on all ladders less those lost on all snakes, ±")
        document.changed.connect(self._suit_the_size)
        self._suit_the_size()

    def _suit_the_size(self) -> None:
        """Unless other numbers have been chosen."""
        before, self._usual = self._usual, JumpQuota.usual(self._document.board.squares)
        if (self.snakes.value(), self.ladders.value()) == (before.snakes, before.ladders):
            self.snakes.setValue(self._usual.snakes)
            self.ladders.setValue(self._usual.ladders)

    def rows(self) -> list[tuple[str, QWidget]]:
        return [
            ("Snakes", self.snakes),
            ("Ladders", self.ladders),
            ("Greatest offset", self.offset),
        ]

    def quota(self) -> JumpQuota:
        return JumpQuota.checked(
            self.snakes.value(), self.ladders.value(), self.offset.optional_count()
        )


class JobPage(Page):
    """Its job keeps its own copy of the settings, so it outlives edits to the board."""

    def __init__(self, lab: Lab, page: str, start_text: str) -> None:
        super().__init__(lab, page)
        self.worker = Worker(self, frame_ms=90)
        self.start_button = button(start_text, f"{page}_start", self.start, primary=True)
        self._stop_button = button("Stop", f"{page}_stop", self.worker.stop)
        self.progress = ProgressLine(f"{page}_progress_bar", "Progress")
        self.status = named(label(tone="muted", wrap=True), f"{page}_status", "Status")
        self._refusal = named(label(tone="danger", wrap=True), f"{page}_refusal", "Why not")
        self._following = label(tone="muted", wrap=True)
        self.worker.refused.connect(self._refuse)
        lab.document.changed.connect(self._follow_board)
        self._follow_board()
        self._stop_button.setEnabled(False)

    def warm_up(self, least_work: Callable[[], object]) -> None:
        """Compile while the settings are being read."""
        Worker(self).submit(after_a_moment(once(least_work)), lambda _: None)

    def submit(self) -> None:
        """Read the settings and give `worker` its job, with `ended` as its end."""
        raise NotImplementedError

    def start(self) -> None:
        self._refusal.hide()
        try:
            self.submit()
        except InputError as error:
            set_or_hide(self._refusal, str(error))
        else:
            self.progress.set_share(0)
            self.status.setText(GETTING_READY)
            self._stop_button.setEnabled(True)

    def ended(self) -> None:
        self._stop_button.setEnabled(False)
        if self.status.text() == GETTING_READY:
            self.status.clear()

    def controls(self) -> QBoxLayout:
        buttons = hbox((self.start_button, 1), self._stop_button)
        return vbox(buttons, self.progress, self._refusal, self.status, gap=6)

    def side_column(self, title: str, purpose: str, *parts: Part) -> QWidget:
        heading = label(title, scale=1.3), label(purpose, wrap=True), self._following
        side = card(vbox(*heading, *parts), 12, 10)
        side.setFixedWidth(SIDE_COLUMN * self.fontMetrics().horizontalAdvance("0"))
        return side

    def _refuse(self, reason: str) -> None:
        self.status.clear()
        set_or_hide(self._refusal, reason)

    def _follow_board(self) -> None:
        board = self.lab.board
        self._refusal.hide()
        self._following.setText(
            f"Follows your board: {board.squares} squares, {rules_summary(board.rules)}."
        )
