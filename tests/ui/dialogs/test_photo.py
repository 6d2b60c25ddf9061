"""Copying a board from a photo."""

import struct

import pytest
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtWidgets import QApplication, QWidget

from snl_desktop import load
from snl_desktop.art.geometry import Geometry
from snl_desktop.art.photo import onto, read_photo
from snl_desktop.game.board import Board
from user import answering, drag_between, press_button

CORNERS = [QPointF(120, 560), QPointF(700, 500), QPointF(610, 60), QPointF(200, 110)]
EXIF_TURNED = b"Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06" + bytes(6)


def slanted_photo(board, marked):
    """Picture a board with one square painted red."""
    photo, geometry = QImage(800, 600, QImage.Format.Format_RGB32), Geometry(board)
    photo.fill(QColor("white"))
    with QPainter(photo) as painter:
        painter.setTransform(onto(CORNERS, geometry.grid).inverted()[0])
        painter.fillRect(geometry.box(marked), QColor("red"))
    return photo


def test_a_pasted_photo_lies_straight_under_the_grid(open_window):
    user = open_window(load("classic"))

    def fit(dialog):
        dialog.findChild(QWidget, "photo_columns").setValue(6)
        dialog.findChild(QWidget, "photo_rows").setValue(5)
        view = dialog.view
        for held, wanted in zip([*view.corners], CORNERS, strict=True):
            drag_between(view, *(view.to_pixels.map(at).toPoint() for at in (held, wanted)))
        press_button(dialog, "Place the snakes and ladders")

    def red_squares():
        user.settle()
        image = user.view.grab().toImage()
        return [s for s in range(1, 31) if image.pixelColor(user.centre(s)).green() < 80]

    QApplication.clipboard().setImage(slanted_photo(Board(squares=30, columns=6), 23))
    with answering(fit):
        user.menu("edit_paste")
    assert (user.board, red_squares()) == (Board(squares=30, columns=6), [23])
    user.click("photo_done")
    assert red_squares() == []
    user.menu("edit_undo")
    assert user.board == load("classic")


def test_a_phones_tag_turns_the_photo(qapp, tmp_path):
    path = tmp_path / "a.jpg"
    QImage(4800, 600, QImage.Format.Format_RGB32).save(str(path))
    tag = b"\xff\xe1" + struct.pack(">H", len(EXIF_TURNED) + 2) + EXIF_TURNED
    path.write_bytes(b"\xff\xd8" + tag + path.read_bytes()[2:])
    assert read_photo(path).size().toTuple() == (300, 2400)


@pytest.mark.parametrize(
    ("name", "content", "named"),
    [
        ("a.png", b"\x89PNG\r\n\x1a\nnothing", "damaged"),
        ("a.HEIC", b"ftypheic", "JPEG or PNG"),
        (
            "a.bmp",
            b"BM" + struct.pack("<I4xIIiiHH24x", 54, 54, 40, 16000, 16000, 1, 24),
            "200 mega",
        ),
    ],
)
def test_what_cannot_be_read_is_refused(open_window, tmp_path, name, content, named):
    user = open_window(load("classic"))
    (tmp_path / name).write_bytes(content)
    with answering("OK") as said:
        user.window.open_source(str(tmp_path / name))
    assert named in said[0]


def test_crossed_handles_fit_nothing():
    assert onto([CORNERS[index] for index in (0, 2, 1, 3)], QRectF(0, 0, 1, 1)) is None
