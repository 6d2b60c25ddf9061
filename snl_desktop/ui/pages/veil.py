"""What stands in for a page that is all answers, while those are hidden."""

from PySide6.QtCore import Qt

from snl_desktop.i18n import tr
from snl_desktop.ui.pages.page import Page, Showing
from snl_desktop.ui.state.results import ResultsSource
from snl_desktop.ui.widgets.buttons import button
from snl_desktop.ui.widgets.labels import label
from snl_desktop.ui.widgets.layouts import SPRING, card, hbox, vbox


class VeilPage(Page):
    def __init__(self, results: ResultsSource) -> None:
        super().__init__("veil")
        self._results = results
        heading = label(tr("The answers are hidden"), scale=1.3)
        why = label(tr("This page would give them away."), wrap=True)
        for words in (heading, why):
            words.setAlignment(Qt.AlignmentFlag.AlignCenter)
        reveal = button(
            tr("Reveal the answers"), "veil_reveal", results.hide_or_reveal, primary=True
        )
        self.setLayout(hbox(card(vbox(SPRING, heading, why, hbox(SPRING, reveal, SPRING), SPRING))))

    def showing(self) -> Showing:
        now = self._results.current
        return Showing(now.board, now.run)

    def hint(self) -> str:
        return tr("Whatever was on this page is still there.")
