"""Plays the overlay of where a token may be, turn by turn."""

from PySide6.QtCore import QObject, QTimer, Signal

from snl_desktop.ui.state.overlay import OverlayKind
from snl_desktop.ui.state.results import ResultsSource

TURN_MS = 220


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
