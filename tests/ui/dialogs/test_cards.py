"""From a list to a game, and the dialog of question cards."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from snl_desktop import analyze, load
from snl_desktop.game.board import Board
from user import answering, press_button


def part(dialog, name):
    return dialog.findChild(QWidget, name)


def test_a_quiz_of_ten_minutes_takes_one_dialog(user):
    def fill_in(dialog):
        part(dialog, "list_text").setPlainText("\n".join(f"7 × {n}\t{7 * n}" for n in range(1, 13)))
        part(dialog, "list_players").setValue(4)
        user.until(part(dialog, "list_use").isEnabled)
        assert "about 10 minutes" in part(dialog, "list_summary").text()
        press_button(dialog, "Use the list")

    with answering(fill_in):
        user.menu("edit_list")
    board = user.board
    assert (board.rules.players, board.rules.questions, board.cards[7]) == (
        4,
        "jumps",
        ("7 × 8", "56"),
    )
    assert (board.labels[8], len(board.labels)) == ("7 × 8", board.squares)
    assert analyze(board).minutes == pytest.approx(10, rel=0.06)
    user.menu("edit_undo")
    assert user.board == load("classic")


def test_cards_are_typed_and_pasted_and_undone(user):
    def fill_in(dialog):
        user.activate(dialog)
        for text in ("<b>Peru?", "Lima", "q" * 301):
            QTest.keyClick(dialog.focusWidget(), text[0])
            QTest.keyClicks(dialog.focusWidget(), text[1:])
            QTest.keyClick(dialog.focusWidget(), Qt.Key.Key_Return)
        assert "300 characters" in part(dialog, "cards_refusal").text()
        QApplication.clipboard().setText("front\tback\nhund\tdog")
        press_button(dialog, "Paste")
        press_button(dialog, "Use the cards")

    with answering(fill_in, "Add these"):
        user.menu("edit_cards")
    assert user.board.cards == (("hund", "dog"), ("<b>Peru?", "Lima"))
    assert user.board.rules.questions == "jumps"
    user.menu("edit_undo")
    assert user.board == load("classic")


def test_an_order_is_offered_its_jump(open_window):
    user = open_window(Board(labels={12: "Go back 3"}))
    assert not open_window()["orders_obey"].isVisible()
    user.click("orders_obey")
    assert (user.board.jumps, user["orders_obey"].isVisible()) == ({12: 9}, False)
