"""The row under the board while a game is on it: steps, speed and turn."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSlider, QWidget

from snl_desktop.i18n import N_, tr
from snl_desktop.text.numbers import number
from snl_desktop.text.wording import by_unit
from snl_desktop.ui.board.die import dice_size
from snl_desktop.ui.state.playback import Playback
from snl_desktop.ui.widgets.actions import Actions
from snl_desktop.ui.widgets.buttons import tool_button
from snl_desktop.ui.widgets.labels import ElidedLabel, label
from snl_desktop.ui.widgets.layouts import Stretched, hbox, holder, padded
from snl_desktop.ui.widgets.naming import named

SLOWEST, FASTEST = -8, 24  # the slider's ends
NOTCHES_TO_DOUBLE = 4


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
