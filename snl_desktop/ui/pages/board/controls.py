"""The rows above and below the board: tools, the overlay's legend, a game's steps, and settings."""

import re
from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QRectF, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QCheckBox, QLineEdit, QSizePolicy, QSlider, QToolButton, QWidget

from snl_desktop.art.heat import paint_scale
from snl_desktop.art.theme import board_theme, palette_title
from snl_desktop.files.orders import with_orders_obeyed
from snl_desktop.game.board import MAX_NAME_LENGTH, Board
from snl_desktop.game.checks import InputError, short_repr
from snl_desktop.game.print_settings import PALETTES
from snl_desktop.i18n import N_, some_of, tr, trn
from snl_desktop.text.numbers import number, parse_count, shortened
from snl_desktop.text.wording import by_unit, counted, losses, sentence_case
from snl_desktop.ui.board.marks import dice_size
from snl_desktop.ui.dialogs import messages
from snl_desktop.ui.state.document import Document, Tool
from snl_desktop.ui.state.overlay import NO_OVERLAY, Overlay, OverlayKind
from snl_desktop.ui.state.playback import Playback
from snl_desktop.ui.state.results import Results
from snl_desktop.ui.widgets.accessibility import named
from snl_desktop.ui.widgets.buttons import Actions, button, tool_button
from snl_desktop.ui.widgets.events import InSight, follow_font
from snl_desktop.ui.widgets.fields import DropDown
from snl_desktop.ui.widgets.labels import ElidedLabel, Notice, label
from snl_desktop.ui.widgets.layouts import SPRING, Stretched, hbox, holder, padded
from snl_desktop.ui.widgets.theme import current_theme

BESIDE_WORDS = 44  # pixels of a button: its icon and padding
TIPS = {
    Tool.JUMPS: tr("Draw snakes and ladders"),
    Tool.WORDS: tr("Write on the squares"),
    Tool.MISS: tr("Mark squares on which a player misses a turn"),
    Tool.AGAIN: tr("Mark squares on which a player rolls again"),
}
MOST_ROLLS = 60
SLOWEST, FASTEST = -8, 24  # the slider's ends
NOTCHES_TO_DOUBLE = 4
LOOKS = {palette_title(palette): palette for palette in PALETTES}
USUAL_SIZES = ("3 × 3", "5 × 6", "6 × 6", "8 × 8", "10 × 10", "12 × 12", "20 × 20", "32 × 32")
_NUMBER = r"\d(?:[\d,._' ]{0,12}\d)?"
_GRID = re.compile(rf"(?P<columns>{_NUMBER})\s*(?:[x×*]|by)\s*(?P<rows>{_NUMBER})")
_SQUARES = re.compile(
    rf"(?P<squares>{_NUMBER})(?:\s*squares)?(?:\s+in\s+(?P<columns>{_NUMBER})(?:\s*columns)?)?"
)


class ToolRow(QWidget):
    def __init__(self, actions: Actions) -> None:
        super().__init__()
        named(self, "tools", tr("What a click puts on the board"))
        for tool, tip in TIPS.items():
            actions[f"tool_{tool}"].setToolTip(tip)
        actions["edit_list"].setToolTip(tr("Fill the squares from a list of words or sums"))
        tools = [tool_button(actions[f"tool_{tool}"], words=True) for tool in Tool]
        word_list = tool_button(actions["edit_list"], words=True)
        self._buttons = [*tools, word_list]
        for each in self._buttons:
            each.setIconSize(QSize(14, 14))
        self.setLayout(hbox(*tools, SPRING, word_list, gap=2))
        # In a narrow window it gives way, rather than widening the board's side.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

        follow_font(self, self._fit)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        """Show only icons where there is no room for all the words."""
        measure, style = self.fontMetrics().horizontalAdvance, Qt.ToolButtonStyle
        needed = sum(measure(each.text()) + BESIDE_WORDS for each in self._buttons)
        fits = needed <= self.width()
        chosen = style.ToolButtonTextBesideIcon if fits else style.ToolButtonIconOnly
        for each in self._buttons:
            each.setToolButtonStyle(chosen)


class _Scale(QWidget):
    board = Board()  # whose palette it follows

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_scale(painter, QRectF(self.rect()), board_theme(self.board, current_theme()))


