"""The main window, which only wires the parts together."""

from functools import partial
from typing import Any

from PySide6.QtCore import QMargins, QMimeData, QPoint, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QMenu

from snl_desktop.game.board import Board
from snl_desktop.i18n import tr
from snl_desktop.ui.bars import StatusBar, tool_bar
from snl_desktop.ui.commands import export, opening, saving
from snl_desktop.ui.commands.binding import MenuBinding
from snl_desktop.ui.commands.command import Context
from snl_desktop.ui.commands.menus import MENUS
from snl_desktop.ui.dialogs.messages import APP_NAME, may_end_game
from snl_desktop.ui.pages.stack import PageStack
from snl_desktop.ui.plots.plot import Plot
from snl_desktop.ui.state.lab import Lab
from snl_desktop.ui.state.settings import (
    Settings,
    layout_from_text,
    layout_to_text,
    load_settings,
    update_settings,
)
from snl_desktop.ui.state.task import close_tasks
from snl_desktop.ui.widgets.actions import Actions
from snl_desktop.ui.widgets.events import ShortcutsFirst
from snl_desktop.ui.widgets.naming import named
from snl_desktop.ui.widgets.text_size import text_size
from snl_desktop.ui.widgets.theme import THEME_CHOICES, theme_manager

FIRST_SHARE = 0.85  # of the screen, between these sizes
SMALLEST_FIRST, LARGEST_FIRST = QSize(1280, 720), QSize(1800, 1050)
FRAME = QMargins(4, 40, 4, 4)  # allowed for the title bar and border, unknown until it is shown
LONGEST_TITLE = 80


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
        MenuBinding(MENUS, self._context, self.menuBar(), self.commands)
        self.addActions(self.commands.menus["pages"].actions())  # so that their keys work
        ShortcutsFirst(self)
        self.addToolBar(tool_bar(self.commands, self.lab.document))
        self.setCentralWidget(self.pages)
        self.setStatusBar(self._status)
        self.setAcceptDrops(True)

        self.pages.said.connect(self._status.say)
        self.pages.hint_changed.connect(self._status.set_hint)
        self.pages.plot_menu_wanted.connect(self._show_plot_menu)
        self.lab.document.file_changed.connect(self._show_title)
        self.lab.recovery.failed.connect(self._warn_unprotected)
        self.pages.show_board_page().view.setFocus()
        self._restore(settings)
        self._show_title()

    def open_source(self, source: str) -> None:
        """A file, or the name of a preset."""
        opening.open_source(self._context, source)

    def shut_down(self) -> None:
        """End every thread, leaving the copy of any unsaved edits where it is."""
        self.hide()
        self.lab.playback.stop()
        self.lab.document.history.blockSignals(True)  # it would signal from its destructor
        self.lab.recovery.flush()
        close_tasks(self)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.isVisible() and not (self._may_end_game() and saving.may_discard(self._context)):
            event.ignore()
            return
        self._remember()
        self.shut_down()
        self.lab.recovery.close()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasUrls() or event.mimeData().hasText())

    def dropEvent(self, event: QDropEvent) -> None:
        # A copy, taken later: a dialog opened here would freeze the program that dragged.
        content = QMimeData()
        content.setText(event.mimeData().text())
        content.setUrls(event.mimeData().urls())
        QTimer.singleShot(0, self, partial(opening.take, self._context, content))
        event.setDropAction(Qt.DropAction.CopyAction)  # never a move, which would delete the source
        event.accept()

    def _may_end_game(self) -> bool:
        question = tr("Quit in the middle of a game?")
        return not self.lab.match.in_progress or may_end_game(self, question, tr("Quit"))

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
