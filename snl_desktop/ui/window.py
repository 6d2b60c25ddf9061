"""The main window, which only wires the parts together, with its tool bar and status bar."""

from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QMargins, QMimeData, QPoint, QSize, Qt, QTimer
from PySide6.QtGui import QAction, QCloseEvent, QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtWidgets import (
    QMainWindow,
    QMenu,
    QSizePolicy,
    QSpinBox,
    QStatusBar,
    QToolBar,
    QWidget,
)

from snl_desktop.game.board import Board
from snl_desktop.game.rules import MAX_PLAYERS
from snl_desktop.i18n import tr
from snl_desktop.ui.commands import documents, export
from snl_desktop.ui.commands.command import Context, MenuBinding
from snl_desktop.ui.commands.menus import MENUS
from snl_desktop.ui.dialogs.messages import APP_NAME
from snl_desktop.ui.pages.stack import BAR_PAGES, PageStack
from snl_desktop.ui.plots.plot import Plot
from snl_desktop.ui.state.document import Document
from snl_desktop.ui.state.lab import Lab
from snl_desktop.ui.state.storage import (
    Leftover,
    Settings,
    layout_from_text,
    layout_to_text,
    load_settings,
    update_settings,
)
from snl_desktop.ui.state.task import close_tasks
from snl_desktop.ui.widgets.accessibility import announce, named
from snl_desktop.ui.widgets.buttons import Actions, tool_button
from snl_desktop.ui.widgets.events import ShortcutsFirst
from snl_desktop.ui.widgets.fields import spin_box
from snl_desktop.ui.widgets.labels import ElidedLabel, label
from snl_desktop.ui.widgets.layouts import hbox, holder, padded
from snl_desktop.ui.widgets.theme import THEME_CHOICES, fit_lettering, text_size, theme_manager

FIRST_SHARE = 0.85  # of the screen, between these sizes
SMALLEST_FIRST, LARGEST_FIRST = QSize(1280, 720), QSize(1800, 1050)
FRAME = QMargins(4, 40, 4, 4)  # allowed for the title bar and border, unknown until it is shown
LONGEST_TITLE = 80
MESSAGE_MS = 6000


