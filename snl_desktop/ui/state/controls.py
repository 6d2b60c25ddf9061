"""How things are shown and moved: the plots' options, the spreading token, and Pause and Stop."""

from collections.abc import Sequence
from typing import Protocol

from PySide6.QtCore import QObject, QTimer, Signal

from snl_desktop.ui.state.overlay import OverlayKind
from snl_desktop.ui.state.results import ResultsSource

TURN_MS = 220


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


class ViewOptions(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.logarithmic = False
        self.in_minutes = False

    def set_logarithmic(self, wanted: bool) -> None:
        self.logarithmic = wanted
        self.changed.emit()

    def set_in_minutes(self, wanted: bool) -> None:
        self.in_minutes = wanted
        self.changed.emit()


class Spreading(QObject):
    changed = Signal()

    def __init__(self, results: ResultsSource, parent: QObject) -> None:
        super().__init__(parent)
        self._results = results
        self._timer = QTimer(self, interval=TURN_MS)
        self._timer.timeout.connect(self._advance)

    @property
    def moving(self) -> bool:
        return self._on_show and self._timer.isActive()

    @property
    def paused(self) -> bool:
        return self._on_show and not self._timer.isActive()

    @property
    def _on_show(self) -> bool:
        return self._results.current.overlay.kind is OverlayKind.SPREAD

    def set_paused(self, paused: bool) -> None:
        overlay = self._results.current.overlay
        if paused:
            self._timer.stop()
        else:
            self._timer.start()
            if 0 < overlay.last_turn == overlay.turn:
                self._results.set_overlay_turn(0)
        self.changed.emit()

    def stop(self) -> None:
        self._results.choose_overlay(OverlayKind.NONE)

    def _advance(self) -> None:
        overlay = self._results.current.overlay
        if overlay.heat_map is not None and self._on_show:  # an edited board may not be ready
            self._results.set_overlay_turn(overlay.turn + 1)
        if not self._on_show or 0 < overlay.last_turn <= overlay.turn + 1:
            self.set_paused(True)
