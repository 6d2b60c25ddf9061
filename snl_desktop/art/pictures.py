"""Any drawing as a PNG or SVG file."""

import html
import os
import re
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QBuffer, QRect, QSize
from PySide6.QtGui import QColor, QFontInfo, QGuiApplication, QImage, QPainter
from PySide6.QtSvg import QSvgGenerator

from snl_desktop.art.strokes import SMOOTH
from snl_desktop.files.atomic import FilePath, write_bytes
from snl_desktop.game.checks import InputError
from snl_desktop.i18n import N_, tr

Drawing = Callable[[QPainter], None]
METRES_AN_INCH = 0.0254
UNTITLED = N_("Snakes and Ladders")


def start_without_display() -> None:
    if QGuiApplication.instance() is None:
        os.environ["QT_QPA_PLATFORM"] = "offscreen" if os.name != "nt" else "windows"
        QGuiApplication(["snl"])


def export_drawing(
    draw: Drawing, size: QSize, title: str, path: FilePath, dots_an_inch: int | None = None
) -> None:
    """Write a picture. With `dots_an_inch` it has a size on paper, and otherwise suits a screen."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    suffix = Path(path).suffix.lower()
    if suffix == ".png":
        image = image_of(draw, size, scale=1 if dots_an_inch else 2)
        if dots_an_inch:
            image.setDotsPerMeterX(round(dots_an_inch / METRES_AN_INCH))
            image.setDotsPerMeterY(image.dotsPerMeterX())
        image.save(buffer, "PNG")  # type: ignore[call-overload]
    elif suffix == ".svg":
        svg = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the version that can clip
        svg.setOutputDevice(buffer)
        svg.setSize(size)
        svg.setViewBox(QRect(0, 0, size.width(), size.height()))
        svg.setResolution(
            dots_an_inch or round(QGuiApplication.primaryScreen().logicalDotsPerInch())
        )
        svg.setTitle(title)
        svg.setDescription(tr(UNTITLED))
        with QPainter(svg) as painter:
            painter.fillRect(svg.viewBox(), QColor("white"))
            draw(painter)
        buffer.close()
        buffer.setData(_with_fallback_fonts(bytes(buffer.data().data())))
    else:
        raise InputError(
            "A picture's name must end in .png or .svg, and {path} does not.", path=path
        )
    write_bytes(path, bytes(buffer.data().data()))


def _with_fallback_fonts(svg: bytes) -> bytes:
    """Name the font that was really used, which "Sans Serif" is not, and then any like it."""
    family = html.escape(re.sub("['\"]", "", QFontInfo(QGuiApplication.font()).family()))
    named = f"font-family=\"'{family}', Arial, sans-serif\"".encode()
    return re.sub(rb'font-family="[^"]*"(?=[^<>]*>)', lambda _: named, svg)


def image_of(draw: Drawing, size: QSize, scale: int = 2) -> QImage:
    image = QImage(size * scale, QImage.Format.Format_RGB32)
    image.fill(QColor("white"))
    with QPainter(image) as painter:
        painter.setRenderHints(SMOOTH)
        painter.scale(scale, scale)
        draw(painter)
    return image
