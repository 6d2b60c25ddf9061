"""Paints a board: as a picture, or with its overlay and the tokens of a game."""

import time
from collections.abc import Callable, Hashable, Iterator
from functools import partial

from PySide6.QtCore import QObject, QPointF, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QTransform
from PySide6.QtWidgets import QWidget

from snl_desktop.art.board import board_steps, ground_steps, jump_layer_steps, number_steps
from snl_desktop.art.geometry import Geometry
from snl_desktop.art.heat import paint_heat
from snl_desktop.art.labels import has_words, word_steps
from snl_desktop.art.strokes import SMOOTH, centred_text, saved
from snl_desktop.art.theme import Theme, board_theme
from snl_desktop.game.board import Board
from snl_desktop.game.play import Move
from snl_desktop.i18n import tr
from snl_desktop.text.wording import special_name
from snl_desktop.ui.board import marks
from snl_desktop.ui.board.marks import Place, paint_tokens, token_places
from snl_desktop.ui.state.animation import AnimatedGame
from snl_desktop.ui.state.results import Results
from snl_desktop.ui.widgets.accessibility import announce, sentences
from snl_desktop.ui.widgets.theme import current_theme, theme_manager

SLICE_SECONDS = 0.006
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
        on_squares = (
            geometry.board.labels,
            geometry.board.specials,
            geometry.has_pad,
            geometry.frame,
        )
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


class BoardCanvas(QWidget):
    def __init__(self, game: AnimatedGame) -> None:
        super().__init__()
        self.results = Results(game.board)
        self.game = game
        self._ground = Layer(self)
        self._jumps = Layer(self)
        self._words = Layer(self)
        self._shows_values = False
        self._announced: Move | None = None
        self.setMinimumSize(240, 240)
        for signal in (game.changed, game.moved, theme_manager().changed):
            signal.connect(self.update)
        game.changed.connect(self._announce_move)

    @property
    def shape(self) -> Geometry:
        return Geometry(self.results.board)

    @property
    def to_pixels(self) -> QTransform:
        return self.shape.fitted(QRectF(self.rect()))

    @property
    def ready(self) -> bool:
        """Whether all is painted, which on a large board takes several frames."""
        return self._ground.ready and self._jumps.ready and self._words.ready

    def in_board_units(self, pixel: QPointF) -> complex:
        to_board, _ = self.to_pixels.inverted()
        mapped = to_board.map(pixel)
        return complex(mapped.x(), mapped.y())

    def show_results(self, results: Results) -> None:
        self.results = results
        self.update()

    def show_values(self, wanted: bool) -> None:
        """Whether a heat map's values are written on the squares."""
        self._shows_values = wanted
        self.update()

    def describe(self, square: int) -> str:
        """What is on a square, and what the overlay or a mark there means, or ""."""
        exact = self.results.answer
        too_long = exact is not None and exact.finish_probability == 1 and exact.mean is None
        words = self.results.overlay.describe(square, too_long=too_long)
        if not words and square in self.results.no_way_home:
            words = tr("no way home")
        board = self.results.board
        label = f"“{board.labels[square]}”" if square in board.labels else ""
        special = special_name(board.specials[square]) if square in board.specials else ""
        about = ", ".join(filter(None, (label, special, words)))
        return tr("Square {square}, {about}", square=square, about=about) if about else ""

    def what_follows(self) -> str:
        """Return what to add for a screen reader, after the story of a move."""
        return ""

    def token_places(self) -> dict[int, Place]:
        return token_places(self.shape, self.game)

    def lifted_jump(self) -> int | None:
        """The start of a jump to leave out, because it is being moved."""
        return None

    def paint_under_jumps(self, painter: QPainter, theme: Theme) -> None:
        """Paint in board units."""

    def paint_over_jumps(self, painter: QPainter, theme: Theme) -> None:
        """Paint in board units."""

    def paint_notes(self, painter: QPainter, theme: Theme) -> None:
        """Paint in pixels, over all else."""

    def sizeHint(self) -> QSize:
        return QSize(540, 570)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = current_theme()
        with QPainter(self) as painter:
            painter.setRenderHints(SMOOTH)
            with saved(painter):
                painter.setTransform(self.to_pixels)
                self._paint_board(painter, board_theme(self.results.board, theme))
            self.paint_notes(painter, theme)

    def _announce_move(self) -> None:
        before, move = self._announced, self.game.last
        self._announced = move
        if move is not None and move is not before:
            announce(self, sentences(self.game.story(move), self.what_follows()))

    def _paint_board(self, painter: QPainter, theme: Theme) -> None:
        shape, overlay, lifted = self.shape, self.results.overlay, self.lifted_jump()
        self._ground.draw(painter, shape, theme, partial(ground_steps, geometry=shape, theme=theme))
        if overlay.heat_map is not None:
            paint_heat(painter, shape.board, overlay.heat_map.shades(), theme)
        marks.paint_no_way_home(painter, shape, self.results.no_way_home, theme)
        self.paint_under_jumps(painter, theme)
        jumps = partial(
            jump_layer_steps, geometry=shape, theme=theme, lifted=lifted, faded=overlay.tints
        )
        self._jumps.draw(painter, shape, (shape.board.jumps, theme, lifted, overlay.tints), jumps)
        self._paint_words(painter, theme)
        marks.paint_shortest_game(painter, shape, overlay.shortest_game or (), theme)
        self.paint_over_jumps(painter, theme)
        paint_tokens(painter, self.token_places(), self.game, theme)

    def _paint_words(self, painter: QPainter, theme: Theme) -> None:
        shape, overlay = self.shape, self.results.overlay
        heat_map = overlay.heat_map if self._shows_values else None
        values = heat_map.square_texts if heat_map else None

        def steps(painter: QPainter) -> Iterator[None]:
            yield from number_steps(painter, shape, theme, outline_all=True)
            yield from word_steps(painter, shape, theme, values, overlay.tints)

        # Only words are painted otherwise where a jump passes, so bare numbers outlast an edit.
        jumps = shape.board.jumps if has_words(shape.board) else None
        self._words.draw(painter, shape, (jumps, theme, heat_map, overlay.tints), steps)


class BoardPicture(QWidget):
    def __init__(self, hint: str = "") -> None:
        super().__init__()
        self.board: Board | None = None
        self._hint = hint
        self._layer = Layer(self)

    def show_board(self, board: Board | None) -> None:
        self.board = board
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = current_theme()
        with QPainter(self) as painter:
            if self.board is None:
                centred_text(painter, QRectF(self.rect()), self._hint, theme.muted)
                return
            geometry = Geometry(self.board)
            theme = board_theme(self.board, theme)
            paint = partial(board_steps, geometry=geometry, theme=theme)
            painter.setTransform(geometry.fitted(QRectF(self.rect())))
            self._layer.draw(painter, geometry, (self.board.jumps, theme), paint)
