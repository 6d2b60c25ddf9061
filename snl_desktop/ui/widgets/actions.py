"""The window's actions and menus by name, for whatever shows them as buttons."""

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu


class Actions:
    def __init__(self) -> None:
        self.menus: dict[str, QMenu] = {}
        self._actions: dict[str, QAction] = {}

    def __getitem__(self, name: str) -> QAction:
        return self._actions[name]

    def get(self, name: str) -> QAction | None:
        return self._actions.get(name)

    def add(self, name: str, action: QAction) -> None:
        action.setObjectName(name)
        self._actions[name] = action
