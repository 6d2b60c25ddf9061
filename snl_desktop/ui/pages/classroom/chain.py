"""The Markov chain: four matrices, each following from the last, tied to the board."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, QRectF, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication

from snl_desktop.art.geometry import Geometry
from snl_desktop.art.strokes import SMOOTH, pen, stroke_with
from snl_desktop.art.theme import color
from snl_desktop.engine.exact.chain import MarkovChain
from snl_desktop.i18n import tr
from snl_desktop.studies.matrices import FEW_STATES, OWING, Matrix, Step
from snl_desktop.text.wording import board_caption, counted
from snl_desktop.ui.board.canvas import BoardPicture
from snl_desktop.ui.pages.classroom import parts
from snl_desktop.ui.plots.chain import Entry, LitMatrix, diagram_chart, matrix_chart, strengths
from snl_desktop.ui.plots.plot import Plot, plot_card
from snl_desktop.ui.state.results import Results
from snl_desktop.ui.state.task import Job, Task, once
from snl_desktop.ui.widgets.accessibility import named, sentences
from snl_desktop.ui.widgets.buttons import Actions, button, outlined_button, tab_bar
from snl_desktop.ui.widgets.fields import spin_box
from snl_desktop.ui.widgets.labels import ElidedLabel, label
from snl_desktop.ui.widgets.layouts import SPRING, Stretched, card, hbox, holder, vbox
from snl_desktop.ui.widgets.table_model import decimal_mark
from snl_desktop.ui.widgets.theme import current_theme

STRONGEST_TINT = 150  # of 255, so that the jumps still show
HIGHEST_POWER = 10_000
STEP_TITLES = tr("One turn"), tr("After n turns"), tr("Visits"), tr("Turns left")


class LitBoard(BoardPicture):
    square_pointed = Signal(object)  # a square, or None

    def __init__(self) -> None:
        super().__init__()
        named(self, "chain_board", tr("The board"))
        self.source: int | None = None
        self.target: int | None = None
        self.tints: Mapping[int, float] = {}
        self.setMouseTracking(True)
        self.setMinimumSize(120, 120)

    def light(self, source: int | None, target: int | None, tints: Mapping[int, float]) -> None:
        self.source, self.target, self.tints = source, target, tints
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.board is not None:
            geometry = Geometry(self.board)
            to_board, _ = geometry.fitted(QRectF(self.rect())).inverted()
            at = to_board.map(event.position())
            on_pad = geometry.pad.contains(at)
            self.square_pointed.emit(0 if on_pad else geometry.square_at(complex(at.x(), at.y())))

    def leaveEvent(self, event: QEvent) -> None:
        self.square_pointed.emit(None)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.board is None:
            return
        theme, geometry = current_theme(), Geometry(self.board)
        to_pixels = geometry.fitted(QRectF(self.rect()))
        with QPainter(self) as painter:
            painter.setRenderHints(SMOOTH)
            for square, strength in self.tints.items():
                tint = color(theme.accent, round(STRONGEST_TINT * strength))
                painter.fillRect(to_pixels.mapRect(geometry.box(square)), tint)
            for ringed, ink in ((self.target, theme.text), (self.source, theme.pins[0])):
                if ringed is not None:
                    stroke_with(painter, pen(ink, 3.5))
                    painter.drawRoundedRect(to_pixels.mapRect(geometry.box(ringed)), 4, 4)


def _how_it_follows(step: Step, has_traps: bool) -> str:
    if step is Step.TRANSITIONS:
        return tr(
            "P, the transition matrix: the probability that one turn takes a token from "
            "the row's square to the column's. Each row adds up to 1."
        )
    if step is Step.POWER:
        return tr(
            "Pⁿ is P multiplied by itself, which adds up every route of n turns. Its last "
            "column is the probability of being home by then."
        )
    if step is Step.FUNDAMENTAL:
        return sentences(
            tr("N = I + Q + Q² + … = (I − Q)⁻¹, the fundamental matrix."),
            tr("Q is P without home and the traps.") if has_traps else tr("Q is P without home."),
            tr("Adding up the powers counts the turns begun on each square."),
        )
    return sentences(
        tr("t = N · 1: every turn begins somewhere, so a row of N adds up to the turns left."),
        tr("The first is the mean length of one token's game."),
        tr("Where a token may be trapped, there is no end to them.") if has_traps else "",
    )


class ChainView(parts.View):
    hint = tr("Point at a square or a cell. Scroll, or press + and −, to zoom the matrix.")

    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self._results: Results | None = None
        self._matrix = Task(self, self._matrix_key, lambda key: once(Matrix.of, *key))
        self._matrix.changed.connect(lambda: self._show(self._matrix.result))
        self._writer: Job[str] = Job(self)
        self._writer.changed.connect(self._copied)
        self._shown = self._transitions = LitMatrix(None)
        self._board = LitBoard()
        self._plot = Plot("matrix", matrix_chart)
        self._diagram = Plot("state_diagram", diagram_chart)
        self._diagram_card = plot_card(self._diagram)
        self._steps = tab_bar("chain_steps", tr("Matrix"), *STEP_TITLES)
        self._power = spin_box("chain_power", tr("Turns"), 0, HIGHEST_POWER, 2)
        self._power_part = holder(hbox(label("n ="), self._power, gap=4))
        self._how = named(label(wrap=True), "chain_how", tr("How it follows"))
        self._note = named(ElidedLabel("muted"), "chain_note", tr("About the states"))
        self._copiers = [
            button(
                tr("Copy for a spreadsheet"),
                "chain_copy",
                partial(self._copy, partial(Matrix.for_spreadsheet, decimal_mark=decimal_mark())),
            ),
            button(tr("Copy as LaTeX"), "chain_latex", partial(self._copy, Matrix.as_latex)),
        ]
        top = hbox(self._steps, SPRING, self._power_part)
        body = vbox(
            top, self._how, Stretched(self._plot), self._note, hbox(SPRING, *self._copiers), gap=4
        )
        advice = label(tr("A small board shows fractions and a diagram:"), "muted", wrap=True)
        self._offer = holder(hbox(Stretched(advice), outlined_button(actions["preset_norris"])))
        left = vbox(Stretched(self._board, 4), Stretched(self._diagram_card, 5), self._offer)
        self.setLayout(hbox(Stretched(left, 4), Stretched(card(body, 10, 6), 6)))

        self._steps.currentChanged.connect(self._work_out)
        self._power.valueChanged.connect(self._work_out)
        self._board.square_pointed.connect(self._point_at_square)
        self._plot.pointed.connect(self._point_at_cell)
        self._diagram.pointed.connect(self._light)

    def show_results(self, results: Results) -> None:
        before, self._results = self._results, results
        self._board.show_board(results.board)
        caption = tr("{board}; one token", board=board_caption(results.board))
        self._shown = replace(self._shown, caption=caption)
        chain = results.chain
        if before is not None and before.chain is not chain:
            self._show(None)
        is_small = chain is not None and len(chain.states) <= FEW_STATES
        transitions = Matrix.of(chain, Step.TRANSITIONS) if chain and is_small else None
        self._transitions = LitMatrix(transitions, caption)
        self._diagram.show_data(self._transitions)
        self._diagram_card.setVisible(is_small)
        self._offer.setVisible(not is_small and results.board.squares > FEW_STATES)
        self._work_out()

    def _work_out(self) -> None:
        step = list(Step)[self._steps.currentIndex()]
        chain = self._results.chain if self._results else None
        self._power_part.setVisible(step is Step.POWER)
        has_traps = chain is not None and not chain.transient[:-1].all()
        self._how.setText(_how_it_follows(step, has_traps))
        self._matrix.follow()
        if chain is None:
            self._show(None)

    def _matrix_key(self) -> tuple[MarkovChain, Step, int] | None:
        chain = self._results.chain if self._results else None
        step = list(Step)[self._steps.currentIndex()]
        return None if chain is None else (chain, step, self._power.value())

    def _show(self, matrix: Matrix | None) -> None:
        before = self._shown.matrix
        if before is None or matrix is None or before.values.shape != matrix.values.shape:
            self._plot.zoomed = None
        why_missing = self._results.why_missing if self._results else ""
        hint = tr("A token is in a trap from the start.") if matrix else why_missing
        self._shown = LitMatrix(matrix, self._shown.caption, hint)
        self._plot.show_data(self._shown)
        self._note.setText(self._about_states(matrix) if matrix else "")
        for copier in self._copiers:
            copier.setEnabled(matrix is not None and bool(matrix.rows))

    @staticmethod
    def _about_states(matrix: Matrix) -> str:
        states = counted(len(matrix.chain.states), "state")
        owing = (
            tr("{star} marks a turn to be missed.", star=OWING)
            if any(matrix.chain.owes_turn)
            else ""
        )
        return sentences(
            tr("One token alone. {states}: the start, and where a turn can end.", states=states),
            owing,
        )

    def _copy(self, as_text: Callable[[Matrix], str]) -> None:
        if (matrix := self._shown.matrix) is not None:
            self.said.emit(tr("Copying…"))  # a million entries take a second or two
            self._writer.start(once(as_text, matrix))

    def _copied(self) -> None:
        QApplication.clipboard().setText(self._writer.result or "")
        self.said.emit(tr("Copied the matrix."))

    def _point_at_square(self, square: int | None) -> None:
        matrix = self._shown.matrix
        states = matrix.chain.states if matrix else ()
        self._light(states.index(square) if square is not None and square in states else None)
        if matrix is not None and square is not None and square not in states:
            self._note.setText(
                tr("No turn ends on square {square}, so it has no row.", square=square)
            )
        elif matrix is not None:
            self._note.setText(self._about_states(matrix))

    def _point_at_cell(self, cell: Entry | None) -> None:
        matrix = self._shown.matrix
        if matrix is None or cell is None:
            self._light(None)
        else:
            row, column = cell
            self._light(matrix.rows[row], column if matrix.columns else None)

    def _light(self, state: int | None, column: int | None = None) -> None:
        """Light all three pictures. `state` is a place among the chain's states."""
        matrix = self._shown.matrix
        self._diagram.show_data(replace(self._transitions, row=state))
        if matrix is None or state is None:
            self._plot.show_data(self._shown)
            self._board.light(None, None, {})
            return
        squares = matrix.chain.states
        row = matrix.rows.index(state) if state in matrix.rows else None
        tints: dict[int, float] = {}
        if row is not None and matrix.columns:
            for place, strength in zip(matrix.columns, strengths(matrix.values[row]), strict=True):
                if strength > tints.get(squares[place], 0):
                    tints[squares[place]] = float(strength)
        self._plot.show_data(replace(self._shown, row=row, column=column))
        target = None if column is None else squares[matrix.columns[column]]
        self._board.light(squares[state], target, tints)
