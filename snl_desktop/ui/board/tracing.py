"""A photo under the board's grid, and the row that fades it or puts it away."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QSlider, QWidget

from snl_desktop.art.geometry import Geometry, grid_lines
from snl_desktop.art.strokes import pen, saved, stroke_with
from snl_desktop.art.theme import Theme
from snl_desktop.i18n import tr
from snl_desktop.ui.state.document import Document
from snl_desktop.ui.widgets.accessibility import named
from snl_desktop.ui.widgets.buttons import button
from snl_desktop.ui.widgets.labels import label
from snl_desktop.ui.widgets.layouts import Stretched, hbox


class Tracing(QWidget):
    changed = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._photo: QImage | None = None
        self._shape = 0, 0  # the squares and columns that it was fitted to
        self._strength = named(QSlider(Qt.Orientation.Horizontal), "photo_strength", tr("Photo"))
        self._strength.setRange(0, 100)
        self._strength.valueChanged.connect(self._refresh)
        done = button(tr("Done with the photo"), "photo_done", self._put_away)
        self.setLayout(hbox(label(tr("Photo"), "muted"), Stretched(self._strength), done))
        document.begun.connect(self._put_away)
        document.changed.connect(self._refresh)
        self.hide()

    @property
    def is_on(self) -> bool:
        board = self._document.board
        return self._photo is not None and self._shape == (board.squares, board.columns)

    def begin(self, photo: QImage) -> None:
        board = self._document.board
        self._photo, self._shape = photo, (board.squares, board.columns)
        self._strength.setValue(85)
        self._refresh()

    def paint(self, painter: QPainter, geometry: Geometry, theme: Theme) -> None:
        if self._photo is not None and self.is_on:
            with saved(painter):
                painter.setOpacity(self._strength.value() / 100)
                painter.drawImage(geometry.grid, self._photo)
                stroke_with(painter, pen(theme.frame, 1.5))
                painter.drawPath(grid_lines(geometry))

    def _put_away(self) -> None:
        self._photo = None
        self._refresh()

    def _refresh(self) -> None:
        if self.isHidden() == self.is_on:
            self.setVisible(self.is_on)
        self.changed.emit()
