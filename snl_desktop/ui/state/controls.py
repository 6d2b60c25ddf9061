"""The one set of controls that pauses, resumes and stops whatever is moving."""

from collections.abc import Sequence
from typing import Protocol


class Mover(Protocol):
    @property
    def moving(self) -> bool: ...
    @property
    def paused(self) -> bool: ...
    def set_paused(self, paused: bool) -> None: ...
    def stop(self) -> None: ...


class Controls:
    def __init__(self, movers: Sequence[Mover]) -> None:
        self._movers = movers

    @property
    def moving(self) -> bool:
        return any(mover.moving for mover in self._movers)

    @property
    def targets(self) -> list[Mover]:
        """Whatever is moving or, if nothing is, whatever is paused."""
        moving = [mover for mover in self._movers if mover.moving]
        return moving or [mover for mover in self._movers if mover.paused]

    def pause_or_resume(self) -> None:
        pausing = self.moving
        for mover in self.targets:
            mover.set_paused(pausing)

    def stop(self) -> None:
        for mover in self.targets:
            mover.stop()
