"""Makes the icon files that Windows and macOS want from the one SVG. Both hold PNG pictures."""

import struct
from pathlib import Path

from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QImage, QImageWriter, QPainter
from PySide6.QtSvg import QSvgRenderer

ICO_SIZES = (16, 24, 32, 48, 64, 256)
ICO_HEADER = struct.Struct("<HHH")  # 0, 1 for an icon, how many pictures
ICO_ENTRY = struct.Struct("<BBxxHHII")  # width, height, planes, bits a pixel, length, offset
ICNS_SIZES = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic08": 256, b"ic09": 512, b"ic10": 1024}
ICNS_HEADER = struct.Struct(">4sI")  # kind, and length with this header


def png(svg: Path, size: int) -> bytes:
    image = QImage(size, size, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(svg)).render(painter)
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(image)
    return bytes(buffer.data().data())


def ico(svg: Path) -> bytes:
    directory, pictures = ICO_HEADER.pack(0, 1, len(ICO_SIZES)), b""
    start = ICO_HEADER.size + ICO_ENTRY.size * len(ICO_SIZES)
    for size in ICO_SIZES:
        picture, side = png(svg, size), size % 256  # 0 stands for 256
        directory += ICO_ENTRY.pack(side, side, 1, 32, len(picture), start + len(pictures))
        pictures += picture
    return directory + pictures


def icns(svg: Path) -> bytes:
    def block(kind: bytes, content: bytes) -> bytes:
        return ICNS_HEADER.pack(kind, ICNS_HEADER.size + len(content)) + content

    pictures = (block(kind, png(svg, size)) for kind, size in ICNS_SIZES.items())
    return block(b"icns", b"".join(pictures))
