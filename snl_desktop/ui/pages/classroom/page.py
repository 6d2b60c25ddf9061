"""Three views of the board in hand, for a lesson."""

from PySide6.QtWidgets import QStackedWidget

from snl_desktop.i18n import tr
from snl_desktop.text.wording import rules_summary
from snl_desktop.ui.pages.classroom.chain import ChainView
from snl_desktop.ui.pages.classroom.class_table import ClassTable
from snl_desktop.ui.pages.classroom.collect import CollectView
from snl_desktop.ui.pages.classroom.sampling import SamplingView
from snl_desktop.ui.pages.page import Page, Showing
from snl_desktop.ui.state.document import Document
from snl_desktop.ui.state.playback import Playback
from snl_desktop.ui.state.results import Results, ResultsSource
from snl_desktop.ui.widgets.buttons import Actions, button, tab_bar
from snl_desktop.ui.widgets.events import feed
from snl_desktop.ui.widgets.labels import RIGHT, FittedLabel
from snl_desktop.ui.widgets.layouts import Stretched, hbox, vbox

VIEWS = tr("Collect games"), tr("Sample means"), tr("Markov chain")
HIDE, REVEAL = tr("Hide the answers"), tr("Reveal the answers")


class ClassroomPage(Page):
    stays_for_new_boards = True

    def __init__(
        self, document: Document, results: ResultsSource, playback: Playback, actions: Actions
    ) -> None:
        super().__init__("classroom")
        self._results = results
        self.collect, self.sampling = CollectView(document), SamplingView(document)
        chain = ChainView(actions)
        self._views = self.collect, self.sampling, chain
        self._stack = QStackedWidget()
        self._tabs = tab_bar("classroom_views", tr("Views"), *VIEWS)
        self._about = FittedLabel("muted")
        self._about.setAlignment(RIGHT)
        self._hiding = actions["view_hide_exact"]
        self._hiding.toggled.connect(self._name_button)
        self._reveal = button(HIDE, "reveal", self._hiding.trigger, primary=True)
        self._name_button()
        self._reveal.setToolTip(tr("Lets the class predict first. It holds for every page."))
        worksheets = button(tr("Worksheets"), "worksheets", actions["file_worksheets"].trigger)
        top = hbox(self._tabs, Stretched(self._about), worksheets, self._reveal)
        self.setLayout(vbox(top, Stretched(self._stack), gap=4))

        for view in self._views:
            self._stack.addWidget(view)
            view.said.connect(self.said)
        feed(self, results)
        feed(chain, results, Results.without_run).changed.connect(results.want_chain)
        for games in (self.collect, self.sampling):
            feed(games, results, Results.without_run)
            games.game_chosen.connect(playback.watch_seeded)
        self._tabs.currentChanged.connect(self._show_view)

    def showing(self) -> Showing:
        view = self.sampling if self._stack.currentWidget() is self.sampling else self.collect
        return Showing(self._results.current.board, view.collection.current.as_run())

    def hint(self) -> str:
        return self._views[self._stack.currentIndex()].hint

    def show_class_table(self) -> ClassTable:
        self._tabs.setCurrentIndex(0)
        return self.collect.class_table

    def _show_view(self, index: int) -> None:
        self._tabs.setFocus()  # or it would pass to a field, which would take the keys 1 to 4
        self._stack.setCurrentIndex(index)
        self.hint_changed.emit()

    def _name_button(self) -> None:
        self._reveal.setText(REVEAL if self._hiding.isChecked() else HIDE)

    def show_results(self, results: Results) -> None:
        board = results.board
        self._about.setText(f"{board.name or tr('Your board')}: {rules_summary(board.rules)}")