class Legend(QWidget):
    turn_chosen = Signal(int)
    game_wanted = Signal()
    values_wanted = Signal(bool)

    def __init__(self) -> None:
        super().__init__()
        named(self, "overlay_legend", tr("Legend of the overlay"))
        self._overlay = NO_OVERLAY
        self._title = named(ElidedLabel(), "overlay_title", tr("What the board shows"))
        self._low = named(label(), "overlay_low", tr("Low end of the scale"))
        self._high = named(label(), "overlay_high", tr("High end of the scale"))
        self._scale = _Scale()
        self._scale.setFixedSize(70, 10)
        self._turn = named(QSlider(Qt.Orientation.Horizontal), "spread_turn", tr("Turns played"))
        self._turn.valueChanged.connect(self.turn_chosen)
        self._watch = button(tr("Watch it"), "shortest_game_watch", self.game_wanted.emit)
        self._values = named(
            QCheckBox(tr("Values")), "overlay_values", tr("Write values on the squares")
        )
        self._values.toggled.connect(self.values_wanted)
        controls = Stretched(self._turn), Stretched(self._title), self._watch
        self.setLayout(hbox(*controls, self._low, self._scale, self._high, self._values, gap=6))
        self._refresh()

    def show_results(self, results: Results) -> None:
        if results.board != self._scale.board:
            self._scale.board = results.board
            self._scale.update()
        if results.overlay != self._overlay:
            self._overlay = results.overlay
            self._refresh()

    def _refresh(self) -> None:
        overlay, heat_map = self._overlay, self._overlay.heat_map
        spreading = overlay.kind is OverlayKind.SPREAD
        self.setVisible(overlay.kind is not OverlayKind.NONE)
        self._turn.setVisible(spreading)
        self._watch.setVisible(bool(overlay.shortest_game))
        self._scale.setVisible(heat_map is not None)
        self._values.setVisible(overlay.tints)
        self._low.setText(heat_map.text(0) if heat_map else "")
        self._high.setText(heat_map.text(heat_map.high) if heat_map else "")
        self._title.setText(_title(overlay))
        if heat_map is not None:
            with QSignalBlocker(self._turn):
                self._turn.setRange(0, overlay.last_turn)
                self._turn.setValue(overlay.turn)


def _title(overlay: Overlay) -> str:
    moves, heat_map = overlay.shortest_game, overlay.heat_map
    if moves:
        rolls = ", ".join(str(move.roll) for move in moves[:MOST_ROLLS])
        return tr("{turns}, rolling {rolls}", turns=counted(moves[-1].turn, "turn"), rolls=rolls)
    if moves is not None:
        return tr("No game on this board can end.")
    if heat_map is None:
        return tr("Working it out…")
    if overlay.kind is OverlayKind.SPREAD:
        return tr(
            "Turn {turn}: {text} home", turn=overlay.turn, text=heat_map.text(heat_map.at_home)
        )
    return heat_map.title


class Transport(QWidget):
    def __init__(self, playback: Playback, actions: Actions) -> None:
        super().__init__()
        self._playback = playback
        self._speed = named(
            QSlider(Qt.Orientation.Horizontal), "game_speed", tr("Speed of the game")
        )
        self._speed.setRange(SLOWEST, FASTEST)
        self._speed.setPageStep(NOTCHES_TO_DOUBLE)
        self._speed.setMaximumWidth(110)
        self._speed.valueChanged.connect(self._follow_speed)
        self._turn = named(ElidedLabel(), "game_turn", tr("Turn"))
        self._turn.setAlignment(Qt.AlignmentFlag.AlignCenter)
        steps = [tool_button(actions[f"game_{name}"]) for name in ("restart", "back", "forward")]
        speed = holder(padded(hbox(label(tr("Speed"), "muted")), 4, 0)), self._speed
        self._row = hbox(*steps, *speed, Stretched(self._turn), gap=2)
        self.setLayout(self._row)
        playback.changed.connect(self._show_turn)

    @property
    def speed(self) -> int:
        """The slider's notch."""
        return self._speed.value()

    def set_speed(self, notch: int) -> None:
        self._speed.setValue(max(SLOWEST, min(notch, FASTEST)))

    def _follow_speed(self, notch: int) -> None:
        self._playback.speed = 2 ** (notch / NOTCHES_TO_DOUBLE)

    def _show_turn(self) -> None:
        self._row.setContentsMargins(0, 0, dice_size(self._playback.board).width(), 0)
        move = self._playback.move_on_show
        message = by_unit(self._playback.board.rules, N_("Turn {turn}"), N_("Round {turn}"))
        self._turn.setText(tr(message, turn=number(move.turn)) if move else "")


