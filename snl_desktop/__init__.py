"""A Snakes and Ladders laboratory. Only the names in `__all__` are public."""

from snl_desktop.engine.analysis import analyze
from snl_desktop.engine.simulation.replay import replay
from snl_desktop.engine.simulation.run import simulate
from snl_desktop.files.board_file import save
from snl_desktop.files.loading import load
from snl_desktop.game.board import Board
from snl_desktop.game.errors import InputError
from snl_desktop.game.rules import Rules
from snl_desktop.studies.design.run import design
from snl_desktop.studies.survey.run import survey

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
