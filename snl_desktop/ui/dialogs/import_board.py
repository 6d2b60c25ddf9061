"""Shows how a text was read, and lets that be put right, before it becomes the board."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QHeaderView,
    QPlainTextEdit,
    QPushButton,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from snl_desktop.files.board_file import SIZE_ASSUMED, Reading
from snl_desktop.files.importing import DEFAULT_SQUARES, Draft
from snl_desktop.files.loading import contents_of, read_contents
from snl_desktop.files.reader.doubts import OpenLineError, OpenSizeError
from snl_desktop.files.reader.rows import Group, Pair
from snl_desktop.game.board import MAX_SQUARES, MIN_SQUARES
from snl_desktop.game.checks import InputError
from snl_desktop.i18n import tr, trn
from snl_desktop.text.numbers import number
from snl_desktop.text.wording import jump_counts, rules_summary
from snl_desktop.ui.board.canvas import BoardPicture
from snl_desktop.ui.widgets.accessibility import named
from snl_desktop.ui.widgets.buttons import button
from snl_desktop.ui.widgets.fields import set_quietly, spin_box
from snl_desktop.ui.widgets.labels import ElidedLabel, Notice, refusal_notice
from snl_desktop.ui.widgets.layouts import Stretched, form, hbox, padded, vbox

NAME, START, END = range(3)
_TICKED, _UNTICKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked
MOST_NOTES = 300
LONGEST_EDITABLE = 100_000  # characters; laying out more would freeze the dialog


class _PairItem(QTreeWidgetItem):
    def __init__(self, pair: Pair, *, ticked: bool) -> None:
        super().__init__()
        self.setCheckState(NAME, _TICKED if ticked else _UNTICKED)
        self.show_pair(pair)

    def show_pair(self, pair: Pair) -> None:
        self.pair = pair
        self.setText(NAME, tr("Ladder") if pair.end > pair.start else tr("Snake"))
        self.setText(START, str(pair.start))
        self.setText(END, str(pair.end))


class _GroupItem(QTreeWidgetItem):
    def __init__(self, group: Group) -> None:
        super().__init__()
        self._group = group
        name, line = group.name or tr("Pairs"), group.pairs[0].line
        self.setText(NAME, tr("{name} (line {line})", name=name, line=line) if line else name)
        # More rows than any board holds would only make ticking slow.
        self.rows = [_PairItem(pair, ticked=group.taken) for pair in group.pairs[:MAX_SQUARES]]
        self.addChildren([*self.rows])
        self.setFlags(self.flags() | Qt.ItemFlag.ItemIsAutoTristate)

    def as_chosen(self) -> Group:
        ticked = [row.pair for row in self.rows if row.checkState(NAME) == _TICKED]
        if not ticked:
            return replace(self._group, taken=False)
        return replace(self._group, pairs=ticked + self._group.pairs[MAX_SQUARES:], taken=True)


class GroupTree(QTreeWidget):
    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._groups: list[_GroupItem] = []
        self.setHeaderLabels([tr("Found in the text"), tr("Start"), tr("End")])
        self.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        self.setUniformRowHeights(True)
        self.header().setStretchLastSection(False)
        self.header().setDefaultSectionSize(self.fontMetrics().horizontalAdvance("0" * 8))
        self.header().setSectionResizeMode(NAME, QHeaderView.ResizeMode.Stretch)
        # Ticking a group changes each of its rows, which should count as one edit.
        self._settling = QTimer(self, interval=0, singleShot=True)
        self._settling.timeout.connect(self.edited)
        self.itemChanged.connect(self._note_change)

    def show_groups(self, groups: list[Group]) -> None:
        self.clear()
        self._groups = [_GroupItem(group) for group in groups]
        self.addTopLevelItems([*self._groups])
        # With several groups, all their names should be in view.
        if len(groups) == 1 or sum(len(group.pairs) + 1 for group in groups) <= 28:
            self.expandAll()

    def chosen_groups(self) -> list[Group]:
        return [item.as_chosen() for item in self._groups]

    def swap_ends(self) -> None:
        """Swap the ends of the selected groups and rows, or of all if none is selected."""
        everything = not self.selectedItems()
        for group in self._groups:
            for row in group.rows:
                if everything or group.isSelected() or row.isSelected():
                    row.show_pair(replace(row.pair, start=row.pair.end, end=row.pair.start))

    def _note_change(self) -> None:
        self._settling.start()


def _notes(reading: Reading) -> list[str]:
    board, warnings = reading.board, (*reading.warnings, *reading.board.warnings)
    notes = [tr(SIZE_ASSUMED)] if reading.size_assumed else []
    notes += warnings[:MOST_NOTES] or [tr("Nothing in the text was passed over.")]
    if warnings[MOST_NOTES:]:
        notes.append(tr("…and {count} more.", count=number(len(warnings) - MOST_NOTES)))
    if reading.has_rules:
        notes.append(tr("Rules: {rules}.", rules=rules_summary(board.rules)))
    return notes


def _has_squares(squares: int) -> str:
    return trn("It has {n} square", "It has {n} squares", squares)


class ImportDialog(QDialog):
    def __init__(self, parent: QWidget, text: str, source: str) -> None:
        super().__init__(parent)
        named(self, "import_dialog", tr("Import a board"))
        self.setWindowTitle(tr("Import a board"))
        self.reading: Reading | None = None
        self._contents: dict[str, Any] | Draft | None = None
        self._chosen_squares: int | None = None
        self._picture = BoardPicture(tr("No board yet"))
        self._editor = named(QPlainTextEdit(tabChangesFocus=True), "import_text", tr("The text"))
        self._editor.setPlaceholderText(tr("Type jumps here, such as 3-24 77-12"))
        is_too_long = len(text) > LONGEST_EDITABLE
        self._editor.setPlainText(text[: LONGEST_EDITABLE // 10] if is_too_long else text)
        self._editor.setReadOnly(is_too_long)
        self._groups = named(GroupTree(), "import_groups", tr("Pairs found in the text"))
        self._swap = named(QPushButton(tr("Swap start and end")), "import_swap")
        self._swap.setToolTip(
            tr("Turn round the selected groups and rows, or all if none is selected")
        )
        self._swap.setAutoDefault(False)
        self._squares = spin_box(
            "import_squares", tr("Squares"), MIN_SQUARES, MAX_SQUARES, DEFAULT_SQUARES
        )
        self._found = Notice("import_found", tr("What was read"))
        self._refusal = refusal_notice("import_refusal")
        self._left_out: frozenset[int] = frozenset()
        self._doubt: InputError | None = None
        self._settle = button("", "import_settle", self._agree)
        self._hundred = button(
            _has_squares(DEFAULT_SQUARES),
            "import_hundred",
            lambda: self._choose_squares(DEFAULT_SQUARES),
        )
        self._notes = named(
            QPlainTextEdit(readOnly=True), "import_notes", tr("Notes on the reading")
        )
        buttons = QDialogButtonBox()
        buttons.addButton(tr("Cancel"), QDialogButtonBox.ButtonRole.RejectRole)
        self._accept = buttons.addButton(
            tr("Use this board"), QDialogButtonBox.ButtonRole.AcceptRole
        )
        self._lay_out(source, buttons)

        self._typing = QTimer(self, interval=250, singleShot=True)
        self._typing.timeout.connect(self._read_edited_text)
        self._editor.textChanged.connect(self._typing.start)
        self._groups.edited.connect(self._show_board)
        self._swap.clicked.connect(self._groups.swap_ends)
        self._squares.valueChanged.connect(self._choose_squares)
        buttons.accepted.connect(self._use)
        buttons.rejected.connect(self.reject)
        self._read(text)
        (self._accept if self.reading else self._editor).setFocus()

    def _lay_out(self, source: str, buttons: QDialogButtonBox) -> None:
        title = ElidedLabel(scale=1.2)
        title.setText(source)
        self._picture.setMinimumSize(300, 320)
        below = vbox(
            self._found, self._refusal, self._settle, self._hundred, Stretched(self._notes)
        )
        text = vbox(title, Stretched(self._editor, 3), Stretched(below, 2))
        corrections = hbox(self._swap, form((tr("Squares"), self._squares)))
        groups = vbox(Stretched(self._groups, 1), corrections)
        columns = Stretched(text, 3), Stretched(groups, 3), Stretched(self._picture, 4)
        self.setLayout(padded(vbox(Stretched(hbox(*columns, gap=14), 1), buttons)))
        self.resize(1080, 520)

    def _choose_squares(self, squares: int) -> None:
        self._chosen_squares = squares
        self._show_board()

    def _agree(self) -> None:
        if isinstance(self._doubt, OpenSizeError):
            self._choose_squares(self._doubt.size)
        elif isinstance(self._doubt, OpenLineError):
            self._left_out |= {self._doubt.line}
            self._show_board()

    def _use(self) -> None:
        if self._typing.isActive():
            self._read_edited_text()
        self._show_board()
        if self.reading is not None:
            self.accept()

    def _read_edited_text(self) -> None:
        self._typing.stop()
        self._left_out = frozenset()
        self._read(self._editor.toPlainText())

    def _read(self, text: str) -> None:
        try:
            self._contents = contents_of(text)
        except InputError as error:
            self._contents = None
            self._show(None, error.reason)
        draft = self._contents if isinstance(self._contents, Draft) else Draft()
        self._groups.show_groups(draft.groups)
        self._groups.setVisible(not isinstance(self._contents, dict))
        self._swap.setVisible(not isinstance(self._contents, dict))
        self._swap.setEnabled(bool(draft.groups))
        if self._chosen_squares is None:
            set_quietly(
                self._squares, min(draft.sizes.get("squares", DEFAULT_SQUARES), MAX_SQUARES)
            )
        self._show_board()

    def _show_board(self) -> None:
        contents = self._contents
        if contents is None:
            return
        if isinstance(contents, Draft):
            contents = replace(
                contents, groups=self._groups.chosen_groups(), left_out=self._left_out
            )
            if contents.groups and not any(group.taken for group in contents.groups):
                self._show(None, tr("Tick the pairs that are the board's snakes and ladders."))
                return
        try:
            self._show(read_contents(contents, self._chosen_squares), "")
        except InputError as error:
            self._show(None, error.reason, error)

    def _show(self, reading: Reading | None, refusal: str, doubt: InputError | None = None) -> None:
        self.reading, self._doubt = reading, doubt
        size = doubt.size if isinstance(doubt, OpenSizeError) else None
        self._settle.setText(_has_squares(size) if size else tr("It holds no jump"))
        self._settle.setVisible(isinstance(doubt, OpenSizeError | OpenLineError))
        self._hundred.setVisible(size is not None)
        board = reading.board if reading else None
        self._found.setText(tr("Found {jumps}.", jumps=jump_counts(board)) if board else "")
        self._refusal.setText(refusal if self._editor.toPlainText().strip() else "")
        self._picture.show_board(board)
        self._notes.setPlainText("\n".join(_notes(reading)) if reading else "")
        self._notes.setVisible(board is not None)
        self._accept.setEnabled(board is not None)
        if board is not None:
            set_quietly(self._squares, board.squares)
