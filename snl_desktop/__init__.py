"""A Snakes and Ladders laboratory. Only the names in `__all__` are public."""

from snl_desktop.engine.analysis import analyze
from snl_desktop.engine.replay import replay
from snl_desktop.engine.simulation import simulate
from snl_desktop.files.board_file import save
from snl_desktop.files.loading import load
from snl_desktop.game.board import Board
from snl_desktop.game.rules import Rules
from snl_desktop.game.values import InputError
from snl_desktop.studies.design import design
from snl_desktop.studies.survey import survey

__all__ = [
    "Board",
    "InputError",
    "Rules",
    "analyze",
    "design",
    "load",
    "replay",
    "save",
    "simulate",
    "survey",
]
