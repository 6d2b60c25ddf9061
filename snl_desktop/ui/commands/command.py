"""What a menu is made of, and how Qt's menus are made from that and kept up to date."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar, QWidget

from snl_desktop.ui.pages.stack import PageStack
from snl_desktop.ui.state.lab import Lab
from snl_desktop.ui.widgets.buttons import Actions, icon
from snl_desktop.ui.widgets.events import finish_typing, offer_keys
from snl_desktop.ui.widgets.theme import theme_manager

Role = QAction.MenuRole


@dataclass(frozen=True)
class Context:
    """What a command acts on."""

    lab: Lab
    pages: PageStack
    window: QWidget  # the parent of its dialogs
    say: Callable[[str], None]  # a passing word in the status bar

    @property
    def with_answers(self) -> bool:
        """Whether a command may give an answer away."""
        return not self.lab.document.lesson.answers_hidden


Condition = Callable[[Context], bool]


@dataclass(frozen=True)
class Face:
    """The text and icon that a command has instead of its own, while a condition holds."""

    when: Condition
    text: str
    icon: str


@dataclass(frozen=True)
class Command:
    """All there is to an action. Its conditions are asked again whenever the state changes."""

    name: str
    text: str
    run: Callable[[Context], object] = lambda ctx: None
    _: KW_ONLY
    keys: str = ""
    icon: str = ""
    button_text: str = ""  # if a button should not say what the menu says
    enabled: Condition | None = None
    checked: Condition | None = None
    group: str = ""  # exactly one of a group is checked
    other_face: Face | None = None
    make: Callable[[Context, str], QAction] | None = None  # for one that Qt keeps up to date
    role: Role = Role.NoRole  # where macOS puts it; Qt would otherwise guess from the text
    focus_first: bool = False  # its keys are offered to whatever has the focus, such as a field


class Separator:
    pass


SEPARATOR = Separator()


@dataclass(frozen=True)
class Menu:
    name: str
    title: str
    items: Sequence["Command | Menu | Separator"] = ()
    fill: Callable[[Context, QMenu], None] | None = None  # makes the items each time that it opens
    in_bar: bool = True  # if not, only buttons and keys lead to its commands

    def commands(self) -> Iterator[Command]:
        """Yield its commands in order, those of its submenus included."""
        for item in self.items:
            if isinstance(item, Menu):
                yield from item.commands()
            elif not isinstance(item, Separator):
                yield item


class MenuBinding(QObject):
    def __init__(
        self, menus: Sequence[Menu], ctx: Context, bar: QMenuBar, actions: Actions
    ) -> None:
        super().__init__(bar)
        self._ctx = ctx
        self._actions = actions
        self._commands = {command for menu in menus for command in menu.commands()}
        self._groups: dict[str, QActionGroup] = {}
        for menu in menus:
            self._add_menu(menu, bar)
        ctx.lab.changed.connect(self._refresh)
        ctx.pages.changed.connect(self._refresh)
        theme_manager().changed.connect(self._follow_theme)
        self._follow_theme()

    def _add_menu(self, menu: Menu, parent: QMenuBar | QMenu) -> None:
        made = self._actions.menus[menu.name] = QMenu(menu.title, parent)
        made.setObjectName(f"menu_{menu.name}")
        if menu.in_bar:
            parent.addMenu(made)
        if menu.fill is not None:
            made.aboutToShow.connect(partial(self._refill, made, menu.fill))
        for item in menu.items:
            if isinstance(item, Menu):
                self._add_menu(item, made)
            elif isinstance(item, Separator):
                made.addSeparator()
            else:
                made.addAction(self._actions.get(item.name) or self._make_action(item))

    def _make_action(self, command: Command) -> QAction:
        if command.make is not None:
            action = command.make(self._ctx, command.text)
        else:
            action = QAction(command.text, self)
            action.setIconText(command.button_text or without_access_key(command.text))
            action.setToolTip(without_access_key(command.text))
            action.setMenuRole(command.role)
            action.setCheckable(command.checked is not None)
            action.triggered.connect(lambda: self._run(command))
            if command.group:
                action.setActionGroup(self._group(command.group))
        if command.keys:
            action.setShortcuts(QKeySequence.listFromString(command.keys))
        self._actions.add(command.name, action)
        return action

    def _group(self, name: str) -> QActionGroup:
        if name not in self._groups:
            self._groups[name] = QActionGroup(self)
        return self._groups[name]

    def _run(self, command: Command) -> None:
        if command.focus_first and offer_keys(command.keys):
            return
        finish_typing()  # or Save would miss a name that is still being typed
        command.run(self._ctx)
        self._refresh()  # Qt has flipped the tick, whatever the command did

    def _refill(self, menu: QMenu, fill: Callable[[Context, QMenu], None]) -> None:
        menu.clear()
        fill(self._ctx, menu)

    def _follow_theme(self) -> None:
        for command in self._commands:
            _set_icon(self._actions[command.name], command.icon)
        self._refresh()

    def _refresh(self) -> None:
        """Touch only what can change, since this is called for every change of state."""
        for command in self._commands:
            action = self._actions[command.name]
            if (other := command.other_face) is not None:
                face = other if other.when(self._ctx) else command
                action.setText(face.text)
                action.setIconText(without_access_key(face.text))
                action.setToolTip(action.iconText())
                _set_icon(action, face.icon)
            if command.enabled is not None:
                action.setEnabled(command.enabled(self._ctx))
            if command.checked is not None:
                action.setChecked(command.checked(self._ctx))


def without_access_key(text: str) -> str:
    """Qt's own way would leave the brackets that Hindi puts it in."""
    return re.sub(r"\(&.\)|&|…$", "", text)


def _set_icon(action: QAction, name: str) -> None:
    """Qt would lay out every button again even for the same icon."""
    if name and action.icon().cacheKey() != icon(name).cacheKey():
        action.setIcon(icon(name))
