"""How the figures are drawn."""

from PySide6.QtCore import QObject, Signal


class ViewOptions(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.logarithmic = False

    def set_logarithmic(self, wanted: bool) -> None:
        self.logarithmic = wanted
        self.changed.emit()
