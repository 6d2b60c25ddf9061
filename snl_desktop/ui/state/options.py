"""How the figures are drawn."""

from PySide6.QtCore import QObject, Signal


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
