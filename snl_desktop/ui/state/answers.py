"""The exact answers for the board on screen, and those pinned for comparison."""

from dataclasses import dataclass

from PySide6.QtCore import QObject, Signal

from snl_desktop.engine.analysis import analyze, minutes
from snl_desktop.engine.exact.distribution import ExactDistribution
from snl_desktop.engine.exact.squares import no_way_home
from snl_desktop.game.board import Board
from snl_desktop.game.wording import rules_summary
from snl_desktop.ui.state.document import Document
from snl_desktop.ui.state.worker import Worker, once

MAX_PINS = 4


@dataclass(frozen=True)
class Answer:
    board: Board
    lengths: ExactDistribution
    warnings: tuple[str, ...]
    no_way_home: tuple[int, ...]

    @classmethod
    def of(cls, board: Board) -> "Answer":
        found = analyze(board, at_least=())
        stuck = () if found.lengths.surely_ends else no_way_home(board)
        return cls(board, found.lengths, found.warnings, stuck)


@dataclass(frozen=True)
class Pin:
    name: str
    board: Board
    lengths: ExactDistribution
    colour: int  # its place among the theme's pin colours


def table_minutes(board: Board, lengths: ExactDistribution) -> tuple[float | None, float | None]:
    """The mean, and the time that 1 game in 10 goes over."""
    slow = lengths.total_turns_percentile(90)
    return minutes(board, lengths.mean_total_turns), minutes(board, slow)


class Answers(QObject):
    changed = Signal()

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self.current: Answer | None = None  # None while it is being worked out
        self.hidden = False
        self.pins: tuple[Pin, ...] = ()
        self._document, self._worker = document, Worker(self)
        document.game_changed.connect(self._ask)
        document.changed.connect(self.changed)
        self._ask(wait_ms=200)

    @property
    def shown(self) -> ExactDistribution | None:
        return None if self.hidden or self.current is None else self.current.lengths

    @property
    def can_pin(self) -> bool:
        pinned = any(pin.board == self._document.board for pin in self.pins)
        return self.shown is not None and len(self.pins) < MAX_PINS and not pinned

    def set_hidden(self, hidden: bool) -> None:
        self.hidden = hidden
        self.changed.emit()

    def pin(self) -> None:
        if self.can_pin and self.current is not None:
            board = self._document.board
            colour = min({*range(MAX_PINS)} - {pin.colour for pin in self.pins})
            self.pins += (Pin(self._pin_name(board), board, self.current.lengths, colour),)
            self.changed.emit()

    def unpin(self, *pins: Pin) -> None:
        self.pins = tuple(pin for pin in self.pins if pin not in pins)
        self.changed.emit()

    def _pin_name(self, board: Board) -> str:
        title = board.name if len(board.name) <= 24 else board.name[:23] + "…"
        name = f"{title or 'Board'}, {rules_summary(board.rules).replace(', d6', '')}"
        taken = {pin.name for pin in self.pins}
        return next(n for n in (name, *(f"{name} ({i})" for i in (2, 3, 4))) if n not in taken)

    def _ask(self, wait_ms: float = 8) -> None:
        self.current, board = None, self._document.board
        self._worker.submit_for(board, once(lambda: Answer.of(board)), self._take, wait_ms)

    def _take(self, answer: Answer) -> None:
        self.current = answer
        self.changed.emit()
