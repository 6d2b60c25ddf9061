"""Asks where a board's corners are in a photo, and how many rows and columns it has."""

from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QImage, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QTransform
from PySide6.QtWidgets import QDialog, QWidget

from snl_desktop.art.geometry import Geometry, grid_lines
from snl_desktop.art.photo import onto
from snl_desktop.art.strokes import SMOOTH, centred_text, fill_with, pen, stroke_with
from snl_desktop.art.theme import LIGHT
from snl_desktop.game.board import MAX_COLUMNS, MIN_COLUMNS, Board
from snl_desktop.i18n import tr
from snl_desktop.ui.widgets.accessibility import named
from snl_desktop.ui.widgets.buttons import button
from snl_desktop.ui.widgets.fields import spin_box
from snl_desktop.ui.widgets.labels import label, refusal_notice
from snl_desktop.ui.widgets.layouts import SPRING, Stretched, hbox, padded, vbox
from snl_desktop.ui.widgets.theme import current_theme

HOW_TO_FIT = tr(
    "Drag the four handles to the corners of the squares, until the lines lie on the board's own. "
    "Handle 1 goes by square 1, and handle 2 at the other end of the first row."
)
HANDLE = 11  # pixels
_STEPS = {
    Qt.Key.Key_Left: QPointF(-1, 0),
    Qt.Key.Key_Right: QPointF(1, 0),
    Qt.Key.Key_Up: QPointF(0, -1),
    Qt.Key.Key_Down: QPointF(0, 1),
}


class CornerView(QWidget):
    moved = Signal()

    def __init__(self, photo: QImage) -> None:
        super().__init__()
        named(self, "photo_corners", tr("The board's corners"))
        self.setAccessibleDescription(tr("Keys 1 to 4 choose a handle, and the arrows move it."))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(300, 240)
        self._photo = photo
        across, up = photo.width() / 10, photo.height() / 10
        box = QRectF(photo.rect()).adjusted(across, up, -across, -up)
        self.corners = [box.bottomLeft(), box.bottomRight(), box.topRight(), box.topLeft()]
        self.board = Board()
        self._held = 0

    @property
    def to_pixels(self) -> QTransform:
        room, size = (
            QRectF(self.rect()).adjusted(HANDLE, HANDLE, -HANDLE, -HANDLE),
            self._photo.size(),
        )
        scale = min(room.width() / size.width(), room.height() / size.height())
        shift = room.center() - QRectF(self._photo.rect()).center() * scale
        return QTransform(scale, 0, 0, scale, shift.x(), shift.y())

    def turn(self) -> None:
        self.corners = [*self.corners[1:], self.corners[0]]
        self.moved.emit()

    def mirror(self) -> None:
        self.corners = [self.corners[index] for index in (1, 0, 3, 2)]
        self.moved.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        gaps = [QLineF(self.to_pixels.map(at), event.position()).length() for at in self.corners]
        self._held = gaps.index(min(gaps))
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._move_to(event.position())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text() in ("1", "2", "3", "4"):
            self._held = int(event.text()) - 1
            self.update()
        elif (step := _STEPS.get(Qt.Key(event.key()))) is not None:
            self._move_to(self.to_pixels.map(self.corners[self._held]) + step * 2)
        else:
            super().keyPressEvent(event)

    def _move_to(self, pixel: QPointF) -> None:
        within = QPointF(
            min(max(pixel.x(), 0), self.width()), min(max(pixel.y(), 0), self.height())
        )
        self.corners[self._held] = self.to_pixels.inverted()[0].map(within)
        self.moved.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, corners = current_theme(), [self.to_pixels.map(at) for at in self.corners]
        with QPainter(self) as painter:
            painter.setRenderHints(SMOOTH)
            painter.drawImage(self.to_pixels.mapRect(QRectF(self._photo.rect())), self._photo)
            geometry = Geometry(self.board)
            if (to_grid := onto(corners, geometry.grid)) is not None:
                to_photo, _ = to_grid.inverted()
                for line in (pen("white", 3), pen(LIGHT.accent, 1.2)):
                    stroke_with(painter, line)
                    painter.drawPath(to_photo.map(grid_lines(geometry)))
            for index, at in enumerate(corners):
                fill_with(
                    painter, theme.danger if index == self._held else theme.accent, pen("white", 2)
                )
                painter.drawEllipse(at, HANDLE, HANDLE)
                box = QRectF(at, at).adjusted(-HANDLE, -HANDLE, HANDLE, HANDLE)
                centred_text(painter, box, str(index + 1), theme.on_accent)


class PhotoDialog(QDialog):
    def __init__(self, parent: QWidget, photo: QImage, like: Board) -> None:
        super().__init__(parent)
        named(self, "photo_dialog", tr("Copy a board from a photo"))
        self.setWindowTitle(tr("Copy a board from a photo"))
        self.view = CornerView(photo)
        self._columns = spin_box(
            "photo_columns", tr("Columns"), MIN_COLUMNS, MAX_COLUMNS, like.columns
        )
        self._rows = spin_box("photo_rows", tr("Rows"), 2, MAX_COLUMNS, like.rows)
        self._refusal = refusal_notice("photo_refusal")
        self._use = button(
            tr("Place the snakes and ladders"), "photo_use", self.accept, primary=True
        )
        turn = button(tr("Rotate"), "photo_turn", self.view.turn)
        mirror = button(tr("Mirror"), "photo_mirror", self.view.mirror)
        turn.setToolTip(tr("Move handle 1 on to the next corner"))
        mirror.setToolTip(tr("For a board whose first row runs from right to left"))
        cancel = button(tr("Cancel"), "photo_cancel", self.reject)
        for each in (turn, mirror, cancel, self._use):
            each.setAutoDefault(False)  # Enter takes a number that was typed
        sizes = label(tr("Columns")), self._columns, label(tr("Rows")), self._rows
        row = hbox(*sizes, turn, mirror, SPRING, cancel, self._use)
        hint = label(HOW_TO_FIT, wrap=True)
        self.setLayout(padded(vbox(hint, Stretched(self.view), self._refusal, row)))
        self.resize(QSize(960, parent.height() - 20).boundedTo(parent.size()))
        for signal in (self.view.moved, self._columns.valueChanged, self._rows.valueChanged):
            signal.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        columns = self._columns.value()
        self.view.board = Board(squares=columns * self._rows.value(), columns=columns)
        self.view.update()
        fits = onto(self.view.corners, QRectF(0, 0, 1, 1)) is not None
        self._refusal.setText("" if fits else tr("The handles must go round the board in order."))
        self._use.setEnabled(fits)
