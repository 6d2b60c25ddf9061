"""Tells the names that people give their boards from those that the program gives."""

import re

from snl_desktop.files.loading import load
from snl_desktop.files.resources import PRESETS

RANDOM_NAME = "Random board"
_GENERATED = re.compile(rf"{RANDOM_NAME}|Designed board|Board [\d,]+ of survey \d+")


def is_users_own(name: str) -> bool:
    if not name.strip() or _GENERATED.fullmatch(name):
        return False
    return all(name != load(preset).name for preset in PRESETS)
