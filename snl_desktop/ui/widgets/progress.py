"""A thin progress bar."""

from PySide6.QtWidgets import QProgressBar

from snl_desktop.ui.widgets.naming import named


class ProgressLine(QProgressBar):
    """Takes a share, because counts of games overflow its 32 bits."""

    def __init__(self, object_name: str, accessible_name: str) -> None:
        super().__init__()
        named(self, object_name, accessible_name)
        self.setRange(0, 1000)
        self.setTextVisible(False)

    def set_share(self, share: float) -> None:
        self.setUpdatesEnabled(False)  # or it would repaint the whole window there and then
        self.setValue(round(1000 * min(share, 1)))
        self.setUpdatesEnabled(True)
