"""The field in which a square's label is typed, on the square itself."""

from PySide6.QtCore import QRect, QRectF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from snl_desktop.game.board import MAX_LABEL_LENGTH
from snl_desktop.i18n import tr
from snl_desktop.ui.board.editor import Editor
from snl_desktop.ui.state.document import Document
from snl_desktop.ui.widgets.accessibility import named
from snl_desktop.ui.widgets.events import ENTER_KEYS

LEAST_WIDTH = 170  # pixels
_STILL_WRITING = Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason


class LabelBox(QLineEdit):
    left = Signal(int, int)  # by a key: from which square, and how many to go on by
    list_pasted = Signal()

    def __init__(self, view: QWidget, editor: Editor, document: Document) -> None:
        super().__init__(view)
        named(self, "label_box", tr("Words on the square"))
        self.square: int | None = None
        self._view = view
        self._editor = editor
        self._document = document
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setPlaceholderText(tr("Up to {most} characters", most=MAX_LABEL_LENGTH))
        self.hide()
        document.changed.connect(self._close)

    def open(self, square: int, typed: str) -> None:
        """What is `typed` replaces the label, as in a spreadsheet. Words that were refused stay
        on show until they are shortened or given up.
        """
        if self._keep():
            self.square = square
            self.setText(typed or self._document.board.labels.get(square, ""))
            self.setModified(bool(typed))
            if not typed:
                self.selectAll()
        self.show()
        self.setFocus()

    def cover(self, square: QRectF) -> None:
        """Lie over the lower part of a square, given in pixels."""
        width, height = max(LEAST_WIDTH, round(square.width())), self.sizeHint().height() + 4
        left = min(round(square.center().x() - width / 2), self._view.width() - width)
        top = round(square.top() + 0.65 * square.height() - height / 2)
        self.setGeometry(QRect(max(left, 0), max(top, 0), width, height))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        pasted = (
            QApplication.clipboard().text() if event.matches(QKeySequence.StandardKey.Paste) else ""
        )
        if event.key() in ENTER_KEYS:
            self._leave(steps=1)
        elif event.key() == Qt.Key.Key_Escape:
            self._leave(steps=0, keep=False)
        elif "\n" in pasted.strip() or "\t" in pasted.strip():
            self._leave(steps=0, keep=False)
            self.list_pasted.emit()
        else:
            super().keyPressEvent(event)
            event.accept()  # or the board would act on a key that the field has no use for

    def focusNextPrevChild(self, forwards: bool) -> bool:
        self._leave(steps=1 if forwards else -1)
        return True

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in _STILL_WRITING:
            self._keep()

    def _leave(self, steps: int, keep: bool = True) -> None:
        square = self.square
        if square is not None and (not keep or self._keep()):
            self._close()
            self.left.emit(square, steps)

    def _keep(self) -> bool:
        """Put the words on the board and close, unless they are refused."""
        if self.square is not None and not self._editor.write(self.square, self.text()):
            return False
        self._close()
        return True

    def _close(self) -> None:
        self.square = None
        if self.hasFocus():
            self._view.setFocus()
        self.hide()
