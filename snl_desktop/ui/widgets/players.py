"""The number of players, as a control."""

from dataclasses import replace

from PySide6.QtWidgets import QSpinBox

from snl_desktop.game.rules import MAX_PLAYERS
from snl_desktop.ui.state.document import Document
from snl_desktop.ui.widgets.fields import spin_box


def players_box(document: Document, object_name: str) -> QSpinBox:
    box = spin_box(object_name, "Players", 1, MAX_PLAYERS, document.board.rules.players)

    def edit(players: int) -> None:
        board = document.board
        document.edit(replace(board, rules=replace(board.rules, players=players)), "change players")

    box.valueChanged.connect(edit)
    document.changed.connect(lambda: box.setValue(document.board.rules.players))
    return box
