"""Has every kernel compiled and loaded before anybody asks for it."""

import gc

from snl_desktop.engine.exact.jump_effects import MEAN_CODE
from snl_desktop.engine.runtime.batches import Steps
from snl_desktop.engine.simulation.run import GAME_CODE, simulate
from snl_desktop.game.board import Board
from snl_desktop.studies.design.run import DESIGN_CODE
from snl_desktop.studies.survey.run import SURVEY_CODE
from snl_desktop.ui.state.task import Job

# Games can be played meanwhile, and designs cannot. Each reuses the kernels of those before it.
ALL_CODE = (DESIGN_CODE, GAME_CODE, SURVEY_CODE, MEAN_CODE)


def _get_ready() -> Steps[None]:
    for code in ALL_CODE:
        code.wait()
    simulate(Board(), games=1, threads=1)  # loads numba, which takes longer than any kernel
    gc.freeze()  # or the collector would look through all that has just loaded
    yield


class Precompiler(Job[None]):
    def begin(self) -> None:
        self.start(_get_ready())

    def shut_down(self) -> None:
        self.close()
        self.join()
        for code in ALL_CODE:
            code.stop_compiling()
