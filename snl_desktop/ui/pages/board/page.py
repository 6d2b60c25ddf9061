"""The main page: the board, with its figures beside it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import (
    QGridLayout,
    QSizePolicy,
    QSplitter,
    QStackedWidget,
    QToolButton,
    QWidget,
)

from snl_desktop.i18n import tr
from snl_desktop.ui.board.marks import DiceView
from snl_desktop.ui.board.view import BoardView
from snl_desktop.ui.pages.board.controls import (
    BoardSettings,
    Legend,
    OrdersOffer,
    ToolRow,
    Transport,
)
from snl_desktop.ui.pages.board.headline import Headline, RunLine
from snl_desktop.ui.pages.board.jumps import JumpsPanel
from snl_desktop.ui.pages.board.length_plots import LengthPlots
from snl_desktop.ui.pages.board.rules import RulesPanel
from snl_desktop.ui.pages.board.tabs import (
    GameLog,
    PinsPanel,
    PlayersPanel,
    RunningMeanPanel,
    Statistics,
)
from snl_desktop.ui.pages.board.what_if import WhatIfPanel
from snl_desktop.ui.pages.page import Page, RulesSentence, Showing
from snl_desktop.ui.state.controls import ViewOptions
from snl_desktop.ui.state.document import Document
from snl_desktop.ui.state.playback import Playback
from snl_desktop.ui.state.results import Results, ResultsSource
from snl_desktop.ui.state.run import Run
from snl_desktop.ui.state.storage import Settings, layout_from_text, layout_to_text
from snl_desktop.ui.widgets.accessibility import named
from snl_desktop.ui.widgets.buttons import Actions, icon, tab_bar
from snl_desktop.ui.widgets.events import feed
from snl_desktop.ui.widgets.labels import refusal_notice
from snl_desktop.ui.widgets.layouts import GAP, SPRING, Stretched, card, hbox, holder, padded, vbox
from snl_desktop.ui.widgets.theme import fit_lettering, theme_manager

PLOTS_SHARE = 4  # of the spare height, beside an open tab's


@dataclass(frozen=True)
class Tab:
    name: str  # what it is opened and remembered by
    title: str
    content: QWidget
    share: int = 5  # its stretch factor while it is open


class Drawer(QWidget):
    changed = Signal()  # it opened, shut, or turned to another tab

    def __init__(self, tabs: Sequence[Tab]) -> None:
        super().__init__()
        self.tabs = tabs
        self._idle: set[str] = set()
        self.names = [tab.name for tab in tabs]
        self.bar = tab_bar("tabs", tr("Details"), *(tab.title for tab in tabs))
        self.bar.setElideMode(Qt.TextElideMode.ElideRight)
        self._stack = QStackedWidget()
        self._stack.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        for tab in tabs:
            self._stack.addWidget(tab.content)
        self._handle = named(QToolButton(), "tabs_toggle", tr("Open or shut the details"))
        self._handle.clicked.connect(lambda: self.set_open(not self.is_open))
        strip = hbox(self.bar, SPRING, self._handle, gap=0)
        self.setLayout(hbox(card(vbox(Stretched(self._stack), strip, gap=2), up=3)))
        self.bar.tabBarClicked.connect(self._clicked)
        self.bar.currentChanged.connect(self._show)
        theme_manager().changed.connect(self._draw_handle)
        self.set_open(False)

    @property
    def is_open(self) -> bool:
        return not self._stack.isHidden()

    @property
    def current(self) -> str:
        """The open tab's name, or ""."""
        return self.names[self.bar.currentIndex()] if self.is_open else ""

    @property
    def share(self) -> int:
        return self.tabs[self.bar.currentIndex()].share if self.is_open else 0

    def set_idle(self, names: set[str]) -> None:
        """These tabs have nothing to show, and stay out of sight unless they are open."""
        if names != self._idle:
            self._idle = names
            self._list_tabs()

    def open_tab(self, name: str) -> None:
        self._show(self.names.index(name))

    def set_open(self, wanted: bool) -> None:
        self._stack.setVisible(wanted)
        self.bar.setProperty("shut", not wanted)
        self.bar.style().polish(self.bar)
        self.bar.update()
        self._draw_handle()
        self._list_tabs()
        self.changed.emit()

    def _list_tabs(self) -> None:
        current = self.current
        with QSignalBlocker(self.bar):  # hiding its current tab would open the next
            for index, name in enumerate(self.names):
                listed = name == current or name not in self._idle
                if listed != self.bar.isTabVisible(index):
                    self.bar.setTabVisible(index, listed)
                    self.bar.updateGeometry()
                    self._fit_tabs()
        self._stack.setCurrentIndex(self.bar.currentIndex())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_tabs()

    def _fit_tabs(self) -> None:
        fit_lettering(self.bar, self.width() - self._handle.sizeHint().width() - 2 * GAP)

    def _draw_handle(self) -> None:
        self._handle.setIcon(icon("down" if self.is_open else "up"))

    def _show(self, index: int) -> None:
        self.bar.setTabVisible(index, True)
        self.bar.setCurrentIndex(index)
        self._stack.setCurrentIndex(index)
        self.set_open(True)

    def _clicked(self, index: int) -> None:
        if index < 0:  # beside the tabs
            return
        if index == self.bar.currentIndex() and self.is_open:
            self.set_open(False)
            return
        self._show(index)
        if (field := self.tabs[index].content.focusProxy()) is not None:
            field.setFocus()  # so that typing can begin at once


