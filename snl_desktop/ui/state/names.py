"""Tells the names that people give their boards from those that the program gives."""

from snl_desktop.files.loading import load
from snl_desktop.files.resources import PRESETS
from snl_desktop.game.board import Board
from snl_desktop.game.wording import is_nameless


def is_users_own(name: str) -> bool:
    if is_nameless(name):
        return False
    return all(name != load(preset).name for preset in PRESETS)


def name_after_new_jumps(board: Board, otherwise: str) -> str:
    """Return the board's name if someone gave it one, and it goes with their words."""
    return board.name if board.labels and is_users_own(board.name) else otherwise
