"""The simulation of the board on screen."""

import time
from contextlib import closing

from PySide6.QtCore import QObject, Signal

from snl_desktop.engine.runtime.batches import Steps
from snl_desktop.engine.simulation.run import simulation_steps
from snl_desktop.engine.simulation.stream import MAX_GAMES
from snl_desktop.engine.simulation.tally import Tally
from snl_desktop.ui.state.document import Document
from snl_desktop.ui.state.worker import Worker, after_a_moment

History = tuple[tuple[int, float, float], ...]  # games, the mean so far, and its 95% margin
RAMP_SECONDS = 3.0
RAMP_GAMES = 10**8  # about as many as full speed plays in the ramp's last moments


class Pace:
    """Lets a run grow from single games by the same factor each moment, so it can be watched."""

    def __init__(self) -> None:
        self.full_speed = False
        self._games, self._clock, self._asked = 1, 0.0, 0.0

    def restarted(self, games: int) -> "Pace":
        pace = Pace()
        pace.full_speed, pace._games = self.full_speed, min(games, RAMP_GAMES)
        return pace

    def allowed(self) -> int:
        now = time.perf_counter()
        self._clock += min(now - self._asked, 0.06)  # a pause, or compiling, is not on the clock
        self._asked = now
        if self.full_speed or self._clock >= RAMP_SECONDS:
            return MAX_GAMES
        return int(self._games ** (self._clock / RAMP_SECONDS))


def recorded_steps(run: Tally, pace: Pace) -> Steps[tuple[Tally, History]]:
    history: History = ()
    with closing(simulation_steps(run, allowed=pace.allowed, finely=True)) as steps:
        for tally in steps:
            due = not history or tally.games > 1.03 * history[-1][0] or tally.games == run.wanted
            if due and tally.mean is not None and tally.margin is not None:
                history += ((tally.games, tally.mean, tally.margin),)
            yield tally, history


class Run(QObject):
    changed = Signal()
    began = Signal()

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self.tally: Tally | None = None
        self.history: History = ()
        self.pace = Pace()
        self._worker = Worker(self)
        document.game_changed.connect(self._forget)
        document.changed.connect(self.changed)  # only now: the old board's answers have gone too

    @property
    def running(self) -> bool:
        return self._worker.busy

    @property
    def paused(self) -> bool:
        return self._worker.paused

    @property
    def results(self) -> Tally | None:
        return self.tally if self.tally and self.tally.games else None

    def start(self, run: Tally) -> None:
        self.pace = self.pace.restarted(run.wanted)
        self._worker.submit(
            after_a_moment(recorded_steps(run, self.pace)), self._take, self.changed.emit
        )
        self._take((run, ()))
        self.began.emit()

    def set_paused(self, paused: bool) -> None:
        self._worker.set_paused(paused)
        self.changed.emit()

    def stop(self) -> None:
        self._worker.stop()

    def _forget(self) -> None:
        self._worker.drop()
        self.tally, self.history = None, ()

    def _take(self, snapshot: tuple[Tally, History]) -> None:
        if snapshot[0] is not self.tally:
            self.tally, self.history = snapshot
            self.changed.emit()
