"""The controls under the board for the watched game."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSlider, QToolButton, QWidget

from snl_desktop.game.errors import InputError
from snl_desktop.game.wording import length_unit
from snl_desktop.ui.board.die import Die
from snl_desktop.ui.state.playback import Playback
from snl_desktop.ui.widgets.actions import Actions
from snl_desktop.ui.widgets.buttons import tool_button
from snl_desktop.ui.widgets.labels import ElidedLabel, label
from snl_desktop.ui.widgets.layouts import SPRING, Stretched, hbox
from snl_desktop.ui.widgets.naming import named
from snl_desktop.ui.widgets.numbers import CountEdit

SLOWEST, FASTEST = -8, 24  # the slider's ends
NOTCHES_TO_DOUBLE = 4
MOST_BUTTONS = 12


class RealDieBar(QWidget):
    """Takes the rolls of a die on the table."""

    said = Signal(str)

    def __init__(self, playback: Playback) -> None:
        super().__init__()
        self._playback = playback
        self._prompt = label()
        self._buttons = [QToolButton() for _ in range(MOST_BUTTONS)]
        for index, face in enumerate(self._buttons):
            face.setObjectName(f"real_roll_{index + 1}")
            face.setProperty("primary", True)
            face.clicked.connect(partial(self._take_button, index))
        self._typed = CountEdit("real_roll", "Roll", None, "Type it, then Enter")
        self._typed.returnPressed.connect(self._take_typed)
        self.setLayout(hbox(self._prompt, *self._buttons, Stretched(self._typed), SPRING, gap=3))
        playback.changed.connect(self._refresh)
        self.hide()

    def _take_button(self, index: int, checked: bool = False) -> None:
        self._playback.roll(self._playback.board.rules.odds.values[index])

    def _take_typed(self) -> None:
        try:
            self._playback.roll(self._typed.count())
        except InputError as error:
            self.said.emit(str(error))
        else:
            self._typed.clear()

    def _refresh(self) -> None:
        playback, values = self._playback, self._playback.board.rules.odds.values
        self.setVisible(playback.real_die)
        if not playback.real_die:
            return
        if not playback.is_over:
            who = f"Player {playback.next_player}'s" if len(playback.squares) > 1 else "Your"
            self._prompt.setText(f"{who} next roll: ")
        typed = len(values) > MOST_BUTTONS
        self._typed.setVisible(typed)
        for index, face in enumerate(self._buttons):
            face.setVisible(index < len(values) and not typed)
            face.setEnabled(not playback.is_over)
        for face, value in zip(self._buttons, values, strict=False):
            face.setText(str(value))
            face.setAccessibleName(f"Roll {value}")


class Transport(QWidget):
    def __init__(self, playback: Playback, actions: Actions) -> None:
        super().__init__()
        self._playback = playback
        self._speed = named(QSlider(Qt.Orientation.Horizontal), "game_speed", "Speed of the game")
        self._speed.setRange(SLOWEST, FASTEST)
        self._speed.setPageStep(NOTCHES_TO_DOUBLE)
        self._speed.setMaximumWidth(110)
        self._speed.valueChanged.connect(self._follow_speed)
        self._turn = named(ElidedLabel(), "game_turn", "Turn")
        self._turn.setAlignment(Qt.AlignmentFlag.AlignCenter)
        overlays = named(QToolButton(), "overlay_button", "Show on the board")
        overlays.setText("Show on board ▾")
        overlays.setProperty("outlined", True)
        overlays.setMenu(actions.menus["overlay"])
        overlays.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        names = "game_restart", "game_back", "game_play", "game_forward"
        steps = [tool_button(actions[name]) for name in names]
        speed = label(" Speed ", "muted"), self._speed
        self.setLayout(hbox(Die(playback), *steps, *speed, Stretched(self._turn), overlays, gap=2))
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
        move = self._playback.move_on_show
        unit = length_unit(self._playback.board.rules).title()
        self._turn.setText(f"{unit} {move.turn:,}" if move else "")
