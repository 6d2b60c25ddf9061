"""Editing the board, in terms of squares; the view turns mouse and keys into calls on this."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from PySide6.QtCore import QObject, QTimer, Signal

from snl_desktop.engine.distribution import Distribution
from snl_desktop.engine.estimate import distribution
from snl_desktop.engine.exact.distribution import ExactDistribution, mean_turns, without_capturing
from snl_desktop.game.board import Board, Jump
from snl_desktop.game.checks import InputError
from snl_desktop.game.rules import Special
from snl_desktop.game.setup import GameSetup
from snl_desktop.i18n import N_, tr
from snl_desktop.text.numbers import signed
from snl_desktop.text.statistics import about
from snl_desktop.text.wording import jump_name, length_text, sentence_case, special_name
from snl_desktop.ui.board.intent import (
    Carry,
    Intent,
    PickUp,
    Select,
    SetSpecial,
    StartJump,
    Wipe,
    Write,
)
from snl_desktop.ui.state.document import Document, Tool, with_jump_placed
from snl_desktop.ui.state.task import Task, once

REFUSAL_MS = 5000
EFFECT_GAMES = 200_000  # with capturing: good to about a tenth of a round


@dataclass(frozen=True)
class Gesture:
    """One end of a jump stays on `fixed`, and the other follows the pointer."""

    fixed: int
    moves_start: bool = False
    replaces: int | None = None  # the start of the jump being changed

    def jump(self, square: int) -> Jump:
        return (square, self.fixed) if self.moves_start else (self.fixed, square)


@dataclass(frozen=True)
class Note:
    """Words shown beside a square."""

    square: int
    text: str
    refusal: bool = False


def swapped(board: Board, one: int, other: int) -> Board:
    """Return the board with the labels and signs of two squares exchanged."""
    to = {one: other, other: one}
    return replace(
        board,
        labels={to.get(at, at): text for at, text in board.labels.items()},
        specials={to.get(at, at): kind for at, kind in board.specials.items()},
    )


def _effect_on_mean(board: Board, now: ExactDistribution) -> str:
    """How `board` differs from the one that `now` is of."""
    mean = mean_turns(board)
    if mean is not None and now.mean is not None:
        change = mean - now.mean
        return length_text(board.rules, change, signed(change, 1 if abs(change) >= 0.1 else 2))
    if mean is not None:
        return tr("the game is shorter") if now.surely_ends else tr("the game is sure to end")
    if without_capturing(board).surely_ends:
        return tr("the game is too long to count")
    return tr("the game may never end") if now.surely_ends else tr("the game still may never end")


def _effect(board: Board, now: Distribution) -> str:
    if isinstance(now, ExactDistribution):
        return _effect_on_mean(board, now)
    mean = distribution(GameSetup.of(board), EFFECT_GAMES).mean
    if mean is None:
        return tr("some games do not end")
    if now.mean is None:
        return tr("every game ends")
    return about(length_text(board.rules, mean, signed(mean - now.mean, 1)), exact=False)


class Editor(QObject):
    changed = Signal()
    writing_wanted = Signal(int)  # on this square

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self.gesture: Gesture | None = None
        self.carried: int | None = None  # the square whose label and sign are being moved
        self.target: int | None = None  # where the gesture's moving end is now
        self.note: Note | None = None
        self.adding = False  # a jump has just been added, so the next click likely starts another
        self.exact: Distribution | None = None  # of the board as it is, if it may be shown
        self._document = document
        self._jumps = document.board.jumps  # before the latest edit
        self._tool = document.tool
        self._trial: Board | None = None  # as the gesture would leave it
        self._effect = Task(self, self._effect_key, lambda key: once(_effect, *key))
        self._effect.changed.connect(self._add_effect)
        self._fade = QTimer(self, interval=REFUSAL_MS, singleShot=True)
        self._fade.timeout.connect(self._drop_gesture)
        document.changed.connect(self._follow_board)
        document.selection_changed.connect(self._follow_selection)

    @property
    def selected(self) -> Jump | None:
        return self._document.selected_jump

    @property
    def tool(self) -> Tool:
        return self._document.tool

    @property
    def busy(self) -> bool:
        """Something has been begun, and the next click ends it."""
        return self.gesture is not None or self.carried is not None

    @property
    def preview(self) -> Jump | None:
        if self.gesture is None or self.target is None or self.target == self.gesture.fixed:
            return None
        return self.gesture.jump(self.target)

    def perform(self, intent: Intent | None) -> None:
        """Carry out an intent or, with none, let go of everything."""
        self._drop_gesture()
        match intent:
            case StartJump(square):
                self._document.select(None)
                self.gesture = Gesture(square)
                self.aim(square)
            case PickUp((start, end), square):
                self._document.select(start)
                moves_start = square == start
                self.gesture = Gesture(end if moves_start else start, moves_start, replaces=start)
                self.aim(square)
            case Select((start, _)):
                self._document.select(start)
            case Write(square):
                self.writing_wanted.emit(square)
            case SetSpecial(square, special):
                self._set_special(square, special)
            case Carry(square):
                self.carried = square
                self.changed.emit()
            case Wipe(square):
                board = self._document.board.with_label(square, "").with_special(square, None)
                self._document.edit(board, tr("clear square {square}", square=square))
            case None:
                self.cancel()
                self._document.select(None)

    def write(self, square: int, text: str) -> bool:
        """Whether the label was taken."""
        text = text.strip()
        undo = N_("write on square {square}") if text else N_("remove the words on {square}")
        return self._attempt(square, lambda b: b.with_label(square, text), tr(undo, square=square))

    def aim(self, square: int | None) -> None:
        if self.gesture is None or square == self.target:
            return
        self.target, self.note, self._trial = square, None, None
        if square is not None and (jump := self.preview) is not None:
            try:
                board = with_jump_placed(self._document.board, jump, self.gesture.replaces)
            except InputError as error:
                self.note = Note(square, error.reason, refusal=True)
            else:
                self.note, self._trial = Note(square, sentence_case(jump_name(*jump))), board
        elif square is not None and self.gesture.replaces is None:
            self.note = Note(square, tr("From {square} to…", square=square))
        self._effect.restart()
        self.changed.emit()

    def finish(self, square: int | None) -> None:
        """Off the board, or where a new jump began, it comes to nothing."""
        gesture, carried = self.gesture, self.carried
        self._drop_gesture()
        if carried is not None and square is not None:
            description = tr(
                "move what was on square {other} to {square}", other=carried, square=square
            )
            self._attempt(square, lambda board: swapped(board, carried, square), description)
        if gesture is None or square is None:
            return
        is_new = gesture.replaces is None
        if is_new and square == gesture.fixed:
            return
        start, end = gesture.jump(square)
        try:
            self._document.place_jump((start, end), gesture.replaces)
        except InputError as error:
            self.refuse(square, error.reason)
        else:
            # A new jump is not selected, or its handle would take a drag meant for the next one.
            self._document.select(None if is_new else start)
            self.adding = is_new
        self.changed.emit()

    def cancel(self) -> None:
        self.adding = False
        self._drop_gesture()

    def refuse(self, square: int, reason: str) -> None:
        self.note = Note(square, reason, refusal=True)
        self._fade.start()
        self.changed.emit()

    def forget_refusal(self, pointed: int | None) -> None:
        """Drop a refusal once the pointer has moved on."""
        if not self.busy and self.note is not None and self.note.square != pointed:
            self._drop_gesture()

    def _set_special(self, square: int, special: Special | None) -> None:
        description = tr("make square {square} ordinary", square=square)
        if special is not None:
            description = tr(
                "make square {square} “{special}”", square=square, special=special_name(special)
            )
        self._attempt(square, lambda board: board.with_special(square, special), description)

    def _attempt(self, square: int, changed: Callable[[Board], Board], description: str) -> bool:
        if refusal := self._document.try_edit(changed, description):
            self.refuse(square, refusal)
        return not refusal

    def _drop_gesture(self) -> None:
        self._fade.stop()
        self.gesture = self.carried = self.target = self.note = self._trial = None
        self._effect.follow()
        self.changed.emit()

    def _follow_board(self) -> None:
        before, self._jumps = self._jumps, self._document.board.jumps
        if len(before.items() ^ self._jumps.items()) != 1:  # adding outlasts the undoing of a slip
            self.adding = False
        self._drop_gesture()

    def _follow_selection(self) -> None:
        if self.tool is not self._tool:
            self._tool = self.tool
            self.cancel()
        if self.selected is not None:
            self.adding = False
        self.changed.emit()

    def _effect_key(self) -> tuple[Board, Distribution] | None:
        if self._trial is None or self.exact is None:
            return None
        return self._trial, self.exact

    def _add_effect(self) -> None:
        if self.note is not None and (effect := self._effect.result):
            self.note = replace(self.note, text=f"{self.note.text}: {effect}")
            self.changed.emit()
