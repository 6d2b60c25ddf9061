"""The controls under the board for the watched game."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSlider, QToolButton, QWidget

from snl_desktop.art.board import SMOOTH
from snl_desktop.art.pieces import paint_die
from snl_desktop.game.errors import InputError
from snl_desktop.game.wording import length_unit
from snl_desktop.ui.state.lab import Lab
from snl_desktop.ui.widgets.buttons import tool_button
from snl_desktop.ui.widgets.fields import CountEdit
from snl_desktop.ui.widgets.labels import ElidedLabel, label
from snl_desktop.ui.widgets.layouts import hbox
from snl_desktop.ui.widgets.naming import named
from snl_desktop.ui.widgets.theme import current_theme

SLOWEST, FASTEST = -8, 24  # the slider's ends; each four steps double the speed
MOST_BUTTONS = 12


class Die(QWidget):
    def __init__(self, lab: Lab) -> None:
        super().__init__()
        named(self, "die", "Die")
        self.setFixedSize(38, 38)
        self._lab = lab
        lab.playback.changed.connect(self.update)
        lab.playback.moved.connect(self.update)

    def face(self) -> int | None:
        playback = self._lab.playback
        motion, values = playback.motion, self._lab.board.rules.odds.values
        if motion is not None and motion.rolling and not playback.real_die:
            return values[(motion.move.roll + 5 * int(motion.elapsed * 16)) % len(values)]
        move = motion.move if motion else playback.last
        return move.roll if move else None

    def paintEvent(self, event: QPaintEvent) -> None:
        playback = self._lab.playback
        move = playback.motion.move if playback.motion else playback.last
        colour = current_theme().tokens[move.player - 1 if move else 0]
        with QPainter(self) as painter:
            painter.setRenderHints(SMOOTH)
            painter.translate(QRectF(self.rect()).center())
            if playback.motion and playback.motion.rolling:
                painter.rotate(playback.motion.elapsed * 770)
            pips = self._lab.board.rules.odds.values[-1] <= 6
            paint_die(painter, QRectF(-15, -15, 30, 30), self.face(), colour, pips)


class RealDieBar(QWidget):
    """Takes the rolls of a die on the table."""

    def __init__(self, lab: Lab) -> None:
        super().__init__()
        self._lab, self._prompt = lab, label()
        self._buttons = [QToolButton() for _ in range(MOST_BUTTONS)]
        for index, face in enumerate(self._buttons):
            face.setObjectName(f"real_roll_{index + 1}")
            face.setProperty("primary", True)
            face.clicked.connect(lambda _, face=face: lab.playback.roll(int(face.text())))
        self._typed = CountEdit("real_roll", "Roll", None, "Type it, then Enter")
        self._typed.returnPressed.connect(self._take_typed)
        self.setLayout(hbox(self._prompt, *self._buttons, (self._typed, 1), None, gap=3))
        lab.playback.changed.connect(self._refresh)
        self.hide()

    def _take_typed(self) -> None:
        try:
            self._lab.playback.roll(self._typed.count())
        except InputError as error:
            self._lab.said.emit(str(error))
        else:
            self._typed.clear()

    def _refresh(self) -> None:
        playback, values = self._lab.playback, self._lab.board.rules.odds.values
        self.setVisible(playback.real_die)
        if not playback.real_die:
            return
        who = f"Player {playback.next_seat}'s" if len(playback.squares) > 1 else "Your"
        self._prompt.setText(f"{who} next roll: ")
        self._typed.setVisible(len(values) > MOST_BUTTONS)
        for index, face in enumerate(self._buttons):
            face.setVisible(index < len(values) <= MOST_BUTTONS)
            face.setText(str(values[min(index, len(values) - 1)]))
            face.setAccessibleName(f"Roll {face.text()}")
            face.setEnabled(playback.winner is None)


class Transport(QWidget):
    def __init__(self, lab: Lab) -> None:
        super().__init__()
        self._lab, actions, playback = lab, lab.actions, lab.playback
        self.speed = named(QSlider(Qt.Orientation.Horizontal), "game_speed", "Speed of the game")
        self.speed.setRange(SLOWEST, FASTEST)
        self.speed.setPageStep(4)
        self.speed.setMaximumWidth(110)
        self.speed.valueChanged.connect(self._set_speed)
        self._turn = named(ElidedLabel(), "game_turn", "Turn")
        self._turn.setAlignment(Qt.AlignmentFlag.AlignCenter)
        show = named(QToolButton(), "overlay_button", "Show on the board")
        show.setText("Show on board ▾")
        show.setProperty("outlined", True)
        show.setMenu(actions.menus["overlay"])
        show.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        steps = [tool_button(actions[f"game_{n}"]) for n in ("restart", "back", "play", "forward")]
        speed = label(" Speed ", "muted")
        self.setLayout(hbox(Die(lab), *steps, speed, self.speed, (self._turn, 1), show, gap=2))

        actions.on("game_play", self._toggle)
        actions.on("game_new", playback.watch_new)
        actions.on("game_back", playback.step_back)
        actions.on("game_forward", playback.step_forward)
        actions.on("game_restart", playback.restart)
        actions.on("game_shortest_possible", playback.watch_shortest_possible)
        actions["game_real_die"].triggered.connect(playback.use_real_die)
        playback.changed.connect(self._refresh)
        self._refresh()

    def _toggle(self) -> None:
        self._lab.playback.toggle()
        self._lab.page_wanted.emit("board")

    def _set_speed(self, notch: int) -> None:
        self._lab.playback.speed = 2 ** (notch / 4)

    def _refresh(self) -> None:
        playback, actions = self._lab.playback, self._lab.actions
        move = playback.motion.move if playback.motion else playback.last
        unit = length_unit(self._lab.board.rules).title()
        self._turn.setText(f"{unit} {move.turn:,}" if move else "")
        actions["game_play"].setText("&Pause the game" if playback.playing else "&Watch a game")
        actions.set_icon("game_play", "pause" if playback.playing else "play")
        actions["game_real_die"].setChecked(playback.real_die)
        for name in ("game_back", "game_restart"):
            actions[name].setEnabled(move is not None)
        rolled = playback.done < len(playback.moves)
        actions["game_play"].setEnabled(rolled or not playback.real_die)
        actions["game_forward"].setEnabled(rolled or not (playback.winner or playback.real_die))
