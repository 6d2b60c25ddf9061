"""The players, a line each, with their chances and the time left."""

from functools import cache, partial
from itertools import pairwise

from PySide6.QtCore import QRectF, QSize, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QIcon, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QFrame, QLineEdit, QMenu, QSizePolicy, QToolButton, QWidget

from snl_desktop.art.animals import ANIMALS, paint_animal
from snl_desktop.art.strokes import SMOOTH, fill_with
from snl_desktop.art.theme import LIGHT, color
from snl_desktop.game.board import MAX_SQUARES
from snl_desktop.game.rules import MAX_PLAYERS
from snl_desktop.i18n import tr
from snl_desktop.text.numbers import percent, plain
from snl_desktop.ui.pages.play import words
from snl_desktop.ui.state.animation import LONGEST_NAME
from snl_desktop.ui.state.forecast import Forecast
from snl_desktop.ui.state.match import Match
from snl_desktop.ui.widgets.accessibility import named
from snl_desktop.ui.widgets.buttons import button
from snl_desktop.ui.widgets.fields import DropDown, set_quietly, spin_box
from snl_desktop.ui.widgets.labels import RIGHT, ElidedLabel, FittedLabel, label
from snl_desktop.ui.widgets.layouts import Scrolling, Stretched, hbox, holder, padded, vbox
from snl_desktop.ui.widgets.theme import current_theme

SLIDE_MS = 350
ICON_PIXELS = 96


@cache  # every row asks at every move
def animal_icon(index: int) -> QIcon:
    picture = QPixmap(ICON_PIXELS, ICON_PIXELS)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHints(SMOOTH)
        paint_animal(painter, ICON_PIXELS * (0.5 + 0.5j), 0.42 * ICON_PIXELS, index, LIGHT)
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
        self._token = named(QToolButton(), f"play_colour_{seat}", tr("{who}'s animal", who=who))
        self._token.setToolTip(tr("Choose an animal, or let the computer play"))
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
        self._remove.setToolTip(tr("Take this player out. The others play on."))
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

    def refresh(self, *, placing: bool, unfolded: bool) -> None:
        match, seat = self._match, self._seat
        player = match.players[seat - 1]
        self._bar.colour = current_theme().tokens[player.colour]
        self._token.setIcon(animal_icon(player.colour))
        is_named = player.is_computer or not unfolded
        self.name.setPlaceholderText(match.name_of(seat) if is_named else tr("Type a name"))
        self.setEnabled(seat not in match.gone)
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
        self._remove.setVisible(len(match.seats) - len(match.gone) > 1)
        self.update()

    def show_chance(
        self, share: float | None, if_none: str, *, shown: bool, estimated: bool
    ) -> None:
        self._bar.setVisible(shown)
        self._chance.setVisible(shown)
        if not shown or self._seat in self._match.game.home + self._match.gone:
            self._chance.clear()
            self._bar.slide_to(0.0)
        elif share is None:
            self._chance.setText(if_none)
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
        for index, animal in enumerate(ANIMALS):
            choose = partial(self._match.recolour, self._seat, index)
            self._colours.addAction(animal_icon(index), tr(animal.name), choose)
        self._colours.addSeparator()
        computer = self._colours.addAction(tr("The computer plays"))
        computer.setCheckable(True)
        computer.setChecked(self._match.players[self._seat - 1].is_computer)
        computer.toggled.connect(partial(self._match.set_computer, self._seat))


def _extreme(share: float) -> str:
    """Write a share briefly enough for the column, and never as certain unless it is."""
    if share == 1:
        return "100%"
    return f"< {percent(0.001)}" if share < 0.5 else f"> {percent(0.999)}"


class _Rows(Scrolling):
    """A list as tall as its rows, unless the window is too small for that."""

    def __init__(self, rows: list[SeatRow]) -> None:
        super().__init__(holder(vbox(*rows, gap=0)))
        self._rows = rows
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)

    def sizeHint(self) -> QSize:
        return QSize(0, sum(row.height() for row in self._rows if not row.isHidden()))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self._rows[0].height())