class BoardPage(Page):
    """Makes the panels, and connects each to the state that it draws or changes."""

    def __init__(
        self,
        document: Document,
        results: ResultsSource,
        run: Run,
        playback: Playback,
        options: ViewOptions,
        actions: Actions,
    ) -> None:
        super().__init__("board")
        self._document = document
        self._results = results
        self._playback = playback
        self.view = BoardView(document, playback, actions)
        self.drawer = Drawer(self._tabs(run, actions))
        self._transport = Transport(playback, actions)
        self._dice = DiceView(playback)
        self._under_board = QStackedWidget()
        self._sentence = RulesSentence("board", document, self._fold_or_unfold_rules)
        self._rules = RulesPanel(document)
        self._rules.hide()
        self._plots = LengthPlots(options, playback, actions)
        self._splitter = QSplitter(childrenCollapsible=False, handleWidth=12)
        self._splitter.addWidget(self._board_side(actions))
        self._splitter.addWidget(self._figures_side(RunLine(run, options)))
        self._splitter.setSizes([4450, 5550])
        self.setLayout(hbox(self._splitter))
        self.view.hint_changed.connect(self.hint_changed)
        self._rules.dismissed.connect(self._fold_or_unfold_rules)
        self.drawer.changed.connect(self._follow_drawer)
        feed(self, results)
        playback.began.connect(self._show_the_game)
        playback.changed.connect(self._follow_playback)
        self._follow_playback()

    def showing(self) -> Showing:
        now = self._results.current
        return Showing(now.board, now.run)

    def hint(self) -> str:
        return self.view.hint()

    def show_rules(self) -> None:
        self.drawer.set_open(False)
        self._set_rules_open(True)
        self._rules.setFocus()

    def settings(self) -> dict[str, Any]:
        return {
            "splitter": layout_to_text(self._splitter.saveState()),
            "tab": self.drawer.current,
            "game_speed": self._transport.speed,
        }

    def restore(self, settings: Settings) -> None:
        self._splitter.restoreState(layout_from_text(settings.splitter))
        if settings.tab in self.drawer.names:
            self.drawer.open_tab(settings.tab)
        self._transport.set_speed(settings.game_speed)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._playback.stop()
        else:
            super().keyPressEvent(event)

    def _board_side(self, actions: Actions) -> QWidget:
        legend = self._legend = Legend()
        legend.turn_chosen.connect(self._results.set_overlay_turn)
        legend.game_wanted.connect(self._playback.watch_shortest_possible)
        legend.values_wanted.connect(self.view.show_values)
        feed(self.view, self._results, lambda now: (now.without_run(), now.overlay))
        settings, refusal = BoardSettings(self._document, actions), refusal_notice("board_refusal")
        settings.refused.connect(refusal.setText)
        self._under_board.addWidget(settings)
        self._under_board.addWidget(self._transport)
        above = ToolRow(actions), self.view.tracing, legend
        below = OrdersOffer(self._document, self), refusal, self._under_board
        column = vbox(*above, Stretched(self.view), *below, gap=2)
        # The dice reach up beside the start pad, and so take no height from the board.
        side = QGridLayout()
        side.addLayout(column, 0, 0)
        side.addWidget(self._dice, 0, 0, Qt.AlignmentFlag.AlignBottom | Qt.AlignmentFlag.AlignRight)
        return holder(padded(side, 0, 0))

    def _figures_side(self, run_line: RunLine) -> QWidget:
        headline = Headline()
        headline.time_limit_typed.connect(self._results.set_time_limit)
        for source in (self._plots, run_line):
            source.game_chosen.connect(self._playback.watch_game_of)
        for view in (headline, self._plots):
            view.said.connect(self.said)
            feed(view, self._results)
        above = self._sentence, self._rules, headline, run_line
        self._column = vbox(*above, Stretched(self._plots, PLOTS_SHARE), self.drawer, gap=5)
        return holder(self._column)

    def _tabs(self, run: Run, actions: Actions) -> list[Tab]:
        statistics = Statistics(run)
        statistics.said.connect(self.said)
        jumps = JumpsPanel(self._document)
        feed(jumps, self._results).changed.connect(self._results.want_jump_effects)
        players = PlayersPanel()
        what_if = WhatIfPanel(self._document)
        what_if.wanted.connect(self._results.want_what_if)
        running_mean = RunningMeanPanel()
        pins = PinsPanel(actions)
        pins.unpinned.connect(self._results.unpin)
        feed(what_if, self._results, Results.without_run).changed.connect(what_if.set_in_sight)
        for panel in (statistics, players, running_mean, pins):
            feed(panel, self._results)
        return [
            Tab("statistics", tr("Statistics"), statistics),
            Tab("jumps", tr("Jumps"), jumps),
            Tab("players", tr("Players"), players),
            Tab("what_if", tr("What if"), what_if, share=14),
            Tab("game_log", tr("Game log"), GameLog(self._playback)),
            Tab("running_mean", tr("Running mean"), running_mean),
            Tab("pins", tr("Pinned"), pins),
        ]

    def show_results(self, results: Results) -> None:
        self._legend.show_results(results)
        contents = {"running_mean": results.run, "pins": results.pins}
        self.drawer.set_idle({name for name, content in contents.items() if not content})

    def _fold_or_unfold_rules(self) -> None:
        if self._rules.isHidden():
            self.show_rules()
        else:
            self._sentence.button.setFocus()
            self._set_rules_open(False)

    def _set_rules_open(self, wanted: bool) -> None:
        self._rules.setVisible(wanted)
        self._sentence.show_open(wanted)

    def _follow_drawer(self) -> None:
        """There is room for the rules or a tab, not both."""
        if self.drawer.is_open:
            self._set_rules_open(False)
        self._column.setStretchFactor(self.drawer, self.drawer.share)

    def _show_the_game(self) -> None:
        self.wanted.emit()
        self._document.select(None)

    def _follow_playback(self) -> None:
        has_game = bool(self._playback.title)
        if has_game != self._under_board.currentIndex():
            self.view.setFocus()  # for Esc, and so that typing cannot land in the board's name
        self._under_board.setCurrentIndex(has_game)
        self._dice.setVisible(has_game)
