"""The strip that explains the overlay, and plays the spreading token."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QLinearGradient, QPainter, QPaintEvent
from PySide6.QtWidgets import QSlider, QToolButton, QWidget

from snl_desktop.game.formatting import counted
from snl_desktop.ui.board.marks import heat_colours
from snl_desktop.ui.state.lab import Lab
from snl_desktop.ui.state.overlay import KINDS, Overlay
from snl_desktop.ui.widgets.buttons import button
from snl_desktop.ui.widgets.icons import icon
from snl_desktop.ui.widgets.labels import ElidedLabel, label
from snl_desktop.ui.widgets.layouts import hbox
from snl_desktop.ui.widgets.naming import named
from snl_desktop.ui.widgets.theme import current_theme, theme_manager

TITLES = {
    "visits": "Turns that end on each square, per game",
    "turns_left": "Turns left, for one token",
}


class _Scale(QWidget):
    def paintEvent(self, event: QPaintEvent) -> None:
        colours = heat_colours(current_theme())
        gradient = QLinearGradient(0, 0, self.width(), 0)
        gradient.setStops([(at / 255, colours[at]) for at in range(0, 256, 51)])
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), gradient)


class Legend(QWidget):
    def __init__(self, lab: Lab, overlay: Overlay) -> None:
        super().__init__()
        named(self, "overlay_legend", "Legend of the overlay")
        self._lab, self._overlay = lab, overlay
        self._title = named(ElidedLabel(), "overlay_title", "What the board shows")
        self._low, self._scale, self._high = label(), _Scale(), label()
        self._scale.setFixedSize(90, 10)
        self._turn = named(QSlider(Qt.Orientation.Horizontal), "spread_turn", "Turns played")
        self._turn.valueChanged.connect(overlay.set_turn)
        self._play = named(QToolButton(), "spread_play", "Play the token spreading")
        self._play.clicked.connect(self._toggle)
        self._timer = QTimer(self, interval=220)
        self._timer.timeout.connect(self._advance)
        self._watch = button(
            "Watch it", "shortest_game_watch", lab.playback.watch_shortest_possible
        )
        controls = self._play, (self._turn, 1), (self._title, 1), self._watch
        self.setLayout(hbox(*controls, self._low, self._scale, self._high, gap=6))
        for kind in KINDS:
            lab.actions.on(f"overlay_{kind}", partial(self._choose, kind))
        lab.actions["overlay_none"].setChecked(True)
        overlay.changed.connect(self._refresh)
        theme_manager().changed.connect(self._refresh)
        lab.answers.changed.connect(self._respect_hiding)
        self._refresh()

    def _choose(self, kind: str) -> None:
        self._overlay.choose(kind)
        self._lab.page_wanted.emit("board")

    def _respect_hiding(self) -> None:
        answers, actions = self._lab.answers, self._lab.actions
        if answers.hidden and self._overlay.kind != "none":
            actions["overlay_none"].setChecked(True)
            self._overlay.choose("none")
        for kind in KINDS[1:]:
            actions[f"overlay_{kind}"].setEnabled(not answers.hidden)

    def _toggle(self) -> None:
        if self._timer.isActive():
            self._timer.stop()
        else:
            self._timer.start()
            if self._overlay.turn == self._overlay.last_turn:
                self._overlay.set_turn(0)
        self._refresh()

    def _advance(self) -> None:
        if self._overlay.turn + 1 >= self._overlay.last_turn:
            self._timer.stop()
        self._overlay.set_turn(self._overlay.turn + 1)

    def _refresh(self) -> None:
        overlay, heat = self._overlay, self._overlay.heat_map
        spreading = overlay.kind == "spread"
        if not spreading:
            self._timer.stop()
        self.setVisible(overlay.kind != "none")
        self._play.setIcon(icon("pause" if self._timer.isActive() else "play"))
        for widget in (self._play, self._turn):
            widget.setVisible(spreading)
        self._watch.setVisible(bool(overlay.shortest_game))
        self._scale.setVisible(heat is not None)
        self._low.setText(heat.text(heat.low) if heat else "")
        self._high.setText(heat.text(heat.high) if heat else "")
        with QSignalBlocker(self._turn):
            self._turn.setRange(0, overlay.last_turn)
            self._turn.setValue(overlay.turn)
        self._title.setText(self._words())

    def _words(self) -> str:
        overlay, heat = self._overlay, self._overlay.heat_map
        if overlay.shortest_game:
            turns = counted(overlay.shortest_game[-1].turn, "turn")
            rolls = ", ".join(str(move.roll) for move in overlay.shortest_game[:60])
            return f"{turns}, rolling {rolls}"
        if heat is None:
            return (
                "Working it out…"
                if overlay.shortest_game is None
                else "No game on this board can end."
            )
        if overlay.kind == "spread":
            return f"Turn {overlay.turn}: {heat.text(heat.values[-1])} home"
        return TITLES[overlay.kind]
