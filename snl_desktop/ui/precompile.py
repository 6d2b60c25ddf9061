"""Has every kernel compiled and loaded before anybody asks for it."""

import gc

from PySide6.QtCore import QObject

from snl_desktop.engine.exact.jump_effects import MEAN_CODE
from snl_desktop.engine.runtime.batches import Steps
from snl_desktop.engine.simulation.run import GAME_CODE, simulate
from snl_desktop.game.board import Board
from snl_desktop.studies.design.run import DESIGN_CODE
from snl_desktop.studies.survey.run import SURVEY_CODE
from snl_desktop.ui.state.worker import Worker

# Games can be played meanwhile, and designs cannot. Each reuses the kernels of those before it.
ALL_CODE = (DESIGN_CODE, GAME_CODE, SURVEY_CODE, MEAN_CODE)


def _get_ready() -> Steps[None]:
    for code in ALL_CODE:
        code.wait()
    simulate(Board(), games=1, threads=1)  # loads numba, which takes longer than any kernel
    gc.freeze()  # or the collector would look through all that has just loaded
    yield


class Precompiler(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._worker = Worker(self)

    @property
    def busy(self) -> bool:
        return self._worker.busy

    def start(self) -> None:
        self._worker.submit(_get_ready(), lambda _: None)

    def shut_down(self) -> None:
        self._worker.shut_down()
        for code in ALL_CODE:
            code.stop_compiling()
