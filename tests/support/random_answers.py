"""Fills in and answers any dialog at random. It keeps to one folder, and never prints."""

from contextlib import ExitStack, contextmanager
from unittest import mock

from PySide6.QtCore import QTimer
from PySide6.QtPrintSupport import QPrinterInfo
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QFileDialog,
    QLineEdit,
    QPlainTextEdit,
    QWidget,
)

TEXTS = [
    "3-24 77-12 40-61",
    "start,end\n4,14\n17,7\n30,2",
    "ladders = {2: 9, 5: 20}\nsnakes = {18: 3}\nscores = [(1, 2)]",
    "cat\ndog\n3 × 4\n<b>&amp;\n=1+1",
    "5-9 9-5",
    "7 × 8\t56\nGo back 3\t\nMiss a turn\t🐍",
    "Name\tGuess\tTurns\nAna\t30\t28\nBo\t12\t4o",
    "nothing to read",
    "",
]
WORDS = ["", "7", "2,500", "1e5", "-1", "<i>Ann's</i> 🐍"]
FILE_NAMES = ["one", "two.snl", "board[1]", "missing/three"]
KINDS = QAbstractButton, QComboBox, QLineEdit, QPlainTextEdit


@contextmanager
def random_answers(random, folder):
    def to_write(parent, title, suggestion, kinds):
        return str(folder / random.choice(FILE_NAMES)), random.choice(kinds.split(";;"))

    def to_open(*_):
        boards = sorted(folder.glob("*.snl"))
        return str(random.choice([*boards, folder / "missing.snl"])), ""

    def look_for_dialog():
        if dialog := QApplication.activeModalWidget():
            # From a timer of its own, since a button may open another dialog.
            QTimer.singleShot(0, dialog, lambda: _use_a_control(dialog, random))

    timer = QTimer(interval=10)
    timer.timeout.connect(look_for_dialog)
    with ExitStack() as stack:
        stack.enter_context(mock.patch.object(QFileDialog, "getSaveFileName", to_write))
        stack.enter_context(mock.patch.object(QFileDialog, "getOpenFileName", to_open))
        stack.enter_context(mock.patch.object(QPrinterInfo, "availablePrinterNames", list))
        stack.callback(timer.stop)
        timer.start()
        yield


def _use_a_control(dialog, random):
    if dialog is not QApplication.activeModalWidget():
        return
    controls = [
        widget
        for widget in dialog.findChildren(QWidget)
        if isinstance(widget, KINDS) and widget.isVisible() and widget.isEnabled()
    ]
    match control := random.choice(controls):
        case QAbstractButton():
            control.click()
        case QComboBox():
            control.setCurrentIndex(random.randrange(control.count()))
        case QLineEdit():
            control.setText(random.choice(WORDS))
        case QPlainTextEdit() if not control.isReadOnly():
            control.setPlainText(random.choice(TEXTS))
