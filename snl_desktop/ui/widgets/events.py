"""Event filters, through which a widget follows its font, its visibility or the menus' keys."""

from collections.abc import Callable
from typing import Protocol

from PySide6.QtCore import QEvent, QObject, Qt, Signal, SignalInstance
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QComboBox, QLineEdit, QWidget

from snl_desktop.ui.state.results import Results, ResultsSource
from snl_desktop.ui.widgets.theme import application

FIELDS = QLineEdit, QAbstractSpinBox, QComboBox
ENTER_KEYS = Qt.Key.Key_Return, Qt.Key.Key_Enter
CLIPBOARD_KEYS = QKeySequence.StandardKey.Copy, QKeySequence.StandardKey.Paste


class ResultsView(Protocol):
    def show_results(self, results: Results) -> None: ...


class InSight(QObject):
    """Calls `refresh` at each signal while a widget is in sight, and as it comes into sight."""

    changed = Signal(bool)  # whether it is in sight

    def __init__(
        self, widget: QWidget, refresh: Callable[[], None], *signals: SignalInstance
    ) -> None:
        super().__init__(widget)
        self._refresh = refresh
        self._in_sight = False
        widget.installEventFilter(self)
        for signal in signals:
            signal.connect(self._follow)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == (QEvent.Type.Hide if self._in_sight else QEvent.Type.Show):
            self._in_sight = not self._in_sight
            self.changed.emit(self._in_sight)
            self._follow()
        return False

    def _follow(self) -> None:
        if self._in_sight:
            self._refresh()


def feed(
    view: ResultsView, source: ResultsSource, part: Callable[[Results], object] | None = None
) -> InSight:
    """Show a view the results while it is in sight. With `part`, only when that has changed."""
    shown: object = None

    def refresh() -> None:
        nonlocal shown
        if part is None or part(source.current) != shown:
            shown = part(source.current) if part else None
            view.show_results(source.current)

    assert isinstance(view, QWidget)
    return InSight(view, refresh, source.changed)


class _FontWatcher(QObject):
    def __init__(self, widget: QWidget, measure: Callable[[], None]) -> None:
        super().__init__(widget)
        self._measure = measure
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FontChange:
            self._measure()
        return False


def follow_font(widget: QWidget, measure: Callable[[], None]) -> None:
    """Call `measure` now, and whenever the widget's font changes."""
    _FontWatcher(widget, measure)
    measure()


def keep_digits_wide(widget: QWidget, digits: int) -> None:
    def measure() -> None:
        widget.setFixedWidth(digits * widget.fontMetrics().horizontalAdvance("0"))

    follow_font(widget, measure)


def finish_typing() -> None:
    """Make a field take what has been typed in it, as leaving it would."""
    field = QApplication.focusWidget()
    if isinstance(field, FIELDS):
        field.clearFocus()
        if field.isVisible():  # a table's editor has closed by now
            field.setFocus()


def offer_keys(keys: str) -> bool:
    """Whether the widget with the focus has a use for this shortcut, and has acted on it."""
    widget = QApplication.focusWidget()
    if widget is None:
        return False
    chord = QKeySequence(keys)[0]  # type: ignore[index]
    press = QKeyEvent(QEvent.Type.KeyPress, chord.key(), chord.keyboardModifiers())
    widget.event(press)  # sendEvent would find the shortcut again
    return press.isAccepted()


class ShortcutsFirst(QObject):
    """Makes a field give way to the menus' shortcuts, unless it holds unfinished typing."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        application().focusChanged.connect(self._watch)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
            return False
        line = watched if isinstance(watched, QLineEdit) else watched.findChild(QLineEdit)
        if line is None or not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            return False
        return not line.isModified() and not any(map(event.matches, CLIPBOARD_KEYS))

    def _watch(self, old: QWidget | None, new: QWidget | None) -> None:
        if isinstance(new, FIELDS):
            new.installEventFilter(self)
