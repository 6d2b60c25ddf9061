"""What the views have in common: their controls, and bins, curves and marks for their piles."""

import math
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QPushButton, QWidget

from snl_desktop.art.chart import as_steps, round_step
from snl_desktop.engine.distribution import Distribution
from snl_desktop.game.board import Board
from snl_desktop.game.checks import Array
from snl_desktop.i18n import tr
from snl_desktop.text.numbers import number, short
from snl_desktop.text.statistics import answer_title
from snl_desktop.text.wording import board_caption, counted, run_caption
from snl_desktop.ui.plots.lengths import FEW_BARS
from snl_desktop.ui.plots.pile import Mark, Shape
from snl_desktop.ui.state.results import Results
from snl_desktop.ui.state.run import Collected
from snl_desktop.ui.widgets.buttons import button
from snl_desktop.ui.widgets.events import keep_digits_wide
from snl_desktop.ui.widgets.layouts import Part, Scrolling, card, vbox

STEPS = (1, 10, 100, 1000)
SIDE_COLUMN = 37  # digits wide
GETTING_READY = tr("Playing…")
FEW_BINS, DOT_BINS, BAR_BINS, MOST_BINS = 22, 36, 90, 1000
ENOUGH_GAMES = 10  # to show how far the axis should reach
FURTHEST = 1e15  # turns; beyond it a float cannot hold a bin's edge
MEAN_BINS = 55
ROOMY = 3  # times the rolls that it takes to cross an empty board
CURVE_POINTS = 400
BELL_REACH = 4  # standard errors


class View(QWidget):
    said = Signal(str)
    hint = ""  # for the status bar


def add_buttons(name: str, noun: str, add: Callable[[int], None]) -> list[QPushButton]:
    """Their keys also work while a plot fills the window."""
    buttons = []
    for key, count in enumerate(STEPS, 1):
        made = button(f"+{number(count)}", f"{name}_{count}", partial(add, count))
        things = counted(count, noun)
        made.setAccessibleName(tr("Add {things}", things=things))
        made.setToolTip(tr("Add {things} (key {key})", things=things, key=key))
        QShortcut(QKeySequence(str(key)), made).activated.connect(made.click)
        made.setMinimumWidth(1)  # four share a row
        buttons.append(made)
    return buttons


def side_column(parts: Sequence[Part], digits: int = SIDE_COLUMN) -> QWidget:
    """It scrolls, so that large text on a small screen pushes nothing off."""
    column = Scrolling(card(vbox(*parts, gap=6), 12, 10))
    keep_digits_wide(column, digits)
    return column


def caption(board: Board, collected: Collected | None = None) -> str:
    words = board_caption(board)
    if collected is None or not collected.games:
        return words
    return f"{words}; {run_caption(collected.games, collected.seed)}"


def reach_of(answer: Distribution | None, board: Board, *lengths: float, games: int = 0) -> float:
    """Leave room for these lengths. Once there are any, the answer has no say, so that revealing
    it moves no dot.
    """
    usual: float = ROOMY * board.squares / board.rules.odds.mean
    if games >= ENOUGH_GAMES and any(lengths):
        usual = 1.15 * max(lengths)
    elif not any(lengths) and answer is not None and answer.shortest is not None:
        usual = answer.percentile(99 * answer.finish_probability) or usual
    reach = min(max(usual, *lengths), FURTHEST)
    step = round_step(max(reach, 10) / 10)
    return step * math.ceil(1.02 * reach / step)


def length_edges(
    reach: float, games: int, width: int | None = None, *, zero: bool = False
) -> Array:
    """Cut bins halfway between lengths, with one for `zero` if wanted, and none too fine."""
    bins = FEW_BINS if 0 < games <= 60 else DOT_BINS if games <= 200 else BAR_BINS
    usual = round_step(max(reach / bins, 1))
    chosen = usual if width is None else max(width, round_step(reach / MOST_BINS))
    edges: Array = 0.5 + chosen * np.arange(-zero, math.ceil(reach / chosen) + 1)
    return edges


def length_shape(results: Results, edges: Array, *, to_scale: bool = True) -> Shape | None:
    if results.answer is None:
        return None
    shares = results.answer.between(np.maximum(edges - 0.5, 0))
    name = answer_title(results.board.rules) if to_scale else tr("Shape of all games")
    if len(shares) < FEW_BARS:
        return Shape(name, *as_steps(edges, shares), to_scale)
    return Shape(name, (edges[:-1] + edges[1:]) / 2, shares, to_scale)


def true_mean(results: Results) -> Mark | None:
    mean = results.answer.mean if results.answer else None
    if mean is None:
        return None
    if results.board.rules.tokens_interact:
        return Mark(tr("Estimated mean {mean}", mean=short(mean)), mean)
    return Mark(tr("Exact mean {mean}", mean=short(mean)), mean)


def own_mean(message: str, values: Array) -> Mark | None:
    """Mark the mean, unless there are no values or one is not known."""
    mean = float(values.mean()) if len(values) else math.nan
    return None if math.isnan(mean) else Mark(tr(message, mean=short(mean)), mean)


def mean_edges(means: Array, size: int, answer: Distribution | None) -> Array:
    """Means are multiples of 1 / size, so every bin is made to hold as many of those."""
    ends = means.tolist()
    if answer is not None and answer.mean is not None and answer.std is not None:
        reach = BELL_REACH * answer.std / math.sqrt(size)
        ends += [max(answer.mean - reach, 0), answer.mean + reach]
    low, high = min(ends, default=0), max(ends, default=100)
    spare = max(0.1 * (high - low), 0 if len(ends) > 1 else 0.2 * high / math.sqrt(size), 2 / size)
    low, high = max(low - spare, 0) * size, (high + spare) * size
    width = round_step(max((high - low) / (DOT_BINS if len(means) <= 200 else MEAN_BINS), 1))
    steps = np.arange(math.floor(low / width), math.ceil(high / width) + 1, dtype=float)
    edges: Array = (width * steps + 0.5) / size
    return edges


def bell(answer: Distribution | None, size: int, edges: Array) -> Shape | None:
    if answer is None or answer.mean is None or not answer.std:
        return None
    error = answer.std / math.sqrt(size)
    across = np.linspace(edges[0], edges[-1], CURVE_POINTS)
    density = np.exp(-(((across - answer.mean) / error) ** 2) / 2) / (error * math.sqrt(math.tau))
    name = tr("Normal, standard error {error}", error=number(error, 2))
    return Shape(name, across, density * (edges[1] - edges[0]))
