import random
from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QPointF, QRectF, QSize

from snl_desktop import Board, load
from snl_desktop.art.board import paint_board
from snl_desktop.art.geometry import SNAKE_WIDTH, Geometry
from snl_desktop.art.pictures import image_of
from snl_desktop.art.strokes import point
from snl_desktop.art.theme import DARK, LIGHT
from snl_desktop.studies.quota import JumpQuota
from user import share_of_colour

CROWDED = Board(dict(JumpQuota(30, 10, None).random_jumps(range(1, 100), random.Random(1))))
BOARDS = [load("classic"), load("slowest"), CROWDED]


@pytest.mark.parametrize("board", BOARDS)
def test_snakes_that_cross_never_share_a_colour(qapp, board):
    geometry = Geometry(board)
    shades = dict(geometry.snake_shades(len(DARK.snakes)))
    spines = {start: geometry.spine(start, board.jumps[start]).points for start in shades}
    crossing = [
        (one, other)
        for one, other in combinations(shades, 2)
        if np.abs(spines[one][:, None] - spines[other]).min() < SNAKE_WIDTH
    ]
    assert crossing
    assert all(DARK.snake(shades[a]).skin != DARK.snake(shades[b]).skin for a, b in crossing)


@pytest.mark.parametrize("board", BOARDS[:2])
def test_no_snake_hides_a_ladders_foot(qapp, board):
    def shares_of_rails(shown):
        geometry = Geometry(shown)
        room = QRectF(QPointF(), geometry.bounds.size())
        size = QSize(round(room.width()), round(room.height()))
        image = image_of(lambda painter: paint_board(painter, shown, room, LIGHT), size, scale=1)
        feet = (geometry.fitted(room).map(point(geometry.anchor(foot))) for foot in ladders)
        patches = (image.copy(round(at.x()) - 20, round(at.y()) - 20, 40, 40) for at in feet)
        return np.array([share_of_colour(patch, LIGHT.ladder) for patch in patches])

    ladders = {start: end for start, end in board.jumps.items() if end > start}
    assert (shares_of_rails(board) > 0.7 * shares_of_rails(Board(ladders))).all()
