"""Worksheets, one for each group, and their key. A sheet is never given an answer to draw."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from snl_desktop.art.board import paint_board
from snl_desktop.art.geometry import CELL, Geometry
from snl_desktop.art.printing.flow import Block, flowed, paragraph, stacked, text_room
from snl_desktop.art.printing.job import Pages, PrintJob
from snl_desktop.art.printing.sheet import GAP, Instructions, paint_table
from snl_desktop.art.strokes import pen, stroke_with
from snl_desktop.art.text import fitted, paint_fitted
from snl_desktop.art.theme import Theme
from snl_desktop.engine.runtime.batches import checkpoint
from snl_desktop.game.board import Board
from snl_desktop.game.print_settings import Layout
from snl_desktop.i18n import tr
from snl_desktop.studies.exercises import Question, questions, suitable
from snl_desktop.studies.tidy import group_boards
from snl_desktop.text.numbers import percent
from snl_desktop.text.wording import Instruction, how_to_play

SIZE, INDENT = 38, 70.0
BOARD_SHARE, KEY_BOARD = 0.6, 430.0
ROOM_TO_WORK, MORE_ROOM = 130.0, 420.0
ROW_HEIGHT = 66.0


def worksheets(job: PrintJob) -> Pages:
    boards, width = _boards(job), text_room(job).width()
    wanted = [each for each in suitable(job.board) if each in job.board.print_settings.exercises]
    blocks, is_key = [], job.layout is Layout.KEY
    for group, board in enumerate(boards, 1):
        checkpoint()
        own = replace(job, board=board)
        title = job.title
        if len(boards) > 1:
            title = tr("{title}: group {group}", title=title, group=group)
        asked = list(enumerate(questions(board, wanted), 1))
        if is_key:
            blocks += _key(own, tr("Answers to {title}", title=title), asked, width)
        else:
            blocks.append(_top(own, title, width))
            blocks += [_asked(own, *each, width) for each in asked]
    side = Geometry(job.board, tight=True).fitted(_board_box(job.board, width)).m11()
    return Pages(job.sheet_sizes[0], flowed(job, blocks), CELL * side, boards=boards)


def _boards(job: PrintJob) -> tuple[Board, ...]:
    board, settings = job.board.without_lesson(), job.board.print_settings
    if settings.groups == 1:
        return (board,)
    bare = replace(board.game_only, columns=board.columns)
    made = group_boards(bare, settings.groups, settings.seed)
    return tuple(replace(board, jumps=each.jumps) for each in made)


def _board_box(board: Board, width: float) -> QRectF:
    side = min(BOARD_SHARE * width, 230 * max(board.rows, board.columns))
    size = (
        Geometry(board, tight=True)
        .bounds.size()
        .scaled(side, side, Qt.AspectRatioMode.KeepAspectRatio)
    )
    return QRectF(QPointF(), size)


def _top(job: PrintJob, title: str, width: float) -> Block:
    board, theme = _board_box(job.board, width).translated(0, 210), job.theme
    lines = job.instructions or how_to_play(job.board)
    if job.board.rules.questions != "none":
        share = percent(job.board.rules.right_answers / 100, 0)
        lines.append(
            Instruction("rule", tr("Assume that {share} of answers are right.", share=share))
        )
    rules = Instructions(lines)
    beside = QRectF(board.right() + GAP, board.top(), width - board.width() - GAP, 0)
    beside.setHeight(rules.height(beside.width(), max(board.height(), 700)))

    def paint(painter: QPainter, box: QRectF) -> None:
        painter.translate(box.topLeft())
        paint_fitted(
            painter, QRectF(0, 0, width, 95), title, 66, theme.frame, bold=True, centred=False
        )
        names = fitted(tr("Names"), width / 3, 60, SIZE)
        names.paint(painter, QRectF(0, 120, width, 60), theme.number, centred=False)
        stroke_with(painter, pen(theme.number, 2))
        painter.drawLine(QLineF(names.width + 25, 168, width, 168))
        paint_board(painter, job.board, board, theme)
        rules.paint(painter, beside, theme)

    head = stacked([paragraph(title, 50, width, theme.frame, bold=True)], gap=GAP)
    return Block(
        max(board.bottom(), beside.bottom()) + GAP, paint, begins_a_sheet=True, running_head=head
    )


def _numbered(number: int, text: str, width: float, colour: str) -> list[Block]:
    figure = paragraph(f"{number}.", SIZE, INDENT, colour, bold=True)._replace(height=0)
    return [figure, paragraph(text, SIZE, width, colour, indent=INDENT)]


def _asked(job: PrintJob, number: int, question: Question, width: float) -> Block:
    parts = _numbered(number, question.text, width, job.theme.text)
    if not question.table:
        return stacked(parts, gap=ROOM_TO_WORK)._replace(stretch=MORE_ROOM)
    headings, *rows = question.table
    blank = [headings, *([row[0], *[""] * len(row[1:])] for row in rows)]
    return stacked([*parts, _table(blank, job.theme)], gap=GAP)._replace(stretch=MORE_ROOM / 4)


def _key(job: PrintJob, title: str, asked: list[tuple[int, Question]], width: float) -> list[Block]:
    """The board is beside the answers, so that a sheet can be matched to them at a glance."""
    theme, narrow = job.theme, width - KEY_BOARD - GAP

    def paint(painter: QPainter, box: QRectF) -> None:
        paint_board(
            painter,
            job.board,
            QRectF(box.right() - KEY_BOARD, box.top(), KEY_BOARD, KEY_BOARD),
            theme,
        )

    head = paragraph(title, 50, narrow, theme.frame, bold=True)
    blocks = [stacked([Block(0, paint), head])]
    for number, question in asked:
        parts = _numbered(number, question.text, narrow, theme.muted)
        if question.answer:
            parts.append(
                paragraph(question.answer, SIZE, narrow, theme.text, indent=INDENT, bold=True)
            )
        elif question.table:
            parts.append(_table(question.table, theme, narrow))
        if question.working:
            parts.append(paragraph(question.working, SIZE - 5, narrow, theme.text, indent=INDENT))
        blocks.append(stacked(parts, gap=14))
    whole = stacked(blocks, gap=2 * GAP)
    if whole.height <= text_room(job).height():
        return [whole._replace(height=max(whole.height, KEY_BOARD + GAP), running_head=head)]
    return [blocks[0]._replace(begins_a_sheet=True, running_head=head), *blocks[1:]]


def _table(rows: Sequence[Sequence[str]], theme: Theme, width: float = 1700) -> Block:
    def paint(painter: QPainter, box: QRectF) -> None:
        columns = len(rows[0])
        shares = (
            [0, 0.15, 0.8, 1]
            if rows[0][0]
            else np.linspace(0, min(columns / 9, 1), columns + 1).tolist()
        )
        within = QRectF(box.left() + INDENT, box.top() + 6, width - INDENT, len(rows) * ROW_HEIGHT)
        paint_table(painter, within, rows, shares, theme)

    return Block(len(rows) * ROW_HEIGHT + 20, paint)
