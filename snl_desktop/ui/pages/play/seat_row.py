"""One player's line: token, name, place on the board and chance."""

from functools import lru_cache, partial

from PySide6.QtCore import QRectF, QSize, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QIcon, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QLineEdit, QMenu, QSizePolicy, QToolButton, QWidget

from snl_desktop.art.pieces import paint_token
from snl_desktop.art.strokes import SMOOTH, fill_with
from snl_desktop.art.theme import TOKEN_COLOUR_NAMES, color
from snl_desktop.game.board import MAX_SQUARES
from snl_desktop.i18n import tr
from snl_desktop.text.numbers import percent
from snl_desktop.text.wording import sentence_case
from snl_desktop.ui.pages.play import words
from snl_desktop.ui.state.match import Match
from snl_desktop.ui.state.players import LONGEST_NAME, token_mark
from snl_desktop.ui.widgets.fields import set_quietly, spin_box
from snl_desktop.ui.widgets.labels import RIGHT, label
from snl_desktop.ui.widgets.layouts import Stretched, hbox, padded
from snl_desktop.ui.widgets.naming import named
from snl_desktop.ui.widgets.theme import current_theme

SLIDE_MS = 350
ICON_PIXELS = 96


@lru_cache(maxsize=64)  # every row asks at every move
def token_icon(mark: str, colour: str) -> QIcon:
    picture = QPixmap(ICON_PIXELS, ICON_PIXELS)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHints(SMOOTH)
        paint_token(painter, ICON_PIXELS * (0.48 + 0.45j), 0.43 * ICON_PIXELS, mark, colour)
    return QIcon(picture)


class ChanceBar(QWidget):
    """It slides to each new share."""

    def __init__(self) -> None:
        super().__init__()
        self.colour = ""
        self._slide = QVariantAnimation(self, duration=SLIDE_MS, startValue=0.0, endValue=0.0)
        self._slide.valueChanged.connect(lambda: self.update())

    def slide_to(self, share: float) -> None:
        if share != self._slide.endValue():
            shown = self._slide.currentValue()
            self._slide.stop()
            self._slide.setStartValue(shown)
            self._slide.setEndValue(share)
            self._slide.start()

    def paintEvent(self, event: QPaintEvent) -> None:
        box = QRectF(0, 0.3 * self.height(), self.width(), 0.4 * self.height())
        with QPainter(self) as painter:
            painter.setRenderHints(SMOOTH)
            for share, colour in ((1, current_theme().raised), (self._shown, self.colour)):
                box.setWidth(share * self.width())
                fill_with(painter, colour)
                painter.drawRoundedRect(box, 4, 4)

    @property
    def _shown(self) -> float:
        return float(self._slide.currentValue())


