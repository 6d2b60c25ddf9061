"""The main page: the board, with its figures beside it."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSplitter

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
from snl_desktop.ui.pages.board.transport import RealDieBar, Transport
from snl_desktop.ui.pages.page import Page
from snl_desktop.ui.state.lab import Lab
from snl_desktop.ui.widgets.drawer import Drawer
from snl_desktop.ui.widgets.layouts import hbox, holder, vbox


class BoardPage(Page):
    def __init__(self, lab: Lab) -> None:
        super().__init__(lab, "board")
        self.view, self.splitter = BoardView(lab), QSplitter()
        self.setLayout(hbox(self.splitter))
        self.transport = Transport(lab)
        below = Legend(lab, self.view.overlay), RealDieBar(lab), self.transport
        self.splitter.addWidget(holder(vbox((self.view, 1), *below, gap=2)))
        self.drawer = Drawer(
            {
                "Statistics": Statistics(lab),
                "Rules": RulesPanel(lab.document),
                "Jumps": JumpsPanel(lab),
                "Players": PlayersPanel(lab),
                "Running mean": RunningMeanPanel(lab),
                "Pinned": PinsPanel(lab),
                "Game log": GameLog(lab),
            }
        )
        self.splitter.addWidget(
            holder(vbox(Headline(lab), (LengthPlots(lab), 1), self.drawer, gap=6))
        )
        self.splitter.setChildrenCollapsible(False)
        self.splitter.setHandleWidth(12)
        self.splitter.setSizes([4450, 5550])
        # In a turn of its own, since laying out and redrawing at once would be a stall.
        lab.run.began.connect(lambda: QTimer.singleShot(15, self, self._show_statistics))
        lab.playback.began.connect(self._show_the_game)
        lab.actions.on("board_rules", self._show_rules)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.drawer.make_room(self.height())
        super().resizeEvent(event)

    def _show_statistics(self) -> None:
        self.drawer.offer_tab("Statistics")

    def _show_the_game(self) -> None:
        self.lab.page_wanted.emit("board")
        self.lab.document.select(None)
        self.drawer.offer_tab("Game log")
        if self.lab.playback.real_die:
            self.view.setFocus()

    def _show_rules(self) -> None:
        self.lab.page_wanted.emit("board")
        self.drawer.open_tab("Rules")
        self.drawer.bar.setFocus()