class Roster(QFrame):
    addition_wanted = Signal(bool)  # whether of a computer
    mover_chosen = Signal(int)  # the seat that is to move next

    def __init__(self, match: Match, forecast: Forecast) -> None:
        super().__init__()
        self._match, self._forecast = match, forecast
        self.rows = [SeatRow(match, seat) for seat in range(1, MAX_PLAYERS + 1)]
        self._scroller = _Rows(self.rows)
        self._add = button(
            tr("Add a player"), "play_add", partial(self.addition_wanted.emit, False)
        )
        self._add_computer = button(
            tr("Add the computer"), "play_add_computer", partial(self.addition_wanted.emit, True)
        )
        for each in (self._add, self._add_computer):
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._heading = named(
            ElidedLabel("muted"), "play_chances_heading", tr("What the bars show")
        )
        self._heading.setAlignment(RIGHT)
        self._time = named(FittedLabel(), "play_time_left", tr("Time left"))
        self._next = DropDown("play_next", tr("Who moves next"), ())
        self._next.activated.connect(lambda: self.mover_chosen.emit(self._next.currentData()))
        self._offered: dict[int, str] = {}
        how = label(tr("Drag the tokens, or type their squares."), "muted", wrap=True)
        self._placing = holder(
            hbox(Stretched(how, 2), label(tr("Moves next")), Stretched(self._next))
        )
        top = hbox(self._add, self._add_computer, Stretched(self._heading))
        self.setProperty("card", True)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self._layout = padded(vbox(top, self._scroller, self._placing, self._time, gap=4), 8, 6)
        self.setLayout(self._layout)
        # From name to name: a space in a name typed after Tab would otherwise remove a player.
        for before, after in pairwise([*(row.name for row in self.rows), self._add]):
            self.setTabOrder(before, after)

    def set_scale(self, scale: float) -> None:
        for row in self.rows:
            row.set_scale(scale)
        font = self.font()
        font.setPointSizeF(font.pointSizeF() * scale)
        self._time.setFont(font)
        self._scroller.updateGeometry()

    def refresh(self, *, placing: bool, unfolded: bool) -> None:
        match = self._match
        for seat, row in enumerate(self.rows, 1):
            row.setVisible(seat in match.seats)
            if seat in match.seats:
                row.refresh(placing=placing, unfolded=unfolded)
        self._scroller.updateGeometry()
        for each in (self._add, self._add_computer):
            each.setEnabled(len(match.seats) < MAX_PLAYERS)
            each.setVisible(unfolded)
        self._placing.setVisible(placing)
        out = match.game.home + match.gone
        playing = {seat: match.name_of(seat) for seat in match.seats if seat not in out}
        if playing != self._offered:  # or an open list would lose its place
            self._offered = playing
            self._next.clear()
            for seat, name in playing.items():
                self._next.addItem(name, seat)
        self._next.setCurrentIndex(self._next.findData(match.game.player))
        self._next.setEnabled(not match.is_over and self._next.count() > 1)
        self._show_outlook()
        self._layout.invalidate()  # so that its size is known at once

    def _show_outlook(self) -> None:
        match, outlook = self._match, self._forecast.current
        wanted = self._forecast.wanted and not match.is_over
        shown = wanted and len(match.seats) > 1
        estimated = outlook is not None and outlook.margin is not None
        for seat, row in zip(match.seats, self.rows, strict=False):
            share = outlook.next_home[seat - 1] if outlook else None
            row.show_chance(share, "?" if outlook else "…", shown=shown, estimated=estimated)
        self._heading.setText(words.chances_heading(match, outlook) if shown else "")
        self._heading.setVisible(shown or self._add.isVisibleTo(self))
        self._time.setVisible(wanted)
        self._time.setText(words.time_left(match, outlook) if outlook and wanted else "…")
        self._time.setToolTip(
            tr("Assumes {seconds} seconds a turn.", seconds=plain(match.board.seconds_per_turn))
        )
