"""Lets one of a page's plots fill the window."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QLayout, QWidget

from snl_desktop.i18n import tr
from snl_desktop.ui.plots.plot import Plot
from snl_desktop.ui.widgets.accessibility import named
from snl_desktop.ui.widgets.buttons import button
from snl_desktop.ui.widgets.labels import ElidedLabel
from snl_desktop.ui.widgets.layouts import Stretched, card, hbox, vbox


class EnlargedPlot(QWidget):
    """It borrows the plot itself, and only covers the page, so that data, clicks and keys go on."""

    def __init__(self, page: QWidget) -> None:
        super().__init__(page)
        named(self, "spotlight", tr("A plot that fills the window"))
        self.plot: Plot[Any] | None = None
        self._page = page
        self._waiting: list[Plot[Any]] = []
        self._was_alone = False
        self._stand_in = QWidget()  # keeps the plot's place on the page, or this one's
        self._title = ElidedLabel(scale=1.3)
        self._next = button(tr("Next plot"), "spotlight_next", self.show_next)
        back = button(tr("Back"), "spotlight_back", self.put_back)
        back.setToolTip(tr("Esc"))
        self._buttons = self._next, back
        self._column = vbox(hbox(Stretched(self._title), *self._buttons), Stretched(self._stand_in))
        self.setLayout(hbox(card(self._column, 14, 8)))
        self.setAutoFillBackground(True)
        QShortcut(QKeySequence(Qt.Key.Key_Escape), self).activated.connect(self.put_back)
        page.installEventFilter(self)
        self.hide()

    def show_plots(self, plots: Sequence[Plot[Any]]) -> None:
        """The first now, and the others in turn."""
        self._waiting = list(plots)
        self.show_next()

    def show_next(self) -> None:
        """Show the next plot or, after the last, the page."""
        self.put_back()
        while self._waiting and self.plot is None:
            if (plot := self._waiting.pop(0)).isVisible():
                self._borrow(plot)

    def put_back(self) -> None:
        plot, self.plot = self.plot, None
        if plot is None:
            return
        plot.drawn.disconnect(self._show_title)
        plot.alone = self._was_alone
        self._swap(plot, self._stand_in)
        plot.redraw()
        self.hide()
        plot.setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.setGeometry(self._page.rect())
        return False

    def focusNextPrevChild(self, forwards: bool) -> bool:
        """Move the focus, but never to what is covered."""
        ring = [each for each in (self.plot, *self._buttons) if each and each.isVisible()]
        at = next((index for index, each in enumerate(ring) if each.hasFocus()), 0)
        if ring:
            ring[(at + (1 if forwards else -1)) % len(ring)].setFocus(Qt.FocusReason.TabFocusReason)
        return bool(ring)

    def _borrow(self, plot: Plot[Any]) -> None:
        self.plot, self._was_alone = plot, plot.alone
        self._next.setVisible(bool(self._waiting))
        self.setGeometry(self._page.rect())
        self.show()
        self.raise_()
        self._swap(self._stand_in, plot)
        plot.alone = True
        plot.drawn.connect(self._show_title)
        plot.redraw()
        plot.setFocus()

    def _swap(self, here: QWidget, on_the_page: QWidget) -> None:
        hidden = here.isHidden()
        self._column.removeWidget(here)
        _layout_around(on_the_page).replaceWidget(on_the_page, here)
        self._column.addWidget(on_the_page, 1)
        here.setHidden(hidden)
        on_the_page.show()

    def _show_title(self) -> None:
        self._title.setText(self.plot.chart.title if self.plot else "")


def _layout_around(widget: QWidget) -> QLayout:
    parent = widget.parentWidget()
    layout = parent.layout() if parent else None
    assert layout is not None
    return layout
