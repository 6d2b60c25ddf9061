"""Tells the names that people give their boards from the presets' names."""

from snl_desktop.files.loading import load
from snl_desktop.files.resources import PRESETS
from snl_desktop.game.board import Board


def is_users_own(name: str) -> bool:
    return bool(name.strip()) and all(name != load(preset).name for preset in PRESETS)


def name_after_new_jumps(board: Board) -> str:
    """Return the board's name if someone gave it one, and it goes with their words."""
    return board.name if board.labels and is_users_own(board.name) else ""
