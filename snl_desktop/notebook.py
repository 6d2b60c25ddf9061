"""A board's picture for a notebook.

`snl export` draws it in a process of its own. Qt allows a process one application, and one started
here without a display would spoil the notebook's own plot windows.
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from snl_desktop.files.board_file import board_text
from snl_desktop.game.board import Board

WIDTH = 460  # pixels
_SNL = (sys.executable, "-c", "from snl_desktop.entry import snl; snl()")


def board_svg(board: Board) -> str | None:
    """Draw a board, or return None where Qt cannot start."""
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    with tempfile.TemporaryDirectory() as folder:
        picture = Path(folder, "board.svg")
        command = [*_SNL, "export", "-", "--out", str(picture)]
        source = board_text(board).encode()
        if subprocess.run(command, input=source, env=environment, capture_output=True).returncode:
            return None
        svg = picture.read_text(encoding="utf-8")
    svg = svg[svg.index("<svg") :]
    return re.sub(r'width="[^"]*"\s+height="[^"]*"', f'width="{WIDTH}"', svg, count=1)


Board._repr_svg_ = board_svg  # type: ignore[attr-defined]  # the name that notebooks look for
