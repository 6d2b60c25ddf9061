"""A Snakes and Ladders laboratory. Only the names in `__all__` are public."""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from snl_desktop.engine.exact.chain import markov
    from snl_desktop.engine.simulation.replay import replay
    from snl_desktop.engine.simulation.run import simulate
    from snl_desktop.files.board_file import save
    from snl_desktop.files.loading import load
    from snl_desktop.game.board import Board
    from snl_desktop.game.checks import InputError
    from snl_desktop.game.rules import Rules
    from snl_desktop.studies.analysis import analyze
    from snl_desktop.studies.compare import compare
    from snl_desktop.studies.design.run import design
    from snl_desktop.studies.survey.run import survey

__version__ = "2.0.0"
__all__ = [
    "Board",
    "InputError",
    "Rules",
    "analyze",
    "compare",
    "design",
    "load",
    "markov",
    "replay",
    "save",
    "simulate",
    "survey",
]

# Imported on first use, so that the programs are ready for Ctrl-C before numpy loads.
_MODULES = {
    "Board": "game.board",
    "InputError": "game.checks",
    "Rules": "game.rules",
    "analyze": "studies.analysis",
    "compare": "studies.compare",
    "design": "studies.design.run",
    "load": "files.loading",
    "markov": "engine.exact.chain",
    "replay": "engine.simulation.replay",
    "save": "files.board_file",
    "simulate": "engine.simulation.run",
    "survey": "studies.survey.run",
}

if not TYPE_CHECKING:  # or any misspelt name would pass

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        importlib.import_module(f"{__name__}.notebook")  # gives boards their pictures
        return getattr(importlib.import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
