"""All that is known about the board on screen, as one value for the views to draw."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from operator import is_not

from PySide6.QtCore import QObject, Signal

from snl_desktop.engine.distribution import Distribution
from snl_desktop.engine.estimate import distribution_steps, jump_effect_steps
from snl_desktop.engine.exact.chain import MarkovChain, markov
from snl_desktop.engine.exact.squares import JumpEffect, no_way_home
from snl_desktop.engine.runtime.batches import Steps
from snl_desktop.engine.simulation.tally import Tally
from snl_desktop.game.board import Board
from snl_desktop.game.lesson import MAX_PINS, USUAL_TIME_LIMIT
from snl_desktop.game.setup import GameSetup
from snl_desktop.i18n import tr
from snl_desktop.studies.analysis import Analysis
from snl_desktop.studies.compare import Comparison, Vary, comparison_steps
from snl_desktop.ui.state.document import Document
from snl_desktop.ui.state.overlay import NO_OVERLAY, Overlay, OverlayKind, work_out_overlay
from snl_desktop.ui.state.pins import Pin, PinSource
from snl_desktop.ui.state.run import MeanSoFar, Run
from snl_desktop.ui.state.task import Task, once

# An edit waits so long for its answer, so that the views are drawn once and not twice.
ANSWER_SECONDS, FIRST_ANSWER_SECONDS = 0.012, 0.2


@dataclass(frozen=True)
class WhatIf:
    vary: Vary
    comparison: Comparison


@dataclass(frozen=True)
class Results:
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
        if self.hidden:
            return tr("The answers are hidden. What do you predict?")
        return tr("Working it out…")

    @property
    def hidden_note(self) -> str:
        if not self.hidden:
            return ""
        if self.run is None:
            return tr(
                "What do you predict? The answers are hidden; the View menu shows them again."
            )
        return tr(
            "These figures are your run's. The answers are hidden; the View menu shows them again."
        )

    @property
    def headline(self) -> Distribution | None:
        """Whose figures to give. The run's stand in for hidden answers, but not for late ones."""
        return self.run if self.hidden else self.answer

    def without_run(self) -> object:
        """Return what a view is drawn from if it leaves out the run, which changes so often."""
        return self.board, self.answer, self.chain, self.what_if, self.hidden

    def without_answers(self) -> "Results":
        """The one place where answers are hidden. It names what stays, so nothing new can leak."""
        return Results(
            board=self.board,
            run=self.run,
            running_mean=self.running_mean,
            time_limit=self.time_limit,
            warnings=self.board.warnings,
            pins=tuple(replace(pin, lengths=None) for pin in self.pins),
            hidden=True,
        )


@dataclass(frozen=True)
class _Wanted:
    """What is worked out only while somebody is looking."""

    jump_effects: bool = False
    chain: bool = False
    vary: Vary | None = None
    overlay: OverlayKind = OverlayKind.NONE
    turn: int = 1  # of the spreading token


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
            stuck = no_way_home(board) if found.exact and lengths.finish_probability < 1 else ()
            solution = _Solution(lengths, found.warnings, stuck)
            if lengths.exact:  # on a slow board its minutes can take seconds more
                yield solution
            lengths.total_turns.prepare()
            yield replace(solution, timed=True)


def _jump_effects(board: Board) -> Steps[tuple[JumpEffect, ...]]:
    return jump_effect_steps(GameSetup.of(board))


def _what_if(key: tuple[Board, Vary, float]) -> Steps[WhatIf]:
    board, vary, time_limit = key
    with closing(comparison_steps(board, vary, time_limit)) as steps:
        for comparison in steps:
            yield WhatIf(vary, comparison)


