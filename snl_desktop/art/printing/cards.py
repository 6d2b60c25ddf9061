"""Question cards to cut out, and their answers on sheets of their own."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from snl_desktop.art.pictures import Drawing
from snl_desktop.art.printing.flow import Block, flowed, paragraph, text_room
from snl_desktop.art.printing.job import Pages, PrintJob, document_name
from snl_desktop.art.printing.sheet import GAP, cut_here
from snl_desktop.art.strokes import inset, pen, stroke_with
from snl_desktop.art.text import paint_fitted
from snl_desktop.game.board import Card
from snl_desktop.game.checks import InputError
from snl_desktop.i18n import tr

ACROSS, DOWN = 3, 6
QUESTION_SIZE, ANSWER_SIZE = 84, 36
ANSWER_COLUMNS = 2


def cards(job: PrintJob) -> Pages:
    numbered = list(enumerate(job.board.cards, 1))
    if not numbered:
        raise InputError("This board has no cards.")
    starts = range(0, len(numbered), ACROSS * DOWN)
    sheets = [partial(_paint_cards, job, numbered[at : at + ACROSS * DOWN]) for at in starts]
    return Pages(job.sheet_sizes[0], (*sheets, *_answers(job)), square=0)


def _paint_cards(job: PrintJob, numbered: list[tuple[int, Card]], painter: QPainter) -> None:
    room, theme = text_room(job), job.theme
    size = QSizeF(room.width() / ACROSS, room.height() / DOWN)
    for place, (number, card) in enumerate(numbered):
        row, column = divmod(place, ACROSS)
        box = QRectF(room.topLeft() + QPointF(column * size.width(), row * size.height()), size)
        cut_here(painter)
        painter.drawRect(box)
        stroke_with(painter, pen(theme.frame, 7))
        painter.drawRoundedRect(inset(box, 24), 30, 30)
        corner = QRectF(box.topLeft() + QPointF(48, 38), QSizeF(120, 44))
        paint_fitted(painter, corner, str(number), 34, theme.frame, bold=True, centred=False)
        words = box.adjusted(50, 80, -50, -60)
        paint_fitted(painter, words, card.question, QUESTION_SIZE, theme.text)


def _answers(job: PrintJob) -> tuple[Drawing, ...]:
    if not any(card.answer for card in job.board.cards):
        return ()
    theme, width = job.theme, text_room(job).width()
    title = tr("Answers to {title}", title=document_name(job))
    pitch = width / ANSWER_COLUMNS
    lines = [
        paragraph(
            f"{number}.  {card.question}  →  {card.answer}", ANSWER_SIZE, pitch - GAP, theme.text
        )
        for number, card in enumerate(job.board.cards, 1)
    ]

    def abreast(row: list[Block]) -> Block:
        def paint(painter: QPainter, box: QRectF) -> None:
            for column, line in enumerate(row):
                line.paint(painter, box.translated(column * pitch, 0))

        return Block(max(line.height for line in row) + 8, paint)

    rows = (lines[at : at + ANSWER_COLUMNS] for at in range(0, len(lines), ANSWER_COLUMNS))
    return flowed(job, [paragraph(title, 60, width, theme.frame, bold=True), *map(abreast, rows)])
