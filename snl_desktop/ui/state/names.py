"""Tells the names that people give their boards from those that the program gives."""

from snl_desktop.files.loading import load
from snl_desktop.files.resources import PRESETS
from snl_desktop.game.wording import is_nameless


def is_users_own(name: str) -> bool:
    if is_nameless(name):
        return False
    return all(name != load(preset).name for preset in PRESETS)
