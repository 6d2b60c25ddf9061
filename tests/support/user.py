"""Uses a window as a person would: through mouse and key events."""

from contextlib import contextmanager

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QColor, QContextMenuEvent, QImage, QKeySequence, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QMenu, QWidget

from snl_desktop.art.strokes import point
from snl_desktop.game.lesson import ClassGame
from snl_desktop.ui.state.task import Task

LEFT, NO_BUTTON = Qt.MouseButton.LeftButton, Qt.MouseButton.NoButton
PLAIN = Qt.KeyboardModifier.NoModifier
PATIENCE_MS = 30_000


def move_mouse(widget, at, held=NO_BUTTON):
    at = QPointF(at)
    event = QMouseEvent(QEvent.Type.MouseMove, at, widget.mapToGlobal(at), NO_BUTTON, held, PLAIN)
    QApplication.sendEvent(widget, event)


def click_at(widget, at):
    move_mouse(widget, at)
    QTest.mouseClick(widget, LEFT, PLAIN, at)


def drag_between(widget, start, end):
    move_mouse(widget, start)
    QTest.mousePress(widget, LEFT, PLAIN, start)
    for at in ((start + end) / 2, end):
        move_mouse(widget, at, LEFT)
    QTest.mouseRelease(widget, LEFT, PLAIN, end)


def pixels(picture):
    """Of a widget or an image, row by row."""
    image = picture.grab().toImage() if isinstance(picture, QWidget) else picture
    image = image.convertToFormat(QImage.Format.Format_RGB32)
    return np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), -1).copy()


def share_of_colour(picture, colour):
    """How much of a widget or image is in just this colour."""
    return float((pixels(picture) == QColor(colour).rgb()).mean())


def readout(plot, x, y):
    return plot.chart.read(QPointF(x, y)).text


def drawn(plot, kind):
    """The plot's first series of this kind, or None."""
    return next((series for series in plot.chart.series if isinstance(series, kind)), None)


def press_button(dialog, text):
    (button,) = (
        b for b in dialog.findChildren(QAbstractButton) if b.text().replace("&", "") == text
    )
    assert button.isEnabled()
    QTest.mouseClick(button, LEFT)


def choose_from(menu, name):
    (action,) = (a for a in menu.actions() if name in (a.objectName(), a.text()))
    assert action.isEnabled()
    QTest.mouseClick(menu, LEFT, PLAIN, menu.actionGeometry(action).center())


@contextmanager
def answering(*answers):
    """Answer the dialogs that open within, in order: with a button's text, or a function.

    Yields a list that fills with the text of each message box.
    """
    waiting, seen, failures = list(answers), [], []

    def look_for_dialog():
        dialog = QApplication.activeModalWidget()
        if dialog is None or dialog.property("answered"):
            return
        if dialog.accessibleName().startswith(
            ("Reading", "Working")
        ):  # it shows only on a busy machine
            return
        dialog.setProperty("answered", True)
        dialog.finished.connect(lambda: dialog.setProperty("answered", False))
        seen.append(dialog.text() if hasattr(dialog, "text") else "")
        # From a timer of its own, since the answer may open another dialog.
        QTimer.singleShot(0, dialog, lambda: respond(dialog))

    def respond(dialog):
        try:
            answer = waiting.pop(0)
            press_button(dialog, answer) if isinstance(answer, str) else answer(dialog)
        except Exception as error:
            failures.append(error)
            dialog.done(0)

    timer = QTimer(interval=5)
    timer.timeout.connect(look_for_dialog)
    timer.start()
    try:
        yield seen
    finally:
        timer.stop()
    assert (failures, waiting) == ([], []), seen


