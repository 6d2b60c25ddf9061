"""Compiles every kernel, or loads it, before anybody asks."""

import gc

from PySide6.QtCore import QObject

from snl_desktop.engine.runtime.batches import Steps
from snl_desktop.engine.runtime.compile_process import Compilers
from snl_desktop.engine.simulation.run import simulate
from snl_desktop.game.board import Board
from snl_desktop.game.rules import Rules
from snl_desktop.studies.design.run import design
from snl_desktop.studies.survey.run import survey
from snl_desktop.ui.state.worker import Worker


def _games() -> Steps[None]:
    """The likeliest to be wanted first."""
    for rules in (Rules(), Rules(roll_again=True), Rules(players=2, capture="restart")):
        simulate(Board(rules=rules), games=1, threads=1)
        yield


def _studies() -> Steps[None]:
    """After lending a hand with the first games."""
    from snl_desktop.engine.simulation.kernels import compile_usual_kernel

    compile_usual_kernel()
    yield
    design(fastest=True, snakes=0, ladders=0)
    yield
    survey(boards=1, games=1, threads=1)
    yield


def _keep_for_good(_: None) -> None:
    gc.freeze()  # or the collector would look through all that has just loaded


class Warming(QObject):
    """Until it is shut down, other processes do all the compiling that they can."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._compilers = Compilers()
        self._compilers.open()
        self._games, self._studies = Worker(self), Worker(self)

    @property
    def busy(self) -> bool:
        return self._games.busy or self._studies.busy

    def start(self) -> None:
        self._games.submit(_games(), _keep_for_good, self._compilers.rest)
        self._studies.submit(_studies(), _keep_for_good, self._compilers.rest)

    def shut_down(self) -> None:
        self._games.shut_down()
        self._studies.shut_down()
        self._compilers.close()
