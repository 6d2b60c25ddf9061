"""One page about a board: the board, its rules, its main figures and two charts."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from snl_desktop.art.board import paint_board
from snl_desktop.art.chart import Axis, Bars, Chart, Curve, as_percent
from snl_desktop.art.chart_painting import paint_chart
from snl_desktop.art.geometry import CELL, Geometry
from snl_desktop.art.printing.job import MARGIN, Pages, PrintJob
from snl_desktop.art.printing.sheet import (
    LEGEND_HEIGHT,
    HeatLegend,
    Instructions,
    paint_title,
    title_height,
)
from snl_desktop.art.strokes import font, inset, pen, saved, stroke_with
from snl_desktop.art.text import paint_fitted
from snl_desktop.art.theme import Theme
from snl_desktop.engine.distribution import minutes
from snl_desktop.engine.simulation.tally import Tally
from snl_desktop.i18n import N_, tr
from snl_desktop.studies.analysis import Analysis, analyze
from snl_desktop.text.numbers import MISSING, duration, plain, short
from snl_desktop.text.statistics import mean_figure, no_mean_reason, share_figure
from snl_desktop.text.wording import (
    Unit,
    by_unit,
    counted,
    how_to_play,
    length_text,
    rules_summary,
    size_and_jumps,
)

WIDTH, GAP = 2100.0, 45.0  # any paper is zoomed to this width
TILE_HEIGHT, CHART_HEIGHT, NOTES_HEIGHT = 235.0, 620.0, 200.0
MOST_BARS = 60
CHART_ZOOM = 2.1  # units to one of the pixels that charts are laid out in


class _Boxes(NamedTuple):
    """The parts of a report, from the top of the page down."""

    title: QRectF
    summary: QRectF
    board: QRectF
    legend: QRectF
    rules: QRectF  # beside the board and its legend
    tiles: QRectF
    charts: QRectF
    notes: QRectF


def _lay_out(job: PrintJob, room: QRectF) -> _Boxes:
    """The board and the rules get what the rest leaves."""
    left, width = room.left(), room.width()
    title = QRectF(left, room.top(), width, title_height(job.title, width))
    summary = QRectF(left, title.bottom(), width, 90)
    notes = QRectF(left, room.bottom() - NOTES_HEIGHT, width, NOTES_HEIGHT)
    charts = QRectF(left, notes.top() - 20 - CHART_HEIGHT, width, CHART_HEIGHT)
    tiles = QRectF(left, charts.top() - GAP - TILE_HEIGHT, width, TILE_HEIGHT)
    middle = QRectF(summary.bottomLeft(), tiles.topRight()).adjusted(0, 20, 0, -GAP)
    board = middle.adjusted(0, 0, -0.38 * width, -LEGEND_HEIGHT - 20 if job.heat_map else 0)
    legend = QRectF(left, board.bottom() + 20, board.width(), LEGEND_HEIGHT)
    rules = QRectF(board.topRight() + QPointF(GAP, 0), middle.bottomRight())
    return _Boxes(title, summary, board, legend, rules, tiles, charts, notes)


def report(job: PrintJob) -> Pages:
    found, theme = analyze(job.board, at_least=()), job.theme
    size, _ = job.sheet_sizes
    zoom = size.width() / WIDTH
    room = inset(QRectF(QPointF(), size / zoom), MARGIN / zoom + 2)
    boxes = _lay_out(job, room)
    rules, plots = Instructions(job.instructions or how_to_play(job.board)), _charts(found, theme)
    about = f"{size_and_jumps(job.board)}  ·  {rules_summary(job.board.rules)}"
    spare = (boxes.rules.height() - rules.height(boxes.rules.width(), boxes.rules.height())) / 2
    figures, notes = _figures(found), "\n".join(_notes(found))

    def draw(painter: QPainter) -> None:
        with saved(painter):
            painter.scale(zoom, zoom)
            if job.title:
                paint_title(painter, boxes.title, job.title, theme)
            paint_fitted(painter, boxes.summary, about, 34, theme.muted)
            paint_board(painter, job.board, boxes.board, theme, job.heat_map)
            if job.heat_map:
                HeatLegend(job.heat_map).paint(painter, boxes.legend, theme)
            rules.paint(painter, boxes.rules.adjusted(0, spare, 0, -spare), theme)
            for box, (figure, meaning) in zip(_abreast(boxes.tiles, 4), figures, strict=True):
                _paint_tile(painter, box, figure, meaning, theme)
            for box, chart in zip(_abreast(boxes.charts, 2), plots, strict=False):
                _paint_chart(painter, box, chart, theme)
            paint_fitted(painter, boxes.notes, notes, 31, theme.number, centred=False)

    square = zoom * CELL * Geometry(job.board, tight=True).fitted(boxes.board).m11()
    return Pages(size, (draw,), square)


def _abreast(box: QRectF, count: int) -> list[QRectF]:
    pitch = (box.width() + GAP) / count
    first = QRectF(box.left(), box.top(), pitch - GAP, box.height())
    return [first.translated(index * pitch, 0) for index in range(count)]


def _paint_tile(painter: QPainter, box: QRectF, figure: str, meaning: str, theme: Theme) -> None:
    stroke_with(painter, pen(theme.line, 3))
    painter.drawRoundedRect(box, 24, 24)
    top = QRectF(box.left() + 20, box.top() + 22, box.width() - 40, 95)
    paint_fitted(painter, top, figure, 66, theme.frame, bold=True)
    paint_fitted(painter, top.translated(0, 98), meaning, 32, theme.number)


def _paint_chart(painter: QPainter, box: QRectF, chart: Chart, theme: Theme) -> None:
    heading = QRectF(box.left(), box.top(), box.width(), 60)
    paint_fitted(painter, heading, chart.title, 38, theme.number, bold=True, centred=False)
    with saved(painter):
        painter.translate(heading.bottomLeft())
        painter.scale(CHART_ZOOM, CHART_ZOOM)
        painter.setFont(font(13))
        room = QRectF(0, 8, box.width() / CHART_ZOOM, (box.height() - 80) / CHART_ZOOM)
        paint_chart(painter, chart, room, theme)


def _figures(found: Analysis) -> list[tuple[str, str]]:
    """Return the four figures, each with what it means."""
    lengths, rules = found.lengths, found.board.rules
    slow = minutes(found.board, lengths.total_turns.percentile(90))
    average = by_unit(rules, tr("turns on average"), tr("rounds on average"))
    if found.mean is None:
        average = tr("no mean: {reason}", reason=no_mean_reason(lengths))
    median = by_unit(rules, tr("turns is the median"), tr("rounds is the median"))
    figures = [
        (found.mean, short, average),
        (found.minutes, duration, tr("at the table, on average")),
        (found.median, short, median),
        (slow, duration, tr("one game in ten takes longer")),
    ]
    mark = "" if found.exact else "≈ "
    return [(mark + write(value) if value else MISSING, words) for value, write, words in figures]


def _notes(found: Analysis) -> list[str]:
    lengths, board = found.lengths, found.board
    source = [tr("The figures are exact.")]
    if isinstance(lengths, Tally):
        message = N_(
            "Tokens capture each other, so the figures are estimates from {games}. Mean: {mean}."
        )
        source = [tr(message, games=counted(lengths.games, "game"), mean=mean_figure(lengths, 2))]
    elif found.shortest is not None:
        shortest = length_text(board.rules, found.shortest)
        source.append(tr("The shortest possible game takes {length}.", length=shortest))
    pace = tr("Times assume {seconds} seconds a turn.", seconds=plain(board.seconds_per_turn))
    notes = [*found.warnings, " ".join([*source, pace])]
    if board.rules.players > 1:
        shares = ", ".join(share_figure(share, lengths, 1).text for share in found.win_share)
        notes.append(
            tr("Chances of winning, from the first player to the last: {shares}.", shares=shares)
        )
    return notes


def _charts(found: Analysis, theme: Theme) -> list[Chart]:
    """Chart the games up to where nearly all that end have ended. If none end, return none."""
    lengths, board = found.lengths, found.board
    nearly_all = 99.5 * lengths.finish_probability
    longest, most_turns = lengths.percentile(nearly_all), lengths.total_turns.percentile(nearly_all)
    if found.shortest is None or not longest or not most_turns:
        return []
    width, unit = -(-longest // MOST_BARS), Unit.of(board.rules)
    edges = np.arange(math.ceil(longest / width) + 1) * float(width)
    turns = np.unique(np.floor(np.linspace(0, float(most_turns), 200)))
    shares, times = lengths.between(edges), turns / 60 * board.seconds_per_turn
    titles = tr("How long games take"), tr("Games over by then")
    if not found.exact:
        titles = tr("How long games take (estimated)"), tr("Games over by then (estimated)")
    across = unit.title
    if width > 1:
        across = tr("{unit}, {width} to a bar", unit=unit.title, width=short(width))
    share_axis = Axis(words=as_percent, widest="100%")
    histogram = Chart(
        titles[0],
        Axis(across, (0, edges[-1] + 0.5), whole=True),
        replace(share_axis, span=(0, 1.1 * shares.max() or 1)),
        [Bars(edges + 0.5, shares, theme.frame)],
    )
    over = Curve(times, 1 - lengths.total_turns.longer_than(turns), theme.frame, 3)
    return [histogram, Chart(titles[1], Axis(tr("Minutes"), (0, times[-1])), share_axis, [over])]