class MainWindow(QMainWindow):
    def __init__(self, board: Board) -> None:
        super().__init__()
        named(self, "window", APP_NAME)
        settings = load_settings()
        if not theme_manager().choice:
            theme_manager().choose(settings.theme if settings.theme in THEME_CHOICES else "system")
            text_size().choose(settings.text_size)

        self.lab = Lab(board, self)
        self.commands = Actions()
        self.pages = PageStack(self.lab, self.commands)
        self._status = StatusBar()
        self._context = Context(self.lab, self.pages, self, self._status.say)
        self._plot_menu = QMenu(self)
        self._fitting = QTimer(self, interval=0, singleShot=True)
        self._fitting.timeout.connect(self._fit_tools)
        self._fitting.start()
        MenuBinding(MENUS, self._context, self.menuBar(), self.commands)
        self.addActions(self.commands.menus["pages"].actions())  # so that their keys work
        ShortcutsFirst(self)
        self._tools = tool_bar(self.commands, self.lab.document)
        self.addToolBar(self._tools)
        self.setCentralWidget(self.pages)
        self.setStatusBar(self._status)
        self.setAcceptDrops(True)

        self.pages.said.connect(self._status.say)
        self.pages.changed.connect(self._fitting.start)
        self.pages.hint_changed.connect(self._status.set_hint)
        self.pages.plot_menu_wanted.connect(self._show_plot_menu)
        self.lab.document.file_changed.connect(self._show_title)
        self.lab.recovery.failed.connect(self._warn_unprotected)
        self.pages.show_board_page().view.setFocus()
        theme_manager().dress(self)
        self._restore(settings)
        self._show_title()

    def open_source(self, source: str) -> None:
        """A file, or the name of a preset."""
        documents.open_source(self._context, source)

    def recover(self, leftover: Leftover) -> None:
        self.lab.recovery.take_over(leftover)
        documents.show_what_was_opened(self._context)

    def shut_down(self) -> None:
        """End every thread, leaving the copy of any unsaved edits where it is."""
        self.hide()
        self.lab.playback.stop()
        self.lab.document.history.blockSignals(True)  # it would signal from its destructor
        self.lab.recovery.flush()
        close_tasks(self)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.isVisible() and not documents.may_discard(self._context):
            event.ignore()
            return
        self._remember()
        self.shut_down()
        self.lab.recovery.close()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.FontChange) and self.isVisible():
            self._fitting.start()
        return super().event(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        content = event.mimeData()
        event.setAccepted(content.hasUrls() or content.hasText() or content.hasImage())

    def dropEvent(self, event: QDropEvent) -> None:
        # A copy, taken later: a dialog opened here would freeze the program that dragged.
        content = QMimeData()
        content.setText(event.mimeData().text())
        content.setUrls(event.mimeData().urls())
        if event.mimeData().hasImage():
            content.setImageData(event.mimeData().imageData())
        QTimer.singleShot(0, self, partial(documents.take, self._context, content))
        event.setDropAction(Qt.DropAction.CopyAction)  # never a move, which would delete the source
        event.accept()

    def _fit_tools(self) -> None:
        fit_lettering(self._tools, self.width())

    def _show_plot_menu(self, plot: Plot[Any], where: QPoint) -> None:
        menu = self._plot_menu
        menu.clear()
        menu.addAction(tr("Save picture…"), partial(export.save_plot, self._context, plot))
        menu.addAction(tr("Copy picture"), partial(export.copy_plot, self._context, plot))
        if self.pages.enlarged is None:
            menu.addAction(tr("Fill the window"), partial(self.pages.enlarge, plot))
        menu.addAction(self.commands["view_reset"])
        menu.popup(where)

    def _show_title(self) -> None:
        document = self.lab.document
        name = document.path.name if document.path else document.board.name[:LONGEST_TITLE]
        name = (name or tr("Untitled")).replace("[*]", "[*][*]")  # Qt's mark for unsaved changes
        self.setWindowTitle(f"{name}[*] – {APP_NAME}")
        self.setWindowModified(document.modified)

    def _warn_unprotected(self, reason: str) -> None:
        self._status.say(
            tr("Save often: no safety copy of your edits could be kept. {reason}", reason=reason)
        )

    def _restore(self, settings: Settings) -> None:
        restored = self.restoreGeometry(layout_from_text(settings.geometry))
        room = self.screen().availableSize().shrunkBy(FRAME)
        if not restored:
            self.resize((room * FIRST_SHARE).expandedTo(SMALLEST_FIRST).boundedTo(LARGEST_FIRST))
        if not (self.isMaximized() or self.isFullScreen()):
            self.resize(self.size().boundedTo(room))
        self.lab.run.set_full_speed(settings.full_speed)
        self.pages.board_page.restore(settings)

    def _remember(self) -> None:
        update_settings(
            geometry=layout_to_text(self.saveGeometry()),
            full_speed=self.lab.run.full_speed,
            answers_hidden=self.lab.document.lesson.answers_hidden,
            **self.pages.board_page.settings(),
        )


def tool_bar(actions: Actions, document: Document) -> QToolBar:
    bar = named(QToolBar(tr("Tools")), "tool_bar", tr("Tools"))
    bar.setMovable(False)
    bar.setIconSize(QSize(18, 18))
    bar.toggleViewAction().setVisible(False)
    for group in (("file_open", "file_save", "file_print"), ("edit_undo", "edit_redo")):
        bar.addActions([actions[name] for name in group])
        bar.addSeparator()
    bar.addWidget(holder(padded(hbox(label(tr("Players"))), 2, 0)))
    bar.addWidget(_players_box(document))
    board_only = _add_board_buttons(bar, actions)
    actions["page_board"].toggled.connect(board_only.setVisible)
    spring = QWidget()
    spring.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
    bar.addWidget(spring)
    for page in BAR_PAGES:
        button = tool_button(actions[f"page_{page.name}"])
        keys = button.defaultAction().shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        button.defaultAction().setToolTip(f"{page.description} ({keys})")
        bar.addWidget(button)
    return bar


def _add_board_buttons(bar: QToolBar, actions: Actions) -> QAction:
    """They lead to the Board page, so on any other they would only be in the way."""
    watch = tool_button(actions["game_play"], words=True)
    watch.setObjectName("watch_button")
    watch.setProperty("outlined", True)
    simulate = tool_button(actions["simulate_million"])
    simulate.setProperty("primary", True)
    pause, stop = (tool_button(actions[name]) for name in ("pause", "stop"))
    return bar.addWidget(holder(padded(hbox(watch, simulate, pause, stop, gap=5), 14, 0)))


def _players_box(document: Document) -> QSpinBox:
    box = spin_box("players", tr("Players"), 1, MAX_PLAYERS, document.board.rules.players)
    box.valueChanged.connect(document.set_players)
    document.changed.connect(lambda: box.setValue(document.board.rules.players))
    return box


class StatusBar(QStatusBar):
    """Says what a click will do now, or a passing message."""

    def __init__(self) -> None:
        super().__init__()
        self._hint = ""
        self._words = named(ElidedLabel("muted"), "status_hint", tr("Hint"))
        self._message = QTimer(self, interval=MESSAGE_MS, singleShot=True)
        self._message.timeout.connect(lambda: self.set_hint(self._hint))
        self.setSizeGripEnabled(False)
        self.addPermanentWidget(holder(padded(hbox(self._words), 8, 0)), stretch=1)

    def set_hint(self, hint: str) -> None:
        self._hint = hint
        if not self._message.isActive():
            self._words.setText(hint)

    def say(self, message: str) -> None:
        self._words.setText(message)
        self._message.start()
        announce(self, message)
