"""All that is known about the board on screen, as one value for the views to draw."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace

from PySide6.QtCore import QObject, Signal

from snl_desktop.engine.distribution import Distribution
from snl_desktop.engine.estimate import distribution_steps
from snl_desktop.engine.exact.jump_effects import JumpEffect, jump_effect_steps
from snl_desktop.engine.exact.markov import MarkovChain, markov
from snl_desktop.engine.exact.squares import no_way_home
from snl_desktop.engine.runtime.batches import Steps
from snl_desktop.engine.simulation.tally import Tally
from snl_desktop.game.board import MAX_PINS, USUAL_TIME_LIMIT, Board
from snl_desktop.game.setup import GameSetup
from snl_desktop.studies.analysis import Analysis
from snl_desktop.studies.compare import Vary
from snl_desktop.ui.state.calculation import Calculation
from snl_desktop.ui.state.document import Document
from snl_desktop.ui.state.overlay import NO_OVERLAY, Overlay, OverlayKind, OverlaySource
from snl_desktop.ui.state.pins import Pin, PinSource
from snl_desktop.ui.state.run import MeanSoFar, Run
from snl_desktop.ui.state.what_if import WhatIf, WhatIfSource

FIRST_ANSWER_MS = 200  # the window would rather open with its figures in place


@dataclass(frozen=True)
class Figures:
    """Everything here but the pins is about `board`. What is not known yet is None or empty."""

    board: Board
    run: Tally | None = None  # once it has played a game
    running_mean: tuple[MeanSoFar, ...] = ()
    answer: Distribution | None = None  # exact, or with capturing an estimate
    timed: bool = False  # the answer's `total_turns`, which give its minutes, are quick to read
    time_limit: float = USUAL_TIME_LIMIT  # the minutes within which the game should be over
    warnings: tuple[str, ...] = ()
    no_way_home: tuple[int, ...] = ()
    jump_effects: tuple[JumpEffect, ...] = ()
    chain: MarkovChain | None = None
    what_if: WhatIf | None = None
    overlay: Overlay = NO_OVERLAY
    pins: tuple[Pin, ...] = ()
    hidden: bool = False  # only tells why the answers are missing

    @property
    def can_pin(self) -> bool:
        pinned = any(pin.board == self.board for pin in self.pins)
        return self.timed and len(self.pins) < MAX_PINS and not pinned

    @property
    def placeholder(self) -> str:
        """What stands in a table for an answer that is missing."""
        return "?" if self.hidden else "…"

    @property
    def why_missing(self) -> str:
        return "The answers are hidden. What do you predict?" if self.hidden else "Working it out…"

    @property
    def hidden_note(self) -> str:
        if not self.hidden:
            return ""
        if self.run is None:
            return "What do you predict? The answers are hidden; the View menu shows them again."
        return (
            "These figures are your run's. The answers are hidden; the View menu shows them again."
        )

    @property
    def headline(self) -> Distribution | None:
        """Whose figures to give. The run's stand in for hidden answers, but not for late ones."""
        return self.run if self.hidden else self.answer

    def without_answers(self) -> "Figures":
        """The one place where answers are hidden. It names what stays, so nothing new can leak."""
        return Figures(
            board=self.board,
            run=self.run,
            running_mean=self.running_mean,
            time_limit=self.time_limit,
            warnings=self.board.warnings,
            pins=tuple(replace(pin, lengths=None) for pin in self.pins),
            hidden=True,
        )


@dataclass(frozen=True)
class _Solution:
    lengths: Distribution
    warnings: tuple[str, ...]
    no_way_home: tuple[int, ...]
    timed: bool = False


def _solve(board: Board) -> Steps[_Solution]:
    """An estimate comes roughly at first, and then from more and more games."""
    with closing(distribution_steps(GameSetup.of(board))) as steps:
        for lengths in steps:
            found = Analysis.of(board, lengths)
            stuck = no_way_home(board) if found.exact and found.finish_probability < 1 else ()
            solution = _Solution(lengths, found.warnings, stuck)
            if lengths.exact:  # on a slow board its minutes can take seconds more
                yield solution
            lengths.total_turns.prepare()
            yield replace(solution, timed=True)