class SeatRow(QWidget):
    square_typed = Signal(int, int)  # the seat and the square
    removal_wanted = Signal(int)
    name_entered = Signal()

    def __init__(self, match: Match, seat: int) -> None:
        super().__init__()
        self._match, self._seat = match, seat
        who = tr("Player {seat}", seat=seat)
        self._token = named(QToolButton(), f"play_colour_{seat}", tr("{who}'s colour", who=who))
        self._token.setToolTip(tr("Choose a colour"))
        self._token.setStyleSheet("QToolButton { padding: 0 }")
        self._token.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self._colours = QMenu(self)
        self._colours.aboutToShow.connect(self._list_colours)
        self._token.setMenu(self._colours)
        self.name = named(QLineEdit(), f"play_name_{seat}", tr("{who}'s name", who=who))
        self.name.setPlaceholderText(tr("Type a name"))
        self.name.setMaxLength(LONGEST_NAME)
        self.name.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.name.textEdited.connect(partial(match.rename, seat))
        self.name.returnPressed.connect(self.name_entered)
        self._standing = named(
            label(tone="muted"), f"play_standing_{seat}", tr("Where {who} is", who=who)
        )
        self.square = spin_box(
            f"play_square_{seat}", tr("{who}'s square", who=who), 0, MAX_SQUARES, 0
        )
        self.square.valueChanged.connect(partial(self.square_typed.emit, seat))
        self._bar = ChanceBar()
        self._chance = named(label(), f"play_chance_{seat}", tr("{who}'s chance", who=who))
        self._chance.setAlignment(RIGHT)
        self._remove = named(QToolButton(), f"play_remove_{seat}", tr("Remove {who}", who=who))
        self._remove.setText("×")
        self._remove.setToolTip(tr("Remove this player"))
        self._remove.setStyleSheet("QToolButton { padding: 0 3px }")
        self._remove.clicked.connect(lambda: self.removal_wanted.emit(seat))
        place = self._standing, self.square
        chance = Stretched(self._bar), self._chance
        row = hbox(self._token, Stretched(self.name), *place, *chance, self._remove, gap=6)
        self.setLayout(padded(row, 4, 0))

    def set_scale(self, scale: float) -> None:
        plain, bold = self.font(), label(scale=scale).font()
        plain.setPointSizeF(bold.pointSizeF())
        for widget in (self.name, self._standing, self.square):
            widget.setFont(plain)
        self._chance.setFont(bold)
        metrics = self._chance.fontMetrics()
        self._chance.setMinimumWidth(metrics.horizontalAdvance("≈ 88.8%"))
        for widget in (self._standing, self.square):
            widget.setFixedWidth(widget.fontMetrics().horizontalAdvance(tr("misses a turn") + " "))
        self.setFixedHeight(metrics.height() + round(9 * scale))
        self._token.setIconSize(QSize(self.height() - 4, self.height() - 4))

    def refresh(self, placing: bool) -> None:
        match, seat = self._match, self._seat
        player = match.players[seat - 1]
        self._bar.colour = current_theme().tokens[player.colour]
        mark = token_mark(match.players[: len(match.seats)], seat)
        self._token.setIcon(token_icon(mark, self._bar.colour))
        if self.name.text().split() != player.name.split():  # or a space could not be typed
            self.name.setText(player.name)
        if not self.name.hasFocus():
            self.name.setCursorPosition(0)  # a long name shows its start
        self._standing.setText(words.standing(match, seat))
        self._standing.setVisible(not placing)
        self.square.setVisible(placing)
        self.square.blockSignals(True)
        self.square.setMaximum(match.board.squares)
        self.square.blockSignals(False)
        set_quietly(self.square, match.squares[seat - 1])
        self._remove.setVisible(len(match.seats) > 1)
        self.update()

    def show_chance(self, share: float | None, *, shown: bool, estimated: bool = False) -> None:
        """None is for one that is still being worked out."""
        self._bar.setVisible(shown)
        self._chance.setVisible(shown)
        if not shown or self._seat in self._match.game.home:
            self._chance.clear()
            self._bar.slide_to(0.0)
        elif share is None:
            self._chance.setText("…")
        else:
            figure = percent(share) if share == 0 or 0.001 <= share <= 0.999 else _extreme(share)
            self._chance.setText(f"≈ {figure}" if estimated else figure)
            self._bar.slide_to(share)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._match.game.player == self._seat and len(self._match.seats) > 1:
            with QPainter(self) as painter:
                painter.setRenderHints(SMOOTH)
                fill_with(painter, color(self._bar.colour, 55))
                painter.drawRoundedRect(self.rect(), 7, 7)

    def _list_colours(self) -> None:
        self._colours.clear()
        for index, name in enumerate(TOKEN_COLOUR_NAMES):
            icon = token_icon("", current_theme().tokens[index])
            choose = partial(self._match.recolour, self._seat, index)
            self._colours.addAction(icon, sentence_case(tr(name)), choose)


def _extreme(share: float) -> str:
    """Short enough for the column, and never certain unless it is."""
    if share == 1:
        return "100%"
    return "< 0.1%" if share < 0.5 else "> 99.9%"
