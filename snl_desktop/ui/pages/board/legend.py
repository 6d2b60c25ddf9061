"""The strip that explains the overlay."""

from PySide6.QtCore import QRectF, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QCheckBox, QSlider, QWidget

from snl_desktop.art.heat import paint_scale
from snl_desktop.art.palettes import board_theme
from snl_desktop.game.board import Board
from snl_desktop.i18n import tr
from snl_desktop.text.wording import counted
from snl_desktop.ui.state.overlay import NO_OVERLAY, Overlay, OverlayKind
from snl_desktop.ui.state.results import Results
from snl_desktop.ui.widgets.buttons import button
from snl_desktop.ui.widgets.labels import ElidedLabel, label
from snl_desktop.ui.widgets.layouts import Stretched, hbox
from snl_desktop.ui.widgets.naming import named
from snl_desktop.ui.widgets.theme import current_theme

MOST_ROLLS = 60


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
