"""The main page: the board, with its figures beside it."""

from functools import partial
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSplitter, QWidget

from snl_desktop.ui.board.view import BoardView
from snl_desktop.ui.pages.board.game_log import GameLog
from snl_desktop.ui.pages.board.headline import Headline
from snl_desktop.ui.pages.board.jumps import JumpsPanel
from snl_desktop.ui.pages.board.legend import Legend
from snl_desktop.ui.pages.board.length_plots import LengthPlots
from snl_desktop.ui.pages.board.pins import PinsPanel
from snl_desktop.ui.pages.board.players import PlayersPanel
from snl_desktop.ui.pages.board.rules import RulesPanel
from snl_desktop.ui.pages.board.running_mean import RunningMeanPanel
from snl_desktop.ui.pages.board.statistics import Statistics
from snl_desktop.ui.pages.board.transport import Transport
from snl_desktop.ui.pages.page import Page, Showing
from snl_desktop.ui.state.document import Document
from snl_desktop.ui.state.figures import FigureSource
from snl_desktop.ui.state.options import ViewOptions
from snl_desktop.ui.state.playback import Playback
from snl_desktop.ui.state.run import Run
from snl_desktop.ui.state.settings import Settings, layout_from_text, layout_to_text
from snl_desktop.ui.widgets.actions import Actions
from snl_desktop.ui.widgets.drawer import Drawer, Tab
from snl_desktop.ui.widgets.layouts import Stretched, hbox, holder, vbox


class BoardPage(Page):
    """Makes the panels, and connects each to the state that it draws or changes."""

    def __init__(
        self,
        document: Document,
        figures: FigureSource,
        run: Run,
        playback: Playback,
        options: ViewOptions,
        actions: Actions,
    ) -> None:
        super().__init__("board")
        self._document = document
        self._figures = figures
        self._playback = playback
        self.view = BoardView(document, playback, actions)
        self.drawer = Drawer(self._tabs(actions))
        self._transport = Transport(playback, actions)
        self._splitter = QSplitter(childrenCollapsible=False, handleWidth=12)
        self._splitter.addWidget(self._board_side())
        self._splitter.addWidget(self._figures_side(options, actions))
        self._splitter.setSizes([4450, 5550])
        self.setLayout(hbox(self._splitter))
        self.view.hint_changed.connect(self.hint_changed)
        playback.began.connect(self._show_the_game)
        run.began.connect(self._offer_statistics)

    def showing(self) -> Showing:
        now = self._figures.current
        return Showing(now.board, now.run)

    def hint(self) -> str:
        return self.view.hint()

    def show_rules(self) -> None:
        self.drawer.open_tab("rules")
        self.drawer.bar.setFocus()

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

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.drawer.make_room(self.height())
        super().resizeEvent(event)

    def _board_side(self) -> QWidget:
        legend = Legend()
        legend.turn_chosen.connect(self._figures.set_overlay_turn)
        legend.game_wanted.connect(self._playback.watch_shortest_possible)
        for view in (self.view, legend):
            self._figures.feed(view.show_figures)
        return holder(vbox(Stretched(self.view), legend, self._transport, gap=2))

    def _figures_side(self, options: ViewOptions, actions: Actions) -> QWidget:
        headline = Headline()
        plots = LengthPlots(options, actions)
        plots.game_chosen.connect(self._playback.watch_game_of)
        plots.said.connect(self.said)
        for view in (headline, plots):
            self._figures.feed(view.show_figures)
        return holder(vbox(headline, Stretched(plots), self.drawer, gap=6))

    def _tabs(self, actions: Actions) -> list[Tab]:
        statistics = Statistics(actions)
        statistics.said.connect(self.said)
        jumps = JumpsPanel(self._document)
        jumps.effects_wanted.connect(self._figures.want_jump_effects)
        players = PlayersPanel()
        running_mean = RunningMeanPanel()
        pins = PinsPanel(actions)
        pins.unpinned.connect(self._figures.unpin)
        for panel in (statistics, jumps, players, running_mean, pins):
            self._figures.feed(panel.show_figures)
        return [
            Tab("statistics", "Statistics", statistics),
            Tab("rules", "Rules", RulesPanel(self._document)),
            Tab("jumps", "Jumps", jumps),
            Tab("players", "Players", players),
            Tab("running_mean", "Running mean", running_mean),
            Tab("pins", "Pinned", pins),
            Tab("game_log", "Game log", GameLog(self._playback)),
        ]

    def _offer_statistics(self) -> None:
        """In a turn of its own, since laying out and redrawing at once would be a stall."""
        QTimer.singleShot(15, self, partial(self.drawer.offer_tab, "statistics"))

    def _show_the_game(self) -> None:
        self.wanted.emit()
        self._document.select(None)
        self.drawer.offer_tab("game_log")
