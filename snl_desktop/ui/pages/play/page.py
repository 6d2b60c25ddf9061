"""A game for a family or a class at the screen."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QHideEvent, QKeyEvent, QKeySequence, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QCheckBox, QToolButton, QWidget

from snl_desktop.art.geometry import Geometry
from snl_desktop.game.checks import InputError
from snl_desktop.i18n import tr
from snl_desktop.ui.dialogs import messages
from snl_desktop.ui.pages.page import Page, RulesSentence, Showing
from snl_desktop.ui.pages.play.banner import LEAST_SIZE, Banner, RealDice
from snl_desktop.ui.pages.play.board import PlayBoard
from snl_desktop.ui.pages.play.card import PlayCard
from snl_desktop.ui.pages.play.roster import Roster
from snl_desktop.ui.plots.chances import chances_chart, swings
from snl_desktop.ui.plots.plot import Plot
from snl_desktop.ui.state.document import Document
from snl_desktop.ui.state.forecast import Forecast
from snl_desktop.ui.state.match import Match
from snl_desktop.ui.state.results import ResultsSource
from snl_desktop.ui.state.storage import load_settings, update_settings
from snl_desktop.ui.widgets.accessibility import named
from snl_desktop.ui.widgets.buttons import Actions, button
from snl_desktop.ui.widgets.events import InSight
from snl_desktop.ui.widgets.labels import label
from snl_desktop.ui.widgets.layouts import SPRING, Stretched, card, hbox, holder, vbox

USUAL_HEIGHT = 620  # pixels; on a taller page the lettering grows
BANNER_SHARE = 0.23  # of the page's height, at the least
LEAST_SIDE = 0.34  # of the page's width; the board takes as much of the rest as it can use
LEAST_CHART = 110  # pixels; with less room it gives way to the players
GAP = 6
CROWD = 4  # with more players than this, their lines are smaller


class PlayPage(Page):
    def __init__(
        self, document: Document, results: ResultsSource, match: Match, actions: Actions
    ) -> None:
        super().__init__("play")
        self._match = match
        self.forecast = Forecast(match, results, self)
        self.view = PlayBoard(match)
        self._card = PlayCard(match, self.view)
        self._banner = Banner(match)
        self._real_dice = RealDice(match)
        self._roster = Roster(match, self.forecast)
        self._chart = Plot("play_chart", chances_chart)
        self._chart_card = card(vbox(self._chart), 4, 4)
        self._rules = RulesSentence("play", document, actions["board_rules"].trigger)
        self._notice = self._edit_notice()
        self._take_back = button(tr("Take back"), "play_take_back", match.take_back)
        self._new = button(tr("New game"), "play_new", self._start_again)
        self._use_real = named(QCheckBox(tr("Real dice")), "play_real_dice")
        self._placing = named(QCheckBox(tr("Place tokens")), "play_placing")
        self._chances = named(QCheckBox(tr("Chances")), "play_chances", tr("Show the chances"))
        self._chances.setChecked(load_settings().show_chances)
        self._set_up = named(QToolButton(), "play_set_up")
        self._set_up.setText(tr("Set up"))
        self._set_up.setCheckable(True)
        self._set_up.setProperty("outlined", True)
        self._setting_up = holder(hbox(self._use_real, self._placing, SPRING))
        self._lettering = 0.0  # the size that the players' lines have, in points
        self._columns = hbox(self.view, self._side(), gap=12)
        self.setLayout(self._columns)
        self._connect()
        InSight(self, self._refresh, match.changed, self.forecast.changed)

    def showing(self) -> Showing:
        return Showing(self._match.board)

    def hint(self) -> str:
        if self._match.is_over:
            return tr("Take back still works, if that last roll was a mistake.")
        if not self._match.has_begun:
            return tr(
                "Add players and type their names. Click an animal to choose another, or to let "
                "the computer play."
            )
        if self._match.question is not None:
            return tr(
                "Space shows the answer. Then the right arrow is right, and the left is wrong."
            )
        roll = (
            tr("Click or type what the dice show.") if self._match.real_dice else tr("Space rolls.")
        )
        return tr("{roll} Backspace takes a roll back. Drag a token to put it anywhere.", roll=roll)

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self._focus_dice()

    def hideEvent(self, event: QHideEvent) -> None:
        self.forecast.set_wanted(False)
        self._match.set_attended(False)
        self.view.celebration.stop()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.isVisible():
            self._fit()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:  # afterwards, once the parts have theirs
            QTimer.singleShot(0, self, self._refresh)

    def event(self, event: QEvent) -> bool:
        """Claim the keys that take back a roll, so that they leave the board's edits alone."""
        overriding = event.type() == QEvent.Type.ShortcutOverride
        if overriding and isinstance(event, QKeyEvent) and self._is_taking_back(event):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.isAutoRepeat():
            return
        if self._is_taking_back(event):
            self._match.take_back()
        elif self._card.take_key(event.key()):
            event.accept()
        elif event.key() == Qt.Key.Key_Space:
            self._throw()
        elif not self._real_dice.take_key(event.text()):
            super().keyPressEvent(event)

    def _is_taking_back(self, event: QKeyEvent) -> bool:
        undo = event.matches(QKeySequence.StandardKey.Undo) and self._match.has_begun
        return undo or event.key() == Qt.Key.Key_Backspace

    def _side(self) -> QWidget:
        self._use_real.setToolTip(tr("Roll dice of your own, and enter what they show"))
        self._placing.setToolTip(tr("Set up a game as it stands on your table"))
        choices = self._set_up, self._chances
        for control in (self._take_back, self._new, self._use_real, self._placing, *choices):
            control.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # so that Space still rolls
        controls = hbox(self._take_back, self._new, SPRING, *choices)
        banner, chart = Stretched(self._banner), Stretched(self._chart_card)
        middle = self._real_dice, controls, self._setting_up, self._roster
        return holder(vbox(banner, *middle, chart, self._notice, self._rules, gap=GAP))

    def _edit_notice(self) -> QWidget:
        words = tr("The board or its rules have changed. This game goes on as it began.")
        restart = button(tr("Start again with the changes"), "play_restart", self._start_again)
        notice = card(hbox(Stretched(label(words, wrap=True)), restart), up=4)
        return named(notice, "play_notice", tr("The board has been edited"))

    def _connect(self) -> None:
        match = self._match
        self._banner.dice.clicked.connect(self._throw)
        self._banner.new_game_wanted.connect(self._start_again)
        self._roster.mover_chosen.connect(match.give_turn)
        self._roster.mover_chosen.connect(self._focus_dice)
        self._real_dice.refused.connect(self.said)
        self._roster.addition_wanted.connect(self._add_player)
        self.view.token_dropped.connect(self._place)
        for row in self._roster.rows:
            row.square_typed.connect(self._place)
            row.removal_wanted.connect(self._remove_player)
            row.name_entered.connect(self._focus_dice)
        self._use_real.clicked.connect(match.use_real_dice)
        self._use_real.clicked.connect(self._focus_dice)
        self._chances.clicked.connect(lambda shown: update_settings(show_chances=shown))
        for box in (self._placing, self._chances, self._set_up):
            box.toggled.connect(self._refresh)

    def _refresh(self) -> None:
        match, allowed = self._match, self.forecast.allowed
        self.forecast.set_wanted(self._chances.isChecked() and self.isVisible())
        self._chances.setEnabled(allowed)
        self._chances.setToolTip("" if allowed else tr("Answers are hidden: see the View menu"))
        self._use_real.setChecked(match.real_dice)
        self._take_back.setEnabled(match.has_begun or bool(match.faces_entered))
        self._new.setEnabled(match.has_begun)
        self._notice.setVisible(match.is_outdated)
        self._set_up.setVisible(match.in_progress)
        if not match.in_progress:
            self._set_up.setChecked(False)
        is_unfolded = not match.in_progress or self._set_up.isChecked()
        is_placing = is_unfolded and self._placing.isChecked()
        self._setting_up.setVisible(is_unfolded)
        self._rules.setVisible(is_unfolded and not match.is_outdated)
        match.set_attended(self.isVisible() and not is_placing)
        if match.question is not None:
            self.setFocus()  # or the dice would take Space and the arrows
        elif self.hasFocus() and not match.is_over:
            self._focus_dice()
        self._banner.refresh()
        self._real_dice.refresh()
        self._roster.refresh(placing=is_placing, unfolded=is_unfolded)
        self._fit()
        self._chart.show_data(swings(match, self.forecast))
        self.hint_changed.emit()

    def _fit(self) -> None:
        height = self.height()
        shape = Geometry(self._match.board).bounds
        board = round(min(height * shape.width() / shape.height(), (1 - LEAST_SIDE) * self.width()))
        self._columns.setStretch(0, board)
        self._columns.setStretch(1, self.width() - board)
        room = min(height, self.width() - board) / USUAL_HEIGHT
        scale = round(max(1.05, room * (1.1 if len(self._match.seats) > CROWD else 1.35)), 2)
        if (lettering := scale * self.font().pointSizeF()) != self._lettering:
            self._lettering = lettering
            self._roster.set_scale(scale)
        parts = (
            self._real_dice,
            self._new,
            self._setting_up,
            self._roster,
            self._notice,
            self._rules,
        )
        taken = sum(part.sizeHint().height() + GAP for part in parts if not part.isHidden())
        spare = height - taken - max(LEAST_SIZE.height(), BANNER_SHARE * height)
        self._chart_card.setVisible(self.forecast.wanted and spare >= LEAST_CHART)
        self._card.refresh()

    def _focus_dice(self) -> None:
        typed = self._match.real_dice and self._real_dice.needs_typing
        (self._real_dice.typed if typed else self._banner.dice).setFocus()

    def _throw(self) -> None:
        if self._match.real_dice and not self._match.is_computers_go:
            self.said.emit(tr("Enter what your own dice show, or untick Real dice."))
            self._focus_dice()
        else:
            self._match.throw()

    def _place(self, seat: int, square: int) -> None:
        before = self._match.now
        try:
            self._match.place(seat, square)
        except InputError as error:
            self.said.emit(error.reason)
        if self._match.now is not before:
            self._set_up.setChecked(True)
            self._placing.setChecked(True)  # which offers the choice of who moves next
        self._refresh()

    def _start_again(self) -> None:
        self._end_game(tr("Start a new game?"), tr("New game"), self._match.start_again)

    def _add_player(self, is_computer: bool) -> None:
        match = self._match
        question = tr("Add a player and start again?")
        if self._end_game(
            question, tr("Add a player"), partial(match.add_player, is_computer=is_computer)
        ):
            name = self._roster.rows[len(match.seats) - 1].name
            if not name.text() and not is_computer:
                name.setFocus()

    def _remove_player(self, seat: int) -> None:
        try:
            if self._match.in_progress:
                self._match.leave(seat)
                self.said.emit(
                    tr("{name} has left. Take back undoes that.", name=self._match.name_of(seat))
                )
            else:
                self._match.remove_player(seat)
        except InputError as error:
            self.said.emit(error.reason)
        self._focus_dice()

    def _end_game(self, question: str, yes: str, then: Callable[[], None]) -> bool:
        if self._match.in_progress and not messages.may_end_game(self, question, yes):
            return False
        then()
        self._focus_dice()
        return True