class ResultsSource(QObject):
    """Keeps the answers to itself, and hands out only `Results`, built once for each change."""

    changed = Signal()

    def __init__(self, document: Document, run: Run, parent: QObject) -> None:
        super().__init__(parent)
        self._document = document
        self._run = run
        self._wanted = _Wanted()
        self._pins = PinSource(document, self)
        self._solution = Task(self, self._game, _solve)
        self._effects = Task(self, lambda: self._game(self._wanted.jump_effects), _jump_effects)
        self._chain = Task(self, lambda: self._game(self._wanted.chain), partial(once, markov))
        self._overlay = Task(self, self._overlay_key, lambda key: once(work_out_overlay, *key))
        self._what_if = Task(self, self._what_if_key, _what_if)
        self._tasks = self._solution, self._effects, self._chain, self._overlay, self._what_if
        self._built_from: list[object] = []
        self._built = self._announced = Results(document.board)
        self._when_solved: Callable[[Distribution | None], None] | None = None
        self._following = False
        for source in (document, run, self._pins, *self._tasks):
            source.changed.connect(self._follow)
        document.lesson_changed.connect(self._follow)
        self._follow(FIRST_ANSWER_SECONDS)

    @property
    def current(self) -> Results:
        document, pins = self._document, self._pins.current
        parts: list[object] = [document.board, document.lesson, self._wanted, self._run.snapshot]
        parts += [*(task.result for task in self._tasks), len(pins), *pins]
        if not self._built_from or any(map(is_not, self._built_from, parts)):
            self._built_from, self._built = parts, self._build()
        return self._built

    def when_solved(self, then: Callable[[Distribution | None], None]) -> None:
        """Call `then` once, as soon as there is an answer, or with None if that is hidden."""
        self._when_solved = then
        self._follow()

    def set_time_limit(self, minutes: float) -> None:
        self._document.set_lesson(replace(self._document.lesson, time_limit=minutes))

    def hide_or_reveal(self) -> None:
        lesson = self._document.lesson
        self._document.set_lesson(replace(lesson, answers_hidden=not lesson.answers_hidden))

    def want_jump_effects(self, wanted: bool) -> None:
        self._want(replace(self._wanted, jump_effects=wanted))

    def want_chain(self, wanted: bool) -> None:
        self._want(replace(self._wanted, chain=wanted))

    def want_what_if(self, vary: Vary | None) -> None:
        self._want(replace(self._wanted, vary=vary))

    def choose_overlay(self, kind: OverlayKind) -> None:
        self._want(replace(self._wanted, overlay=kind))

    def set_overlay_turn(self, turn: int) -> None:
        self._want(replace(self._wanted, turn=turn))

    def pin(self) -> None:
        now = self.current
        if now.can_pin and now.answer is not None:
            self._pins.add(now.board, now.answer)

    def unpin(self, name: str) -> None:
        self._pins.keep([pin for pin in self._pins.current if pin.name != name])

    def unpin_all(self) -> None:
        self._pins.keep(())

    def _game(self, wanted: bool = True) -> Board | None:
        return self._document.board.game_only if wanted else None

    def _overlay_key(self) -> tuple[OverlayKind, Board] | None:
        kind = self._wanted.overlay
        return None if kind is OverlayKind.NONE else (kind, self._document.board.game_only)

    def _what_if_key(self) -> tuple[Board, Vary, float] | None:
        """Its rows are boards to be used, so even a new name makes them out of date."""
        document, vary = self._document, self._wanted.vary
        if vary is None or document.lesson.answers_hidden:
            return None
        return document.board, vary, document.lesson.time_limit

    def _want(self, wanted: _Wanted) -> None:
        if wanted != self._wanted:
            self._wanted = wanted
            self._follow()

    def _build(self) -> Results:
        board, lesson, solution = self._document.board, self._document.lesson, self._solution.result
        overlay = self._overlay.result or Overlay(self._wanted.overlay)
        results = Results(
            board=board,
            run=self._run.played,
            running_mean=self._run.running_mean,
            answer=solution.lengths if solution else None,
            timed=solution.timed if solution else False,
            time_limit=lesson.time_limit,
            warnings=solution.warnings if solution else board.warnings,
            no_way_home=solution.no_way_home if solution else (),
            jump_effects=self._effects.result or (),
            chain=self._chain.result,
            what_if=self._what_if.result,
            overlay=replace(overlay, turn=min(self._wanted.turn, overlay.last_turn)),
            pins=self._pins.current,
        )
        return results.without_answers() if lesson.answers_hidden else results

    def _follow(self, patience: float = 0) -> None:
        if self._following:  # an answer has come while it was waited for
            return
        self._following = True
        try:
            if self._solution.follow():
                self._solution.wait(patience or ANSWER_SECONDS)
            for task in self._tasks:
                task.follow()
        finally:
            self._following = False
        if self.current is not self._announced:
            self._announced = self.current
            self.changed.emit()
        then, now = self._when_solved, self.current
        if then is not None and (now.answer is not None or now.hidden):
            self._when_solved = None
            then(now.answer)
