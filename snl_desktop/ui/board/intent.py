"""What a click, a drag or Enter would do at a place on the board. It is shown before it is done.

A square and the snake that passes over it compete for the same click. The middle of the square is
the square's, so that any board can be entered by clicking squares; the rest goes to the snake.
"""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtWidgets import QMenu, QWidget

from snl_desktop.art.geometry import GRIP, Geometry
from snl_desktop.game.board import Board, Jump
from snl_desktop.game.rules import SPECIALS, Special
from snl_desktop.i18n import tr
from snl_desktop.text.wording import jump_name, sentence_case, special_name
from snl_desktop.ui.state.document import Document, Tool

MIDDLE = 17.0  # board units each way from a square's centre
WIDE_MIDDLE = 40.0  # while jumps are being added: all but the square's rim
LEAST_PIXELS = 4  # what can still be hit, on the largest boards


@dataclass(frozen=True)
class StartJump:
    square: int


@dataclass(frozen=True)
class Select:
    jump: Jump


@dataclass(frozen=True)
class PickUp:
    """One end of a jump, to move it."""

    jump: Jump
    square: int


@dataclass(frozen=True)
class Write:
    square: int


@dataclass(frozen=True)
class SetSpecial:
    square: int
    special: Special | None  # None makes the square ordinary


@dataclass(frozen=True)
class Carry:
    """A square's label and sign, to move them."""

    square: int


@dataclass(frozen=True)
class Wipe:
    """Remove a square's label and sign."""

    square: int


Intent = StartJump | Select | PickUp | Write | SetSpecial | Carry | Wipe


def has_contents(board: Board, square: int) -> bool:
    return square in board.labels or square in board.specials


def square_intent(board: Board, square: int, tool: Tool) -> Write | SetSpecial:
    """Return what a tool other than the jumps' does on a square. A second click undoes it."""
    if tool.special is None:
        return Write(square)
    return SetSpecial(square, None if board.specials.get(square) == tool.special else tool.special)


def middle_reach(adding: bool, pixel: float) -> float:
    """`pixel` is the size of one, in board units."""
    return WIDE_MIDDLE if adding else min(max(MIDDLE, LEAST_PIXELS * pixel), WIDE_MIDDLE)


def jump_under(shape: Geometry, at: complex, pixel: float) -> Jump | None:
    """The one that starts on this square, or else the one whose body is here."""
    square, jumps = shape.square_at(at), shape.board.jumps
    if square is not None and square in jumps:
        return square, jumps[square]
    return shape.jump_at(at, max(GRIP, LEAST_PIXELS * pixel))


def click_intent(
    shape: Geometry, at: complex, pixel: float, *, selected: Jump | None, adding: bool
) -> Intent | None:
    square, jump = shape.square_at(at), jump_under(shape, at, pixel)
    if square is None or square in shape.board.jumps:
        return Select(jump) if jump else None
    off_centre = at - shape.centre(square)
    in_middle = max(abs(off_centre.real), abs(off_centre.imag)) <= middle_reach(adding, pixel)
    on_handle = selected is not None and square in selected and jump == selected
    return StartJump(square) if jump is None or in_middle or on_handle else Select(jump)


def drag_intent(board: Board, square: int, selected: Jump | None) -> Intent:
    if selected is not None and square in selected:
        return PickUp(selected, square)
    if square in board.jumps:
        return PickUp((square, board.jumps[square]), square)
    return StartJump(square)


def enter_intent(board: Board, square: int, selected: Jump | None) -> Intent:
    """Treat Enter as a drag, but a jump is selected before it is picked up."""
    intent = drag_intent(board, square, selected)
    return Select(intent.jump) if isinstance(intent, PickUp) and intent.jump != selected else intent


def square_menu(
    parent: QWidget, document: Document, square: int, perform: Callable[[Intent], None]
) -> QMenu:
    menu, board = QMenu(parent), document.board
    menu.aboutToHide.connect(menu.deleteLater)

    def add(name: str, text: str, intent: Intent, *, ticked: bool = False) -> None:
        action = menu.addAction(text)
        action.setObjectName(f"square_{name}")
        action.setCheckable(ticked)
        action.setChecked(ticked)
        action.triggered.connect(lambda: perform(intent))

    if (jump := document.selected_jump) is not None:
        remove = menu.addAction(
            tr("Remove {jump}", jump=jump_name(*jump)), document.remove_selected
        )
        remove.setObjectName("square_remove_jump")
    is_free = square not in board.jumps and square not in board.specials
    if is_free and document.tool is Tool.JUMPS:
        add("jump", tr("Start a snake or ladder at {square}", square=square), StartJump(square))
    menu.addSeparator()
    add("words", tr("Write on square {square}", square=square), Write(square))
    for special in SPECIALS:
        intent, ticked = square_intent(board, square, Tool(special)), board.specials.get(square)
        add(special, sentence_case(special_name(special)), intent, ticked=ticked == special)
    if has_contents(board, square):
        add("wipe", tr("Clear square {square}", square=square), Wipe(square))
    return menu