class User:
    def __init__(self, window, qtbot):
        self.window, self.lab, self._qtbot = window, window.lab, qtbot
        self.actions = window.commands
        self.view, self.drawer = window.pages.board_page.view, window.pages.board_page.drawer

    @property
    def board(self):
        return self.lab.board

    def __getitem__(self, name):
        (widget,) = self.window.findChildren(QWidget, name)
        return widget

    def text(self, name):
        with self.looking_at(self[name]) as widget:
            return widget.text()

    @contextmanager
    def looking_at(self, widget):
        """Open a widget's tab for a moment, since a shut one is not kept up to date."""
        drawer, before = self.drawer, self.drawer.current
        holding = next(
            (tab.name for tab in drawer.tabs if tab.content.isAncestorOf(widget)), before
        )
        if holding == before:
            yield widget
            return
        drawer.open_tab(holding)
        yield widget
        drawer.open_tab(before) if before else drawer.set_open(False)

    def until(self, condition):
        self._qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE_MS)

    def activate(self, window):
        """A compositor grants the keyboard some time after it shows a window. Until then,
        no widget has the focus.
        """
        window.activateWindow()
        if QApplication.platformName() == "wayland":
            QTest.qWait(30)
            if not window.isActiveWindow():  # after a dialog, Weston waits for a real click
                window.windowHandle().hide()
                window.windowHandle().show()
        self.until(window.isActiveWindow)

    def settle(self):
        self.until(lambda: not any(task.busy for task in self.window.findChildren(Task)))
        self.view.repaint()
        self.until(lambda: self.view.ready)

    def corner(self, square):
        """A spot of the square that is clear of a jump's end there."""
        box = self.view.to_pixels.mapRect(self.view.shape.box(square))
        return (box.topLeft() + QPointF(box.width(), box.height()) * 0.12).toPoint()

    def handle(self, square):
        return self.view.to_pixels.map(point(self.view.shape.anchor(square))).toPoint()

    def centre(self, square):
        return self.view.to_pixels.map(point(self.view.shape.centre(square))).toPoint()

    def on_body(self, start, done):
        spine = self.view.shape.spine(start, self.board.jumps[start])
        return self.view.to_pixels.map(point(spine.at(done))).toPoint()

    def right_click(self, at):
        """Returns the menu that opens."""
        event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, self.view.mapToGlobal(at))
        QApplication.sendEvent(self.view, event)
        return QApplication.activePopupWidget()

    def plot_menu(self, plot, text):
        """Choose from a plot's own menu, opened by its key."""
        event = QContextMenuEvent(QContextMenuEvent.Reason.Keyboard, QPoint(), QPoint(50, 50))
        QApplication.sendEvent(self[plot], event)
        choose_from(QApplication.activePopupWidget(), text)

    def click_squares(self, *squares):
        for square in squares:
            click_at(self.view, self.centre(square))

    def click(self, name):
        widget = self[name]
        assert widget.isVisible()
        assert widget.isEnabled()
        QTest.mouseClick(widget, LEFT, PLAIN, QPoint(8, widget.height() // 2))

    def keys(self, *keys):
        """To whatever has the focus, shortcuts included."""
        self.activate(self.window)
        for key in keys:
            QTest.keySequence(self.window.windowHandle(), QKeySequence(key))

    def type_into(self, name, text):
        widget = self[name] if isinstance(name, str) else name
        widget = widget.lineEdit() if isinstance(widget, QComboBox) else widget
        assert widget.isVisible(), name
        self.activate(widget.window())
        widget.setFocus()
        widget.selectAll()
        QTest.keyClick(widget, Qt.Key.Key_Delete)
        QTest.keyClicks(widget, text)
        if isinstance(name, str):
            QTest.keyClick(widget, Qt.Key.Key_Return)

    def type_keys(self, text):
        """To whatever has the focus, with \\n for Enter and \\t for Tab."""
        self.keys(*({"\n": "Return", "\t": "Tab"}.get(key, key) for key in text))

    def choose(self, name, text):
        combo = self[name]
        combo.showPopup()
        combo.view().setCurrentIndex(combo.model().index(combo.findText(text), 0))
        QTest.keyClick(combo.view(), Qt.Key.Key_Return)

    def menu(self, name, within=None):
        """Open the menu that holds an action, and click it."""
        if within is None:
            action = self.actions[name]
            menu = next(o for o in action.associatedObjects() if isinstance(o, QMenu))
        else:
            menu = self.actions.menus[within]
        menu.popup(self.window.mapToGlobal(QPoint(30, 30)))
        choose_from(menu, name)

    def go_to(self, page):
        self.click(f"page_{page}_button")

    def design(self):
        """Quickly, by asking for little."""
        self.go_to("design")
        if not self["design_tolerance"].isVisible():
            self.click("design_more")
        self.type_into("design_tolerance", "1")
        self.click("design_start")
        self.settle()

    def open_rules(self):
        if not self["rules_panel"].isVisible():
            self.click("board_change_rules")
        QApplication.processEvents()

    def open_tab(self, name):
        bar = self.drawer.bar
        QApplication.processEvents()  # a tab that has just been listed has no place yet
        if self.drawer.current != name:
            index = self.drawer.names.index(name)
            assert bar.isTabVisible(index)
            click_at(bar, bar.tabRect(index).center())
        QApplication.processEvents()

    def table(self, name):
        return {row[0]: row[1:] for row in self.rows(name)}

    def rows(self, name):
        """As they are shown."""
        with self.looking_at(self[name] if isinstance(name, str) else name) as table:
            model = table.model()
            rows, columns = range(model.rowCount()), range(model.columnCount())
            return [tuple(model.index(r, c).data() for c in columns) for r in rows]

    def click_cell(self, name, row, column=0):
        table = self[name]
        cell = table.model().index(row, column)
        table.scrollTo(cell)
        click_at(table.viewport(), table.visualRect(cell).center())

    def click_heading(self, name, column):
        header = self[name].horizontalHeader()
        at = QPoint(header.sectionViewportPosition(column) + 12, header.height() // 2)
        click_at(header.viewport(), at)

    def pixel_in(self, plot, x, y):
        return self[plot].mapFromScene(self[plot].box.mapViewToScene(QPointF(x, y)))

    def simulate(self, action="simulate_thousand"):
        self.lab.run.set_full_speed(True)
        self.menu(action)
        self.settle()
        return self.lab.run.tally

    def add_class_games(self, *lengths):
        games = tuple(ClassGame(length=length) for length in lengths)
        self.lab.document.edit_class(games, "", "")
