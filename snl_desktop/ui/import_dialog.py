"""Shows how a text was read before it becomes the board."""

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QPlainTextEdit, QWidget

from snl_desktop.files.loading import DEFAULT_SQUARES, Reading, read_text
from snl_desktop.files.tables import jumps_text
from snl_desktop.game.board import MAX_SQUARES, MIN_SQUARES
from snl_desktop.game.values import InputError
from snl_desktop.game.wording import jump_counts, rules_summary
from snl_desktop.ui import widgets as w
from snl_desktop.ui.board.layer import BoardPicture

MOST_NOTES = 300


class ImportDialog(QDialog):
    def __init__(self, parent: QWidget, text: str, source: str) -> None:
        super().__init__(parent)
        w.name(self, "import_dialog", "Import a board")
        self.setWindowTitle("Import a board")
        self.reading: Reading | None = None
        self._text, self._picture = text, BoardPicture("Nothing to show")
        self._picture.setMinimumSize(360, 380)
        self._found = w.name(w.label(wrap=True), "import_found", "What was read")
        self._refusal = w.name(w.label(tone="danger", wrap=True), "import_refusal", "Why not")
        self._notes = w.name(QPlainTextEdit(readOnly=True), "import_notes", "Lines passed over")
        self._notes.setTabChangesFocus(True)
        self._squares = w.spin_box(
            "import_squares", "Squares", MIN_SQUARES, MAX_SQUARES, DEFAULT_SQUARES
        )
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self._accept = buttons.addButton("Use this board", QDialogButtonBox.ButtonRole.AcceptRole)
        self._accept.setObjectName("import_accept")
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        title = w.ElidedLabel(scale=1.2)
        title.setText(source)
        size = w.form(("Squares", self._squares))
        right = w.column(title, self._found, self._refusal, size, (self._notes, 1), buttons)
        self.setLayout(w.padded(w.row((self._picture, 1), (right, 1), gap=14)))
        self.resize(800, 440)
        self._read(None)
        if self.reading is not None:
            self._squares.setValue(self.reading.board.squares)
        self._squares.valueChanged.connect(self._read)

    def _read(self, squares: int | None) -> None:
        refusal, notes = "", []
        try:
            reading = self.reading = read_text(self._text, squares)
        except InputError as error:
            self.reading, refusal = None, str(error)
        else:
            board, warnings = reading.board, (*reading.warnings, *reading.board.warnings)
            notes = [*warnings[:MOST_NOTES]] or ["Every number in the text was used."]
            if warnings[MOST_NOTES:]:
                notes.append(f"…and {len(warnings) - MOST_NOTES:,} more.")
            if not reading.has_size and squares is None:
                notes.append(f"The text gives no size, so the board has {board.squares} squares.")
            if reading.has_rules:
                notes.append(f"Rules: {rules_summary(board.rules)}.")
            notes += ["", jumps_text(board.jumps.items())]
        found = self.reading.board if self.reading else None
        w.say(self._found, f"Found {jump_counts(found)}." if found else "")
        w.say(self._refusal, refusal)
        self._picture.show_board(found)
        self._notes.setPlainText("\n".join(notes) if found else self._numbered_text())
        self._accept.setEnabled(found is not None)

    def _numbered_text(self) -> str:
        lines = self._text.splitlines()[:MOST_NOTES]
        return "\n".join(f"{number}:  {line[:200]}" for number, line in enumerate(lines, 1))
