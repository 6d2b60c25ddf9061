from dataclasses import replace

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from samples import with_rules
from snl_desktop import Board, load
from user import answering, click_at, press_button

THREE_GROUPS = "ladders = {3: 24, 30: 58}\nsnakes = {77: 12, 95: 61}\nextras = {1: 10, 2: 20}"


def part(dialog, name):
    return dialog.findChild(QWidget, f"import_{name}")


def click_item(dialog, group, row=None, *, on_tick):
    tree = part(dialog, "groups")
    item = tree.topLevelItem(group) if row is None else tree.topLevelItem(group).child(row)
    box = tree.visualItemRect(item)
    tick = QPoint(tree.visualRect(tree.indexFromItem(item)).left() + 10, box.center().y())
    click_at(tree.viewport(), tick if on_tick else box.center())
    QApplication.processEvents()


def paste(user, text, put_right):
    def answer(dialog):
        put_right(dialog)
        press_button(dialog, "Use this board")

    QApplication.clipboard().setText(text)
    with answering(answer):
        user.menu("edit_paste")
    return user.board


def test_an_import_is_previewed_and_never_overwrites_its_source(user, pick_file, tmp_path):
    source = pick_file(tmp_path / "class.snl")
    source.write_text("Class 5\n3 to 124\n")

    def preview(dialog):
        assert "124" in dialog.findChild(QWidget, "import_refusal").text()
        dialog.findChild(QWidget, "import_squares").setValue(144)
        assert (
            "Line 1: passed over Class 5" in dialog.findChild(QWidget, "import_notes").toPlainText()
        )
        press_button(dialog, "Use this board")

    with answering(preview):
        user.menu("file_open")
    saved = pick_file(tmp_path / "saved.snl")
    user.menu("file_save")
    assert load(saved) == Board({3: 124}, squares=144)
    assert source.read_text() == "Class 5\n3 to 124\n"


def test_copy_pastes_back_and_plain_jumps_keep_the_rules(open_window):
    board = replace(with_rules("classic", players=3, dice="2d6"), name="Ours ☂")
    user = open_window(board)
    user.keys("Ctrl+C")
    user.menu("file_new")
    with answering("Use this board", "Use this board"):
        user.keys("Ctrl+V")
        assert user.board == board
        QApplication.clipboard().setText("3-24 77-12")
        user.menu("edit_paste")
    assert user.board == Board({3: 24, 77: 12}, rules=board.rules)


def test_pasted_text_can_be_mended(user):
    def mend(dialog):
        assert "30" in dialog.findChild(QWidget, "import_refusal").text()
        editor = dialog.findChild(QWidget, "import_text")
        QTest.keyClick(editor, Qt.Key.Key_End)
        QTest.keyClicks(editor, "-58")
        user.until(lambda: dialog.reading)
        press_button(dialog, "Use this board")

    QApplication.clipboard().setText("3-24 30")
    with answering(mend):
        user.menu("edit_paste")
    assert user.board.jumps == {3: 24, 30: 58}


def test_a_damaged_workbook_is_refused(user, pick_file, tmp_path):
    pick_file(tmp_path / "a.xlsx").write_bytes(b"PK\x03\x04" + bytes(50))
    with answering("OK") as said:
        user.menu("file_open")
    assert "damaged workbook" in said[0]
    assert user.board == load("classic")


def test_groups_and_rows_can_be_ticked_and_unticked(user):
    def put_right(dialog):
        assert "passed over 'extras'" in part(dialog, "notes").toPlainText()
        click_item(dialog, 2, on_tick=True)
        click_item(dialog, 0, on_tick=True)
        click_item(dialog, 1, 0, on_tick=True)
        assert part(dialog, "found").text() == "Found 1 snake, 2 ladders."

    assert paste(user, THREE_GROUPS, put_right).jumps == {1: 10, 2: 20, 95: 61}


def test_a_row_can_be_unticked_by_keyboard_to_settle_a_refusal(user):
    def put_right(dialog):
        assert "square 20" in part(dialog, "refusal").text()
        tree = part(dialog, "groups")
        tree.setFocus()
        for key in (Qt.Key.Key_End, Qt.Key.Key_Space):
            QTest.keyClick(tree, key)
        user.until(lambda: dialog.reading)

    assert paste(user, "{20: 45, 30: 58, 20: 5}", put_right).jumps == {20: 45, 30: 58}


def test_start_and_end_swap_for_all_a_group_or_a_row(user):
    def put_right(dialog):
        press_button(dialog, "Swap start and end")
        user.until(lambda: dialog.reading.board.jumps == {24: 3, 58: 30, 12: 77, 61: 95})
        click_item(dialog, 0, on_tick=False)
        press_button(dialog, "Swap start and end")
        click_item(dialog, 1, 1, on_tick=False)
        press_button(dialog, "Swap start and end")

    assert paste(user, THREE_GROUPS, put_right).jumps == {3: 24, 30: 58, 12: 77, 95: 61}


def test_rival_groups_wait_for_a_choice(user):
    def put_right(dialog):
        assert dialog.reading is None
        assert "Tick" in part(dialog, "refusal").text()
        click_item(dialog, 1, on_tick=True)

    board = paste(user, "easy = {3: 24, 77: 12}\nhard = {5: 9, 99: 2}", put_right)
    assert board.jumps == {5: 9, 99: 2}


def test_an_assumed_size_is_said_to_be_and_setting_it_keeps_the_ticks(user):
    def put_right(dialog):
        assert "100 squares were assumed" in part(dialog, "notes").toPlainText()
        click_item(dialog, 1, on_tick=True)
        user.type_into(part(dialog, "squares"), "64")
        QTest.keyClick(part(dialog, "squares"), Qt.Key.Key_Tab)
        assert "assumed" not in part(dialog, "notes").toPlainText()

    board = paste(user, THREE_GROUPS, put_right)
    assert (board.jumps, board.squares) == ({3: 24, 30: 58}, 64)


def test_what_is_open_is_asked_in_the_preview(user):
    def settle(dialog):
        for answer in ("It has 42 squares", "It holds no jump"):
            assert dialog.reading is None
            press_button(dialog, answer)
        press_button(dialog, "Use this board")

    QApplication.clipboard().setText(
        "Wer 42 erreicht, gewinnt\n4-19\n39-21\nAuf 7 wird laut gesungen"
    )
    with answering(settle):
        user.menu("edit_paste")
    assert (user.board.jumps, user.board.squares) == ({4: 19, 39: 21}, 42)