def _jump_effects(board: Board) -> Steps[tuple[JumpEffect, ...]]:
    return jump_effect_steps(GameSetup.of(board))


def _chain(board: Board) -> Steps[MarkovChain]:
    yield markov(board)


class FigureSource(QObject):
    """Keeps the answers to itself, and hands out only `Figures`."""

    changed = Signal()

    def __init__(self, document: Document, run: Run, parent: QObject) -> None:
        super().__init__(parent)
        self._document = document
        self._run = run
        self._solution = Calculation(document, _solve, self, wait_ms=8)
        self._jump_effects = Calculation(document, _jump_effects, self)
        self._chain = Calculation(document, _chain, self, wait_ms=8)
        self._overlay = OverlaySource(document, self)
        self._what_if = WhatIfSource(document, self)
        self._pins = PinSource(document, self)
        self._announced = Figures(document.board)
        self._when_solved: Callable[[Distribution], None] | None = None
        for source in (document, run, self._solution, self._jump_effects, self._overlay):
            source.changed.connect(self._announce)
        for other in (self._chain, self._what_if, self._pins):
            other.changed.connect(self._announce)
        document.lesson_changed.connect(self._announce)
        self._solution.changed.connect(self._call_if_solved)
        self._solution.set_wanted(True)
        self._solution.worker.finish_within(FIRST_ANSWER_MS)

    @property
    def current(self) -> Figures:
        board, solution = self._document.board, self._solution.result
        figures = Figures(
            board=board,
            run=self._run.results,
            running_mean=self._run.running_mean,
            answer=solution.lengths if solution else None,
            timed=solution.timed if solution else False,
            time_limit=self.time_limit,
            warnings=solution.warnings if solution else board.warnings,
            no_way_home=solution.no_way_home if solution else (),
            jump_effects=self._jump_effects.result or (),
            chain=self._chain.result,
            what_if=self._what_if.current,
            overlay=self._overlay.current,
            pins=self._pins.current,
        )
        return figures.without_answers() if self._document.lesson.answers_hidden else figures

    @property
    def time_limit(self) -> float:
        return self._document.lesson.time_limit

    def set_time_limit(self, minutes: float) -> None:
        self._document.set_lesson(replace(self._document.lesson, time_limit=minutes))

    def feed(self, show: Callable[[Figures], None]) -> None:
        """Call `show` with the figures now, and whenever they change."""
        self.changed.connect(lambda: show(self._announced))
        show(self.current)

    def when_solved(self, then: Callable[[Distribution], None]) -> None:
        """Call `then` once, as soon as a board is solved. A later request replaces this one."""
        self._when_solved = then
        self._call_if_solved()

    def set_hidden(self, hidden: bool) -> None:
        self._document.set_lesson(replace(self._document.lesson, answers_hidden=hidden))

    def want_jump_effects(self, wanted: bool) -> None:
        self._jump_effects.set_wanted(wanted)

    def want_chain(self, wanted: bool) -> None:
        self._chain.set_wanted(wanted)

    def want_what_if(self, vary: Vary | None) -> None:
        self._what_if.want(vary)

    def choose_overlay(self, kind: OverlayKind) -> None:
        self._overlay.choose(kind)

    def set_overlay_turn(self, turn: int) -> None:
        self._overlay.set_turn(turn)

    def pin(self) -> None:
        now = self.current
        if now.can_pin and now.answer is not None:
            self._pins.add(now.board, now.answer)

    def unpin(self, name: str) -> None:
        self._pins.keep([pin for pin in self._pins.current if pin.name != name])

    def unpin_all(self) -> None:
        self._pins.keep(())

    def _announce(self) -> None:
        if (figures := self.current) != self._announced:
            self._announced = figures
            self.changed.emit()

    def _call_if_solved(self) -> None:
        then, solution = self._when_solved, self._solution.result
        if then is not None and solution is not None:
            self._when_solved = None
            then(solution.lengths)