class BoardSettings(QWidget):
    refused = Signal(str)  # the reason, or "" once there is none

    def __init__(self, document: Document, actions: Actions) -> None:
        super().__init__()
        self._document = document
        self._name = named(
            QLineEdit(maxLength=MAX_NAME_LENGTH), "board_name", tr("Name of the board")
        )
        self._name.setPlaceholderText(tr("Name"))
        self._name.setToolTip(tr("The board's name"))
        self._name.editingFinished.connect(self._take_name)
        self._size = DropDown("board_size", tr("Size of the board"), USUAL_SIZES, typed=True)
        self._size.setToolTip(tr("Columns × rows, or a number of squares from 4 to 1,024"))
        self._size.entered.connect(self._take_size)
        self._look = DropDown("board_look", tr("Look of the board"), LOOKS)
        self._look.entered.connect(self._take_look)
        overlays = named(QToolButton(), "overlay_button", tr("Show on the board"))
        overlays.setText(tr("Show on board ▾"))
        overlays.setProperty("outlined", True)
        overlays.setMenu(actions.menus["overlay"])
        overlays.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        size = label(tr("Size"), "muted"), Stretched(self._size, 2)
        look = label(tr("Look"), "muted"), Stretched(self._look, 2)
        self.setLayout(hbox(Stretched(self._name, 3), *size, *look, overlays, gap=5))
        document.changed.connect(self._refresh)
        self._refresh()

    def _take_name(self) -> None:
        if self._name.isModified():
            self._change(
                lambda board: replace(board, name=self._name.text()), tr("rename the board")
            )

    def _take_size(self, text: str) -> None:
        def changed(board: Board) -> Board:
            size = read_size(text)
            smaller = board.resized(size.squares, size.columns)
            lost = losses(board, smaller)
            question = tr("{squares} squares leave no room for:", squares=smaller.squares)
            agreed = not lost or messages.ask(self, question, lost, yes=tr("Remove them"))
            return smaller if agreed else board

        self._change(changed, tr("resize the board"))

    def _take_look(self, title: str) -> None:
        look = replace(self._document.board.print_settings, palette=LOOKS[title])
        self._change(lambda board: replace(board, print_settings=look), tr("change the look"))

    def _change(self, change: Callable[[Board], Board], description: str) -> None:
        self._refresh(self._document.try_edit(change, description))

    def _refresh(self, refusal: str = "") -> None:
        board = self._document.board
        self._name.setText(board.name)
        self._name.setCursorPosition(0)
        self._size.show_text(size_text(board))
        self._look.show_text(palette_title(board.print_settings.palette))
        self.refused.emit(sentence_case(refusal))


def size_text(board: Board) -> str:
    if board.squares % board.columns:
        return tr("{squares} in {columns} columns", squares=board.squares, columns=board.columns)
    return f"{board.columns} × {board.rows}"


def read_size(text: str) -> Board:
    """An empty board of a size such as "5 × 6", "37" or "37 in 8 columns"."""
    written = text.strip().lower()
    if size := _GRID.fullmatch(written):
        columns = parse_count(size["columns"])
        return Board(squares=columns * parse_count(size["rows"]), columns=columns)
    as_shown = re.escape(tr("{squares} in {columns} columns").lower())
    as_shown = re.sub(r"\\{(\w+)\\}", r"(?P<\1>[0-9]+)", as_shown)
    if size := _SQUARES.fullmatch(written) or re.fullmatch(as_shown, written):
        board = Board(squares=parse_count(size["squares"]))
        return replace(board, columns=parse_count(size["columns"])) if size["columns"] else board
    raise InputError(
        "Give a size like 5 × 6, or a number of squares, not {text}.", text=short_repr(text)
    )


class OrdersOffer(QWidget):
    """Offers to make labels such as "Go back 3" do what they say."""

    def __init__(self, document: Document, page: QWidget) -> None:
        super().__init__()
        self._document = document
        self._words = Notice("orders_note", tr("Words that do nothing"))
        obey = button(tr("Make it real"), "orders_obey", self._obey)
        self.setLayout(hbox(Stretched(self._words), obey))
        InSight(page, self._refresh, document.changed)
        self.hide()

    def _refresh(self) -> None:
        board = self._document.board
        _, squares = with_orders_obeyed(board)
        if self.isHidden() == bool(squares):
            self.setVisible(bool(squares))
        if squares:
            self._words.setText(
                trn(
                    "“{words}” on square {squares} does nothing yet.",
                    "Orders such as “{words}”, on squares {squares}, do nothing yet.",
                    len(squares),
                    words=shortened(board.labels[squares[0]], 30),
                    squares=some_of([*map(str, squares)], 4),
                )
            )

    def _obey(self) -> None:
        board, _ = with_orders_obeyed(self._document.board)
        self._document.edit(board, tr("make the orders real"))
