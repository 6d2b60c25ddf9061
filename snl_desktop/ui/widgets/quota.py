"""Fields for how many snakes and ladders a board is to have."""

from PySide6.QtWidgets import QWidget

from snl_desktop.game.board import MAX_SQUARES, Board
from snl_desktop.i18n import tr
from snl_desktop.studies.quota import JumpQuota
from snl_desktop.ui.widgets.fields import spin_box
from snl_desktop.ui.widgets.numbers import CountEdit


class QuotaFields:
    def __init__(self, page: str, max_offset: int | None) -> None:
        self._usual = JumpQuota.usual(Board().squares)
        most = MAX_SQUARES // 2
        self._snakes = spin_box(f"{page}_snakes", tr("Snakes"), 0, most, self._usual.snakes)
        self._ladders = spin_box(f"{page}_ladders", tr("Ladders"), 0, most, self._usual.ladders)
        self._offset = CountEdit(
            f"{page}_max_offset", tr("Greatest offset"), max_offset, tr("no limit")
        )
        self._offset.setToolTip(
            tr("Squares gained on all ladders less those lost on all snakes, ±")
        )

    def suit_size(self, squares: int) -> None:
        """Offer the usual numbers for this size, unless others have been chosen."""
        before, self._usual = self._usual, JumpQuota.usual(squares)
        if (self._snakes.value(), self._ladders.value()) == (before.snakes, before.ladders):
            self._snakes.setValue(self._usual.snakes)
            self._ladders.setValue(self._usual.ladders)

    def rows(self) -> list[tuple[str, QWidget]]:
        return [
            (tr("Snakes"), self._snakes),
            (tr("Ladders"), self._ladders),
            (tr("Greatest offset"), self._offset),
        ]

    def quota(self) -> JumpQuota:
        snakes, ladders = self._snakes.value(), self._ladders.value()
        return JumpQuota.checked(snakes, ladders, self._offset.optional_count())
