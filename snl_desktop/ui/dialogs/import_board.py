"""Shows how a text was read, and lets it be mended, before it becomes the board."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QPlainTextEdit, QWidget

from snl_desktop.files.loading import DEFAULT_SQUARES, Reading, read_text
from snl_desktop.game.board import MAX_SQUARES, MIN_SQUARES
from snl_desktop.game.errors import InputError
from snl_desktop.game.wording import jump_counts, rules_summary
from snl_desktop.ui.board.picture import BoardPicture
from snl_desktop.ui.widgets.fields import set_quietly, spin_box
from snl_desktop.ui.widgets.labels import ElidedLabel, label, set_or_hide
from snl_desktop.ui.widgets.layouts import Stretched, form, hbox, padded, vbox
from snl_desktop.ui.widgets.naming import named

MOST_NOTES = 300
LONGEST_EDITABLE = 100_000  # characters; laying out more would freeze the dialog


def _notes(reading: Reading) -> list[str]:
    board, warnings = reading.board, (*reading.warnings, *reading.board.warnings)
    notes = [*warnings[:MOST_NOTES]] or ["Every number in the text was used."]
    if warnings[MOST_NOTES:]:
        notes.append(f"…and {len(warnings) - MOST_NOTES:,} more.")
    if not reading.has_size:
        notes.append("The text gives no size.")
    if reading.has_rules:
        notes.append(f"Rules: {rules_summary(board.rules)}.")
    return notes


class ImportDialog(QDialog):
    def __init__(self, parent: QWidget, text: str, source: str) -> None:
        super().__init__(parent)
        named(self, "import_dialog", "Import a board")
        self.setWindowTitle("Import a board")
        self.reading: Reading | None = None
        self._text, self._picture = text, BoardPicture("No board yet")
        self._chosen_squares: int | None = None
        self._picture.setMinimumSize(360, 380)
        self._editor = named(QPlainTextEdit(tabChangesFocus=True), "import_text", "The text")
        self._editor.setPlaceholderText("Type jumps here, such as 3-24 77-12")
        self._editor.setPlainText(
            text[: LONGEST_EDITABLE // 10] if text[LONGEST_EDITABLE:] else text
        )
        self._editor.setReadOnly(len(text) > LONGEST_EDITABLE)
        self._found = named(label(wrap=True), "import_found", "What was read")
        self._refusal = named(label(tone="danger", wrap=True), "import_refusal", "Why not")
        self._notes = named(QPlainTextEdit(readOnly=True), "import_notes", "Lines passed over")
        self._squares = spin_box(
            "import_squares", "Squares", MIN_SQUARES, MAX_SQUARES, DEFAULT_SQUARES
        )
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self._accept = buttons.addButton("Use this board", QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self._use)
        buttons.rejected.connect(self.reject)
        title = ElidedLabel(scale=1.2)
        title.setText(source)
        below = (
            self._found,
            self._refusal,
            Stretched(self._notes, 2),
            form(("Squares", self._squares)),
        )
        right = vbox(title, Stretched(self._editor, 3), *below, buttons)
        self.setLayout(padded(hbox(Stretched(self._picture), Stretched(right), gap=14)))
        self.resize(860, 480)
        self._typing = QTimer(self, interval=250, singleShot=True)
        self._typing.timeout.connect(self._read)
        self._editor.textChanged.connect(self._typing.start)
        self._squares.valueChanged.connect(self._choose_squares)
        self._read()
        (self._accept if self.reading else self._editor).setFocus()

    def _choose_squares(self, squares: int) -> None:
        self._chosen_squares = squares
        self._read()

    def _use(self) -> None:
        self._read()
        if self.reading is not None:
            self.accept()

    def _read(self) -> None:
        text = self._editor.toPlainText() if self._editor.document().isModified() else self._text
        try:
            self.reading, refusal = read_text(text, self._chosen_squares), ""
        except InputError as error:
            self.reading, refusal = None, str(error)
        board = self.reading.board if self.reading else None
        set_or_hide(self._found, f"Found {jump_counts(board)}." if board else "")
        set_or_hide(self._refusal, refusal if text.strip() else "")
        self._picture.show_board(board)
        self._notes.setPlainText("\n".join(_notes(self.reading)) if self.reading else "")
        self._notes.setVisible(board is not None)
        self._accept.setEnabled(board is not None)
        if board is not None:
            set_quietly(self._squares, board.squares)
