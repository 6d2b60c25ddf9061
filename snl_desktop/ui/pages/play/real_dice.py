"""Takes the rolls of dice on the table."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QToolButton, QWidget

from snl_desktop.game.checks import InputError
from snl_desktop.i18n import tr
from snl_desktop.ui.pages.play.words import ordinal
from snl_desktop.ui.state.match import Match
from snl_desktop.ui.widgets.labels import label
from snl_desktop.ui.widgets.layouts import Stretched, hbox
from snl_desktop.ui.widgets.naming import named

HIGHEST_KEY = 9


class RealDice(QWidget):
    """A button for each face, die by die. Faces that no one key can give are typed instead."""

    refused = Signal(str)

    def __init__(self, match: Match) -> None:
        super().__init__()
        self._match = match
        self._prompt = named(label(), "real_roll_prompt", tr("What to enter"))
        self._buttons = {face: self._button(face) for face in range(1, HIGHEST_KEY + 1)}
        self.typed = named(QLineEdit(), "real_roll", tr("Roll"))
        self.typed.returnPressed.connect(self._take_typed)
        faces = map(Stretched, self._buttons.values())
        self.setLayout(hbox(self._prompt, *faces, Stretched(self.typed), gap=5))

    @property
    def needs_typing(self) -> bool:
        return self._match.board.rules.odds.faces[-1] > HIGHEST_KEY

    def take_key(self, text: str) -> bool:
        """Whether it was a digit that is now dealt with."""
        if not self.isVisible() or self.needs_typing or not (text.isascii() and text.isdigit()):
            return False
        if int(text) in self._match.board.rules.odds.faces:
            self._match.enter_face(int(text))
        else:
            self.refused.emit(tr("These dice never show {text}.", text=text))
        return True

    def refresh(self) -> None:
        match, dice = self._match, self._match.board.rules.odds
        self.setVisible(match.real_dice and not match.is_over)
        self.typed.setVisible(self.needs_typing)
        for face, button in self._buttons.items():
            button.setVisible(face in dice.faces and not self.needs_typing)
        if dice.count == 1 or self.needs_typing:
            self._prompt.setText(tr("You rolled"))
        else:
            self._prompt.setText(
                tr("The {place} die shows", place=ordinal(len(match.faces_entered) + 1))
            )
        example = "+".join(map(str, dice.throws[len(dice.throws) // 2]))
        self.typed.setPlaceholderText(tr("Type it, as in {example}, then Enter", example=example))

    def _button(self, face: int) -> QToolButton:
        button = named(QToolButton(), f"real_roll_{face}", tr("A die shows {face}", face=face))
        button.setText(str(face))
        button.setProperty("primary", True)
        button.setFont(label(scale=1.5).font())
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        button.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        button.clicked.connect(partial(self._take_face, face))
        return button

    def _take_face(self, face: int, checked: bool = False) -> None:
        self._match.enter_face(face)

    def _take_typed(self) -> None:
        try:
            self._match.roll("+".join(self.typed.text().replace("+", " ").split()))
        except InputError as error:
            self.refused.emit(str(error))
            self.typed.selectAll()
        else:
            self.typed.clear()
