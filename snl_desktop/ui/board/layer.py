"""A cached picture that is painted a slice at a time, so the largest boards stall nothing."""

import time
from collections.abc import Callable, Hashable, Iterator

from PySide6.QtCore import QObject, QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QWidget

from snl_desktop.art.geometry import Geometry
from snl_desktop.art.strokes import SMOOTH, saved

SLICE_SECONDS = 0.004
Painting = Callable[[QPainter], Iterator[None]]


class Layer(QObject):
    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget)
        self._widget = widget
        self._key: Hashable = None
        self._shape: Hashable = None  # of the board in `_image`
        self._image, self._area = QImage(), QRectF()
        self._slices: Iterator[None] | None = None
        self._timer = QTimer(self, interval=0)
        self._timer.timeout.connect(self._go_on)

    @property
    def ready(self) -> bool:
        return self._slices is None

    def draw(self, painter: QPainter, geometry: Geometry, key: Hashable, paint: Painting) -> None:
        """Draw with a painter that is in board units. Until a picture for a new `key` is finished,
        the last one stands in.
        """
        shape = geometry.board.squares, geometry.board.columns
        on_squares = geometry.board.labels, geometry.board.specials, geometry.has_pad
        key = (
            key,
            shape,
            on_squares,
            self._widget.size().toTuple(),
            self._widget.devicePixelRatioF(),
        )
        if key != self._key:
            self._key, self._slices = key, self._render(geometry, shape, paint)
            self._paint_a_slice()
        if self._shape == shape:
            with saved(painter):
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, not self.ready)
                painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
                painter.drawImage(self._area, self._image)

    def _render(self, geometry: Geometry, shape: Hashable, paint: Painting) -> Iterator[None]:
        ratio, room = self._widget.devicePixelRatioF(), QRectF(self._widget.rect())
        image = QImage(self._widget.size() * ratio, QImage.Format.Format_ARGB32_Premultiplied)
        image.setDevicePixelRatio(ratio)
        image.fill(Qt.GlobalColor.transparent)
        to_pixels = geometry.fitted(room)
        with QPainter(image) as painter:
            painter.setRenderHints(SMOOTH)
            painter.setTransform(to_pixels)
            yield from paint(painter)
        covered = QRectF(QPointF(), image.deviceIndependentSize())
        to_board, _ = to_pixels.inverted()
        self._image = image
        self._shape = shape
        self._area = to_board.mapRect(covered)

    def _paint_a_slice(self) -> None:
        deadline = time.perf_counter() + SLICE_SECONDS
        for _ in self._slices or ():
            if time.perf_counter() > deadline:
                self._timer.start()
                return
        self._slices = None
        self._timer.stop()

    def _go_on(self) -> None:
        self._paint_a_slice()
        if self.ready:
            self._widget.update()
