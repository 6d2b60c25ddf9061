"""The pages of a job, whatever its layout, and what to know before printing them."""

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from snl_desktop.art.board import paint_board
from snl_desktop.art.geometry import CELL, Geometry
from snl_desktop.art.printing.class_set import class_set
from snl_desktop.art.printing.job import MARGIN, UNITS_A_MM, Pages, PrintJob
from snl_desktop.art.printing.panels import LEGEND_HEIGHT, HeatLegend
from snl_desktop.art.printing.poster import poster
from snl_desktop.art.printing.report import report
from snl_desktop.art.printing.sheet import GAP, best_index, sheet_in
from snl_desktop.art.strokes import inset
from snl_desktop.art.text import missing_characters, paint_fitted
from snl_desktop.art.words import label_text
from snl_desktop.game.print_settings import Layout
from snl_desktop.i18n import some_of, tr, trn

PICTURE_SIDE, PICTURE_MARGIN = 1800.0, 40.0
SMALLEST_READABLE = 1.6 * UNITS_A_MM  # about 4.5 points
MOST_NAMED = 8


def pages_of(job: PrintJob) -> Pages:
    """This can take a moment: a report works out its figures."""
    lay_out = {
        Layout.GAME: _game,
        Layout.CLASS: class_set,
        Layout.POSTER: poster,
        Layout.REPORT: report,
        Layout.PICTURE: _picture,
    }[job.layout]
    return lay_out(job)


def page_warnings(job: PrintJob, pages: Pages) -> list[str]:
    warnings = []
    labels = job.board.labels if job.heat_map is None else {}  # a heat map writes over them
    texts = {tr("square {square}", square=square): text for square, text in labels.items()}
    texts[tr("the title")] = job.title
    if job.layout.is_for_playing:
        texts[tr("the instructions")] = "".join(line.text for line in job.instructions)
    if missing := missing_characters(texts.values()):
        named = [f"{each} (U+{ord(each):04X})" for each in missing]
        places = [place for place, text in texts.items() if not set(text).isdisjoint(missing)]
        characters, where = some_of(named, MOST_NAMED), some_of(places, MOST_NAMED)
        warnings.append(
            tr(
                "No font on this computer has {characters}, so a box will be printed instead. "
                "See {where}.",
                characters=characters,
                where=where,
            )
        )
    least = SMALLEST_READABLE * CELL / pages.square
    tiny = [str(square) for square, text in labels.items() if label_text(text).size < least]
    if tiny and job.layout.is_for_playing:
        too_small = trn(
            "The words on square {squares} will be too small to read.",
            "The words on squares {squares} will be too small to read.",
            len(tiny),
            squares=some_of(tiny, MOST_NAMED),
        )
        warnings.append(too_small + " " + tr("Shorten them, or choose larger paper or a poster."))
    return warnings


def _game(job: PrintJob) -> Pages:
    sheets = [sheet_in(job, inset(QRectF(QPointF(), size), MARGIN)) for size in job.sheet_sizes]
    best = best_index(sheets)
    return Pages(job.sheet_sizes[best], (sheets[best].paint,), sheets[best].square)


def _picture(job: PrintJob) -> Pages:
    """Cropped to the board, for a slide or a worksheet."""
    board, margin = job.board, PICTURE_MARGIN
    shape = Geometry(board, tight=True).bounds.size()
    side = max(PICTURE_SIDE, 90 * min(32, max(board.rows, board.columns)))
    scale = side / max(shape.width(), shape.height())
    width = max(shape.width() * scale, 700)
    title = QRectF(margin, margin / 2, width, 130 if job.title else 0)
    room = QRectF(margin, title.bottom() + margin / 2, width, shape.height() * scale)
    legend = QRectF(margin, room.bottom() + GAP, width, LEGEND_HEIGHT)

    def draw(painter: QPainter) -> None:
        if job.title:
            paint_fitted(painter, title, job.title, 76, job.theme.frame, bold=True)
        paint_board(painter, board, room, job.theme, job.heat_map)
        if job.heat_map:
            HeatLegend(job.heat_map).paint(painter, legend, job.theme)

    bottom = (legend if job.heat_map else room).bottom()
    return Pages(QSizeF(width + 2 * margin, bottom + margin), (draw,), CELL * scale)
