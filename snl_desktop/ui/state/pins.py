"""Boards kept for comparison with the one being edited."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count

from PySide6.QtCore import QObject, Signal

from snl_desktop.engine.distribution import Distribution
from snl_desktop.engine.estimate import distribution
from snl_desktop.engine.runtime.batches import Steps
from snl_desktop.game.board import Board
from snl_desktop.game.rules import Rules
from snl_desktop.game.setup import GameSetup
from snl_desktop.i18n import tr, trn
from snl_desktop.text.numbers import plain, shortened
from snl_desktop.text.wording import board_title, counted, jump_name, rule_phrases
from snl_desktop.ui.state.document import Document
from snl_desktop.ui.state.task import Task

LONGEST_TITLE = 24


@dataclass(frozen=True)
class Pin:
    name: str
    board: Board
    lengths: Distribution | None  # None while answers are hidden, or being worked out
    colour: int  # its place among the theme's pin colours


def new_pin(board: Board, lengths: Distribution | None, others: Sequence[Pin]) -> Pin:
    """Make a pin with a name and a colour that none of the others has."""
    colours = {pin.colour for pin in others}
    colour = next(colour for colour in count() if colour not in colours)
    return Pin(_unused_name(board, others), board, lengths, colour)


def _unused_name(board: Board, others: Sequence[Pin]) -> str:
    """The first of a title gives its rules. Later ones give only how they differ from that."""
    title = _title(board)
    first = next((pin.board for pin in others if _title(pin.board) == title), None)
    if first is None:
        standard = rule_phrases(Rules())["dice"]
        details = [phrase for phrase in rule_phrases(board.rules).values() if phrase != standard]
    else:
        details = _changed_squares(board, first) + _changed_rules(board, first)
    name, taken = ", ".join([title, *details]), {pin.name for pin in others}
    if name not in taken:
        return name
    return next(numbered for n in count(2) if (numbered := f"{name} ({n})") not in taken)


def _title(board: Board) -> str:
    return shortened(board_title(board), LONGEST_TITLE)


def _changed_squares(board: Board, before: Board) -> list[str]:
    jumps, old_jumps = board.jumps.items(), before.jumps.items()
    changes = [tr("with {jump}", jump=jump_name(*jump)) for jump in sorted(jumps - old_jumps)]
    changes += [tr("without {jump}", jump=jump_name(*jump)) for jump in sorted(old_jumps - jumps)]
    if len(changes) > 2:
        changes = [changes[0], trn("and {n} more change", "and {n} more changes", len(changes) - 1)]
    if board.squares != before.squares:
        changes = [counted(board.squares, "square")]
    if board.specials != before.specials:
        changes.append(counted(len(board.specials), "special square"))
    return changes


def _changed_rules(board: Board, before: Board) -> list[str]:
    phrases, old_phrases = rule_phrases(board.rules), rule_phrases(before.rules)
    changes = [phrase for rule, phrase in phrases.items() if phrase != old_phrases.get(rule)]
    changes += [
        tr("without “{phrase}”", phrase=phrase)
        for rule, phrase in old_phrases.items()
        if rule not in phrases
    ]
    if board.seconds_per_turn != before.seconds_per_turn:
        changes.append(tr("{seconds} s a turn", seconds=plain(board.seconds_per_turn)))
    return changes


def _solving(boards: Sequence[Board]) -> Steps[dict[Board, Distribution]]:
    solved: dict[Board, Distribution] = {}
    for board in boards:
        lengths = distribution(GameSetup.of(board))
        lengths.total_turns.prepare()
        solved = solved | {board: lengths}
        yield solved


class PinSource(QObject):
    """The lesson's pinned boards, each with its name, colour and distribution."""

    changed = Signal()

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self._document = document
        self._pins: list[Pin] = []
        self._task = Task(self, lambda: document.lesson.pins or None, self._solve_the_rest)
        self._task.changed.connect(self._take)
        document.lesson_changed.connect(self._follow_lesson)
        self._follow_lesson()

    @property
    def current(self) -> tuple[Pin, ...]:
        return tuple(pin for pin in self._pins if pin.board in self._document.lesson.pins)

    def add(self, board: Board, lengths: Distribution | None) -> None:
        """Pin a board. Without `lengths`, they are worked out."""
        self._pins.append(new_pin(board, lengths, self._pins))
        self.keep(self._pins)

    def keep(self, pins: Sequence[Pin]) -> None:
        boards = tuple(pin.board for pin in pins)
        self._document.set_lesson(replace(self._document.lesson, pins=boards))

    def _follow_lesson(self) -> None:
        self._pins = list(self.current)
        for board in self._document.lesson.pins:
            if all(pin.board != board for pin in self._pins):
                self._pins.append(new_pin(board, None, self._pins))
        self._task.follow()
        self.changed.emit()

    def _solve_the_rest(self, boards: Sequence[Board]) -> Steps[dict[Board, Distribution]]:
        return _solving([pin.board for pin in self._pins if pin.lengths is None])

    def _take(self) -> None:
        solved = self._task.result or {}
        self._pins = [
            replace(pin, lengths=solved.get(pin.board, pin.lengths)) for pin in self._pins
        ]
        self.changed.emit()
