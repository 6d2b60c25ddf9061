"""Every action, as a table; and the menus, as a tree over it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar, QWidget

from snl_desktop.ui.widgets.fields import finish_typing
from snl_desktop.ui.widgets.icons import icon
from snl_desktop.ui.widgets.theme import theme_manager


class Spec(NamedTuple):
    text: str
    keys: str = ""
    icon: str = ""
    toggles: bool = False
    group: str = ""  # exactly one of a group is checked


RUN_SIZES = {
    "simulate_thousand": 10**3,
    "simulate_hundred_thousand": 10**5,
    "simulate_million": 10**6,
    "simulate_hundred_million": 10**8,
    "simulate_billion": 10**9,
}

SPECS = {
    "file_new": Spec("&New", "Ctrl+N"),
    "file_open": Spec("&Open…", "Ctrl+O", "open"),
    "file_save": Spec("&Save", "Ctrl+S", "save"),
    "file_save_as": Spec("Save &as…", "Ctrl+Shift+S"),
    "export_board": Spec("&Board as PDF, PNG or SVG…", "Ctrl+E"),
    "export_results_csv": Spec("&Results as CSV…"),
    "export_results_json": Spec("Results as &JSON…"),
    "export_matrix": Spec("Transition &matrix as CSV…"),
    "export_survey": Spec("&Survey's boards as CSV…"),
    "file_print": Spec("&Print board…", "Ctrl+P", "print"),
    "file_quit": Spec("&Quit", "Ctrl+Q"),
    "edit_undo": Spec("&Undo", "Ctrl+Z", "undo"),
    "edit_redo": Spec("&Redo", "Ctrl+Shift+Z; Ctrl+Y", "redo"),
    "edit_copy": Spec("&Copy board", "Ctrl+C"),
    "edit_paste": Spec("&Paste board…", "Ctrl+V"),
    "edit_delete": Spec("Re&move snake or ladder", "Del; Backspace"),
    "preset_classic": Spec("&Classic"),
    "preset_classic-47": Spec("Classic, with snake &47"),
    "preset_empty": Spec("&Empty"),
    "preset_fastest": Spec("&Fastest found"),
    "preset_slowest": Spec("&Slowest found"),
    "board_clear": Spec("C&lear"),
    "board_random": Spec("&Random board", "Ctrl+Shift+R"),
    "board_rules": Spec("R&ules, size and name", "Ctrl+U"),
    "board_pin": Spec("&Pin to compare", "Ctrl+K", "pin"),
    "board_unpin": Spec("U&npin all"),
    "game_play": Spec("&Watch a game", "F5", "play"),
    "game_new": Spec("Watch a &new game", "Ctrl+G"),
    "game_back": Spec("Step &back", "F6", "back"),
    "game_forward": Spec("Step &forward", "F7", "forward"),
    "game_restart": Spec("&Restart", "Shift+F5", "restart"),
    "game_real_die": Spec("Play with a real &die", "Ctrl+D", toggles=True),
    "game_longest": Spec("Watch the &longest game"),
    "game_shortest": Spec("Watch the &shortest game"),
    "game_shortest_possible": Spec("Watch the shortest &possible game"),
    **{name: Spec(f"{games:,} games") for name, games in RUN_SIZES.items()},
    "simulate_million": Spec("1,000,000 games", "Ctrl+R"),
    "simulate_custom": Spec("&Custom run…", "Ctrl+Alt+R"),
    "simulate_pause": Spec("&Pause", "F8", "pause", toggles=True),
    "simulate_stop": Spec("&Stop", "Ctrl+.", "stop"),
    "simulate_full_speed": Spec("&Full speed", toggles=True),
    "page_board": Spec("&Board", "Ctrl+1", group="page"),
    "page_survey": Spec("&Survey random boards", "Ctrl+2", group="page"),
    "page_design": Spec("&Design a board", "Ctrl+3", group="page"),
    "page_study": Spec("The &2016 study", "Ctrl+4", group="page"),
    "study_reproduce": Spec("&Reproduce the study"),
    "overlay_none": Spec("&Just the board", group="overlay"),
    "overlay_visits": Spec("Expected &visits", group="overlay"),
    "overlay_turns_left": Spec("Expected &turns left", group="overlay"),
    "overlay_spread": Spec("&Where a token is after n turns", group="overlay"),
    "overlay_shortest_game": Spec("The shortest game's &route", group="overlay"),
    "view_hide_exact": Spec("&Hide exact answers", "Ctrl+Shift+H", toggles=True),
    "view_log": Spec("&Log scale", "Ctrl+L", toggles=True),
    "view_reset": Spec("Reset &zoom", "Ctrl+0"),
    "theme_system": Spec("Follow the &system", group="theme"),
    "theme_light": Spec("&Light", group="theme"),
    "theme_dark": Spec("&Dark", group="theme"),
    "help_guide": Spec("&Guide", "F1"),
    "help_shortcuts": Spec("&Shortcuts"),
    "help_about": Spec("&About"),
}


class Menu(NamedTuple):
    name: str
    title: str
    items: Sequence["str | Menu"] = ()  # "-" is a separator; an empty menu is filled when shown


def with_prefix(prefix: str) -> list[str]:
    return [name for name in SPECS if name.startswith(prefix)]


Items = list[str | Menu]
_EXPORTS: Items = ["export_board", Menu("plots", "&Plot"), *with_prefix("export_")[1:]]
_FILE: Items = [
    *("file_new", "file_open", Menu("recent", "Open &recent"), "-", "file_save", "file_save_as"),
    *("-", Menu("export", "&Export", _EXPORTS), "file_print", "-", "file_quit"),
]
_SIMULATE = [*RUN_SIZES, "simulate_custom", "-", "simulate_pause", "simulate_stop", "-"]
_VIEW: Items = [
    Menu("overlay", "&Show on the board", with_prefix("overlay_")),
    *with_prefix("view_"),
    "-",
]
MENUS = (
    Menu("file", "&File", _FILE),
    Menu("edit", "&Edit", [*with_prefix("edit_")[:2], "-", *with_prefix("edit_")[2:]]),
    Menu(
        "board",
        "&Board",
        [*with_prefix("preset_"), "-", *with_prefix("board_")[:2], "-", *with_prefix("board_")[2:]],
    ),
    Menu("game", "&Game", [*with_prefix("game_")[:6], "-", *with_prefix("game_")[6:]]),
    Menu("simulate", "&Simulate", [*_SIMULATE, "simulate_full_speed"]),
    Menu("explore", "E&xplore", [*with_prefix("page_"), "-", "study_reproduce"]),
    Menu("view", "&View", [*_VIEW, Menu("theme", "&Theme", with_prefix("theme_"))]),
    Menu("help", "&Help", with_prefix("help_")),
)


class Actions(QObject):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.menus: dict[str, QMenu] = {}
        self._actions: dict[str, QAction] = {}
        self._icons = {name: spec.icon for name, spec in SPECS.items() if spec.icon}
        groups = {spec.group: QActionGroup(self) for spec in SPECS.values() if spec.group}
        for name, spec in SPECS.items():
            action = self._actions[name] = QAction(spec.text, self)
            action.setObjectName(name)
            action.setCheckable(spec.toggles or bool(spec.group))
            if spec.keys:
                action.setShortcuts(QKeySequence.listFromString(spec.keys))
            if spec.group:
                groups[spec.group].addAction(action)
        self._draw_icons()
        theme_manager().changed.connect(self._draw_icons)

    def __getitem__(self, name: str) -> QAction:
        return self._actions[name]

    def on(self, name: str, handler: Callable[[], object]) -> None:
        def act() -> None:
            finish_typing()  # or Save would miss a name that is still being typed
            handler()

        self[name].triggered.connect(act)

    def set_icon(self, name: str, icon_name: str) -> None:
        if self._icons[name] != icon_name:
            self._icons[name] = icon_name
            self[name].setIcon(icon(icon_name))

    def fill(self, parent: QMenuBar | QMenu, items: Sequence[str | Menu] = MENUS) -> None:
        for item in items:
            if isinstance(item, Menu):
                menu = self.menus[item.name] = QMenu(item.title, parent)
                menu.setObjectName(f"menu_{item.name}")
                parent.addMenu(menu)
                self.fill(menu, item.items)
            elif item == "-":
                parent.addSeparator()
            else:
                parent.addAction(self[item])

    def _draw_icons(self) -> None:
        for name, icon_name in self._icons.items():
            self[name].setIcon(icon(icon_name))
