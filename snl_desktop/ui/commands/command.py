"""What a menu is made of."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from snl_desktop.ui.pages.stack import PageStack
from snl_desktop.ui.state.lab import Lab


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
        return not self.lab.results.current.hidden


Condition = Callable[[Context], bool]
Role = QAction.MenuRole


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
    run: Callable[[Context], object]
    _: KW_ONLY
    keys: str = ""
    icon: str = ""
    button_text: str = ""  # if a button should not say what the menu says
    enabled: Condition | None = None
    checked: Condition | None = None
    group: str = ""  # exactly one of a group is checked
    other_face: Face | None = None
    role: Role = Role.NoRole  # where macOS puts it; Qt would otherwise guess from the text
    focus_first: bool = False  # its keys are offered to whatever has the focus, such as a field


@dataclass(frozen=True)
class QtCommand:
    """An action that Qt makes, and keeps up to date itself."""

    name: str
    text: str
    make: Callable[[Context, str], QAction]  # given the text
    _: KW_ONLY
    keys: str = ""
    icon: str = ""


class Separator:
    pass


SEPARATOR = Separator()


@dataclass(frozen=True)
class Menu:
    name: str
    title: str
    items: Sequence["Command | QtCommand | Menu | Separator"] = ()
    fill: Callable[[Context, QMenu], None] | None = None  # makes the items each time that it opens
    in_bar: bool = True  # if not, only buttons and keys lead to its commands

    def commands(self) -> Iterator[Command | QtCommand]:
        """In order, those of its submenus included."""
        for item in self.items:
            if isinstance(item, Menu):
                yield from item.commands()
            elif not isinstance(item, Separator):
                yield item
