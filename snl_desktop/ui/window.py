"""The main window, which only wires the parts together."""

from functools import partial
from typing import Any, cast

from PySide6.QtCore import QByteArray, QMimeData, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QWidget

from snl_desktop.game.board import Board
from snl_desktop.ui.bars import PAGE_TITLES, StatusBar, tool_bar
from snl_desktop.ui.commands.editing import EditCommands
from snl_desktop.ui.commands.exports import Exports
from snl_desktop.ui.commands.files import FileCommands
from snl_desktop.ui.commands.help import bind_help
from snl_desktop.ui.commands.simulate import SimulateCommands
from snl_desktop.ui.dialogs.messages import APP_NAME
from snl_desktop.ui.pages.board.page import BoardPage
from snl_desktop.ui.pages.design import DesignPage
from snl_desktop.ui.pages.job_page import JobPage
from snl_desktop.ui.pages.page import Page
from snl_desktop.ui.pages.reproduction import ReproductionPage
from snl_desktop.ui.pages.survey.page import SurveyPage
from snl_desktop.ui.plots.plot import Plot
from snl_desktop.ui.state.lab import Lab
from snl_desktop.ui.state.recovery import Recovery
from snl_desktop.ui.state.settings import Settings, load_settings, update_settings
from snl_desktop.ui.state.worker import Worker
from snl_desktop.ui.widgets.actions import Actions
from snl_desktop.ui.widgets.naming import named
from snl_desktop.ui.widgets.theme import THEME_CHOICES, theme_manager

# Made when first shown, so that the window opens quickly.
STUDY_PAGES = {"survey": SurveyPage, "design": DesignPage, "study": ReproductionPage}
PAGE_HINTS = {
    "survey": "Point at a dot to see its board, and click to open it. Scroll to zoom.",
    "design": "Using a designed board can be undone.",
    "study": "Point at a dot to see its board, and click to open it.",
}


class MainWindow(QMainWindow):
    def __init__(self, board: Board) -> None:
        super().__init__()
        named(self, "window", APP_NAME)
        settings = load_settings()
        if not theme_manager().choice:
            theme_manager().choose(settings.theme if settings.theme in THEME_CHOICES else "system")
        actions = Actions(self)
        actions.fill(self.menuBar())
        lab = self.lab = Lab(board, actions, self)
        self.files, self.edits = FileCommands(lab, self), EditCommands(lab)
        self.recovery, self._exports = Recovery(lab.document, self), Exports(lab, self, self.page)
        SimulateCommands(lab, self)
        bind_help(actions, self)
        self._status, self._stack, self.board_page = (
            StatusBar(lab),
            QStackedWidget(),
            BoardPage(lab),
        )
        self._pages: dict[str, QWidget] = {}
        self._add_page("board", self.board_page)
        self._stack.setContentsMargins(10, 2, 10, 2)
        self.addToolBar(tool_bar(lab))
        self.setCentralWidget(self._stack)
        self.setStatusBar(self._status)
        self.setAcceptDrops(True)

        for page in PAGE_TITLES:
            actions.on(f"page_{page}", partial(self.show_page, page))
        for choice in THEME_CHOICES:
            actions.on(f"theme_{choice}", partial(self._choose_theme, choice))
        actions.on("study_reproduce", self._reproduce)
        actions.on("view_reset", self._reset_zoom)
        actions["view_hide_exact"].toggled.connect(lab.answers.set_hidden)
        lab.page_wanted.connect(self.show_page)
        lab.document.file_changed.connect(self._show_title)
        self.recovery.failed.connect(self._warn_unprotected)
        self.board_page.view.hint_changed.connect(self._show_hint)
        theme_manager().changed.connect(self._show_theme)
        self._restore(settings)
        self._show_title()
        self._show_theme()
        self.show_page("board")
        self.board_page.view.setFocus()

    def show_page(self, name: str) -> QWidget:
        if name not in self._pages:
            self._add_page(name, STUDY_PAGES[name](self.lab))
        self._stack.setCurrentWidget(self._pages[name])
        self.lab.actions[f"page_{name}"].setChecked(True)
        self._status.set_hint(PAGE_HINTS.get(name) or self.board_page.view.hint())
        return self._pages[name]

    def page(self) -> Page:
        return cast(Page, self._stack.currentWidget())

    def plots(self) -> list[Plot[Any]]:
        return list(self.page().findChildren(Plot))

    def shut_down(self) -> None:
        """End every thread, leaving the copy of any unsaved edits where it is."""
        self.hide()
        self.lab.playback.clear()
        self.lab.document.history.blockSignals(True)  # it would signal from its destructor
        self.recovery.flush()
        workers = self.findChildren(Worker)
        for worker in workers:
            worker.drop()
        for worker in workers:
            worker.shut_down()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.isVisible() and not self.files.may_discard():
            event.ignore()
            return
        self._remember()
        self.shut_down()
        self.recovery.close()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasUrls() or event.mimeData().hasText())

    def dropEvent(self, event: QDropEvent) -> None:
        # A copy, taken later: a dialog opened here would freeze the program that dragged.
        content = QMimeData()
        content.setText(event.mimeData().text())
        content.setUrls(event.mimeData().urls())
        QTimer.singleShot(0, self, partial(self.files.take, content))
        event.setDropAction(Qt.DropAction.CopyAction)  # never a move, which would delete the source
        event.accept()

    def _add_page(self, name: str, page: QWidget) -> None:
        self._pages[name] = page
        self._stack.addWidget(page)
        for plot in page.findChildren(Plot):
            plot.menu_wanted.connect(self._exports.show_plot_menu)

    def _reproduce(self) -> None:
        if isinstance(page := self.show_page("study"), JobPage):
            page.start()

    def _reset_zoom(self) -> None:
        for plot in self.plots():
            plot.reset_zoom()

    def _show_hint(self, hint: str) -> None:
        if self._stack.currentWidget() is self.board_page:
            self._status.set_hint(hint)

    def _choose_theme(self, choice: str) -> None:
        theme_manager().choose(choice)
        update_settings(theme=choice)

    def _show_theme(self) -> None:
        self.lab.actions[f"theme_{theme_manager().choice}"].setChecked(True)

    def _show_title(self) -> None:
        document = self.lab.document
        name = document.path.name if document.path else document.board.name[:80] or "Untitled"
        self.setWindowTitle(f"{name.replace('[*]', '[*][*]')}[*] – {APP_NAME}")
        self.setWindowModified(document.modified)

    def _warn_unprotected(self, reason: str) -> None:
        self.lab.said.emit(f"Save often: no safety copy of your edits could be kept. {reason}")

    def _restore(self, settings: Settings) -> None:
        def state(text: str) -> QByteArray:
            return QByteArray.fromBase64(text.encode(errors="replace"))

        if not self.restoreGeometry(state(settings.geometry)):
            self.resize(QSize(1280, 720).boundedTo(self.screen().availableSize()))
        self.board_page.splitter.restoreState(state(settings.splitter))
        self.board_page.drawer.open_tab(settings.tab)
        self.board_page.transport.speed.setValue(max(-99, min(settings.game_speed, 99)))
        self.lab.actions["simulate_full_speed"].setChecked(settings.full_speed)

    def _remember(self) -> None:
        update_settings(
            full_speed=self.lab.actions["simulate_full_speed"].isChecked(),
            game_speed=self.board_page.transport.speed.value(),
            geometry=bytes(self.saveGeometry().toBase64().data()).decode(),
            splitter=bytes(self.board_page.splitter.saveState().toBase64().data()).decode(),
            tab=self.board_page.drawer.current,
        )
