"""The groups of pairs that were found in a text, to be ticked, unticked and turned round."""

from dataclasses import replace

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from snl_desktop.files.reader.rows import Group, Pair
from snl_desktop.game.board import MAX_SQUARES
from snl_desktop.i18n import tr

NAME, START, END = range(3)
_TICKED, _UNTICKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked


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
        """Of the selected groups and rows, or of all if none is selected."""
        everything = not self.selectedItems()
        for group in self._groups:
            for row in group.rows:
                if everything or group.isSelected() or row.isSelected():
                    row.show_pair(replace(row.pair, start=row.pair.end, end=row.pair.start))

    def _note_change(self) -> None:
        self._settling.start()
