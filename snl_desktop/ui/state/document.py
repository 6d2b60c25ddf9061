"""The board being edited. Every change passes through here, and every view redraws from here."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cache
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from snl_desktop.files.loading import PRESETS, load
from snl_desktop.game import rules
from snl_desktop.game.board import Board, Jump
from snl_desktop.game.checks import InputError
from snl_desktop.game.lesson import ClassGame, Lesson
from snl_desktop.i18n import N_, tr
from snl_desktop.text.wording import jump_name


class Tool(StrEnum):
    """What a click on the board puts there."""

    JUMPS = auto()
    WORDS = auto()
    MISS = rules.MISS
    AGAIN = rules.AGAIN

    @property
    def special(self) -> rules.Special | None:
        return next((kind for kind in rules.SPECIALS if kind == self.value), None)


@dataclass(frozen=True)
class Origin:
    """Where Save writes, and what the window takes to be there."""

    path: Path | None = None
    saved: Board | None = None  # as last opened or saved; None if all of it is unsaved
    imported: Path | None = None  # the text that it was read from, which nothing may replace


def with_jump_placed(board: Board, jump: Jump, instead_of: int | None) -> Board:
    """`instead_of` is the start of a jump that makes way for it."""
    rest = board if instead_of is None else board.without_jump(instead_of)
    return rest.with_jump(*jump)


class Document(QObject):
    """The lesson is held beside the board, and only its class's table is in the history.

    So undoing a ladder neither loses the class's games nor reveals an answer. The class's games,
    and a game in progress, belong to their board: they are set aside with it when it is replaced.
    """

    begun = Signal()  # another file's board and lesson are in place, and are about to be announced
    changed = Signal()
    lesson_changed = Signal()
    file_changed = Signal()
    selection_changed = Signal()

    def __init__(self, board: Board, parent: QObject) -> None:
        super().__init__(parent)
        self.board = board.without_lesson()
        self.lesson = board.lesson
        self.origin = Origin(saved=board)
        self.set_aside: dict[Board, Lesson] = {}  # by the board that each belongs to
        self._saved_aside: set[Board] = set()  # those whose own files have them
        self._simulated: dict[Board, Lesson] = {}  # for Undo, by the game that they are of
        self._inherited: set[str] = set()  # parts of the lesson that are the last file's
        self.selected: int | None = None  # the start of the selected jump
        self.tool = Tool.JUMPS
        self.history = QUndoStack(self)

    @property
    def path(self) -> Path | None:
        return self.origin.path

    @property
    def whole(self) -> Board:
        """Return the board with its lesson, as it is saved."""
        usual = {name: getattr(Lesson(), name) for name in self._inherited}
        return replace(self.board, lesson=replace(self.lesson, **usual))

    @property
    def is_saved(self) -> bool:
        return not self._board_edited and not self._lesson_edited

    @property
    def modified(self) -> bool:
        """Whether to ask before it is lost. Without a file, a mere setting is no reason."""
        lesson = self.lesson
        is_work = self.path or lesson.has_class_work or lesson.game or self.has_own_pins
        return self._board_edited or (self._lesson_edited and bool(is_work))

    @property
    def has_own_pins(self) -> bool:
        """Whether a board is pinned that is neither this one nor a preset."""
        return any(pin != self.board and pin not in _presets() for pin in self.lesson.pins)

    @property
    def unsaved_aside(self) -> tuple[Board, ...]:
        """Return the earlier boards whose class or game is in no file, each with its lesson."""
        unsaved = (board for board in self.set_aside if board not in self._saved_aside)
        return tuple(replace(board, lesson=self.set_aside[board]) for board in unsaved)

    @property
    def _board_edited(self) -> bool:
        return self.origin.saved is None or self.board != self.origin.saved.without_lesson()

    @property
    def _lesson_edited(self) -> bool:
        return self.origin.saved is None or self.whole.lesson != self.origin.saved.lesson

    @property
    def selected_jump(self) -> Jump | None:
        return None if self.selected is None else (self.selected, self.board.jumps[self.selected])

    def edit(self, board: Board, description: str) -> None:
        if board != self.board:
            self.history.push(_Edit(self, board, description))

    def try_edit(self, change: Callable[[Board], Board], description: str) -> str:
        """Make an edit. If it is refused, change nothing and return the reason."""
        try:
            self.edit(change(self.board), description)
        except InputError as error:
            return error.reason
        return ""

    def switch_to(self, board: Board, description: str) -> None:
        """An edit that brings another board altogether. Save will not put it in the open file."""
        if board.lesson.answers_hidden:
            self.set_lesson(replace(self.lesson, answers_hidden=True))
        board = board.without_lesson()
        if board != self.board:
            origin = Origin() if self.path else self.origin
            self.history.push(_Switch(self, board, description, origin))

    def set_lesson(self, lesson: Lesson) -> None:
        if lesson != self.lesson:
            self._inherited &= _alike(lesson, self.lesson)
            self.lesson = lesson
            self.lesson_changed.emit()
            self.file_changed.emit()

    def edit_class(self, games: tuple[ClassGame, ...], text: str, description: str) -> None:
        lesson = replace(self.lesson, class_games=games, class_text=text)
        if lesson != self.lesson:
            self.history.push(_ClassEdit(self, lesson, description))

    def set_players(self, players: int) -> None:
        rules = replace(self.board.rules, players=players)
        self.edit(replace(self.board, rules=rules), tr("change players"))

    def place_jump(self, jump: Jump, instead_of: int | None = None) -> None:
        """Raises `InputError`, and changes nothing, if the board cannot have it."""
        description = N_("add {jump}") if instead_of is None else N_("move {jump}")
        board = with_jump_placed(self.board, jump, instead_of)
        self.edit(board, tr(description, jump=jump_name(*jump)))

    def remove_selected(self) -> None:
        if self.selected_jump is not None:
            start, end = self.selected_jump
            self.edit(
                self.board.without_jump(start), tr("remove {jump}", jump=jump_name(start, end))
            )

    def begin(self, board: Board, origin: Origin, *, carry_over: bool = False) -> None:
        """Start afresh on another board. Answers that are hidden stay so.

        With `carry_over`, one that has no lesson keeps the pins and time limit, to be compared.
        """
        self.history.clear()
        self.choose_tool(Tool.JUMPS)
        self.select(None)
        before, lesson = self.lesson, board.lesson
        if carry_over and lesson == Lesson():
            lesson = Lesson(pins=before.pins, time_limit=before.time_limit)
        lesson = replace(lesson, answers_hidden=lesson.answers_hidden or before.answers_hidden)
        self._inherited = vars(lesson).keys() - _alike(lesson, board.lesson)
        self.origin, self.set_aside, self._simulated, self._saved_aside = origin, {}, {}, set()
        self.board, self.lesson = board.without_lesson(), lesson
        self.begun.emit()
        self.show(self.board)
        self.lesson_changed.emit()

    def mark_saved(self, path: Path) -> None:
        self.origin = Origin(path, self.whole)
        self.file_changed.emit()

    def select(self, start: int | None) -> None:
        start = start if start in self.board.jumps else None
        if start != self.selected:
            self.selected = start
            self.tool = self.tool if start is None else Tool.JUMPS
            self.selection_changed.emit()

    def choose_tool(self, tool: Tool) -> None:
        if tool is not self.tool:
            self.tool, self.selected = tool, None
            self.selection_changed.emit()

    def exchange(self, board: Board, origin: Origin) -> None:
        """Show another board altogether, with its own file and people, and set these aside."""
        if self.lesson.has_class_work or self.lesson.game:
            self.set_aside[self.board] = self.whole.lesson
            self._saved_aside -= {self.board}
            self._saved_aside |= set() if self._lesson_edited else {self.board}
        self.origin = origin
        self.show(board, people_of=self.set_aside.pop(board, Lesson()))

    def show(self, board: Board, people_of: Lesson | None = None) -> None:
        """Change the board without a record of it, as an undo command must."""
        lesson = self.lesson.with_people_of(people_of or self.lesson)
        if not board.plays_like(self.board):
            self._simulated[self.board.game_only] = self.lesson
            own = self._simulated.get(board.game_only, Lesson())
            lesson = replace(lesson, collected=own.collected, sampled=own.sampled)
        self.board, lesson_changes = board, lesson != self.lesson
        if lesson_changes:
            self.lesson = lesson
        self.select(self.selected)
        self.changed.emit()
        if lesson_changes:
            self.lesson_changed.emit()
        self.file_changed.emit()


class _Edit(QUndoCommand):
    def __init__(self, document: Document, after: Board, description: str) -> None:
        super().__init__(description)
        self._document = document
        self._before = document.board
        self._after = after

    def redo(self) -> None:
        self._document.show(self._after)

    def undo(self) -> None:
        self._document.show(self._before)


class _Switch(_Edit):
    """Each of its two boards keeps its own file, even one that it was saved to meanwhile."""

    def __init__(self, document: Document, after: Board, description: str, origin: Origin) -> None:
        super().__init__(document, after, description)
        self._other_origin = origin

    def redo(self) -> None:
        self._swap(self._after)

    def undo(self) -> None:
        self._swap(self._before)

    def _swap(self, board: Board) -> None:
        origin, self._other_origin = self._other_origin, self._document.origin
        self._document.exchange(board, origin)


class _ClassEdit(QUndoCommand):
    def __init__(self, document: Document, after: Lesson, description: str) -> None:
        super().__init__(description)
        self._document = document
        self._before = document.lesson
        self._after = after

    def redo(self) -> None:
        self._take_class_of(self._after)

    def undo(self) -> None:
        self._take_class_of(self._before)

    def _take_class_of(self, other: Lesson) -> None:
        games, text = other.class_games, other.class_text
        self._document.set_lesson(
            replace(self._document.lesson, class_games=games, class_text=text)
        )


def _alike(one: Lesson, other: Lesson) -> set[str]:
    return {name for name, part in vars(one).items() if part == getattr(other, name)}


@cache
def _presets() -> list[Board]:
    return [load(name) for name in PRESETS]


def is_users_own(name: str) -> bool:
    return bool(name.strip()) and all(name != preset.name for preset in _presets())


def name_after_new_jumps(board: Board) -> str:
    """Return the board's name if someone gave it one, and it goes with their words."""
    return board.name if board.labels and is_users_own(board.name) else ""
