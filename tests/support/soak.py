"""A seeded random user. `python tests/support/soak.py 20000` runs a long soak in a real window."""

import random
import sys
import tempfile
import threading
import time
from pathlib import Path

import platformdirs
from PySide6.QtCore import QEvent, QPoint, Qt, QTimer, qInstallMessageHandler
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QPushButton

from snl_desktop.art.strokes import point
from snl_desktop.engine.exact.distribution import mean_turns
from snl_desktop.game.formatting import MISSING, short
from snl_desktop.ui.commands.menus import MENUS
from snl_desktop.ui.pages.catalogue import BAR_PAGES
from user import PATIENCE_MS, User, click_at, drag_between, move_mouse


def commands_named(*prefixes):
    names = (command.name for menu in MENUS for command in menu.commands())
    return [name for name in names if name.startswith(prefixes)]


ACTIONS = [
    *(f"page_{page.name}" for page in BAR_PAGES),
    *commands_named("game_", "overlay_", "view_", "board_", "preset_", "tool_"),
    *["tool_jumps"] * 3,
    *("edit_list", "edit_remove_words"),
    *["edit_undo"] * 3,
    *["page_board"] * 2,
    *("edit_redo", "edit_delete", "simulate_thousand", "simulate_million", "simulate_billion"),
    *("simulate_pause", "simulate_stop", "simulate_full_speed"),
]
RARE_ACTIONS = commands_named("page_study", "theme_", "text_")
TYPED = {
    "players": ["1", "2", "3", "8"],
    "rule_dice": ["d6", "d6", "d6", "2d6", "d1", "1,1,9", "d20", "a coin", "nonsense"],
    "rule_enter_on": ["any", "any", "6", "1, 2"],
    "board_size": ["10x10", "10x10", "10x10", "3x3", "5x6", "37", "20x20", "2x2", "0"],
    "board_name": ["", "<b>&amp;", "=1+1"],
    "time_limit": ["20", "0.5", "1e9", "soon"],
    "seconds_per_turn": ["5", "10"],
}
CHOSEN = ["rule_set", "rule_finish", "rule_start", "rule_three_in_a_row"]
CHOSEN += ["rule_again_on", "rule_until", "rule_capture"]
PLOT_KEYS = ["Left", "Right", "PageDown", "End", "Plus", "Minus", "Return", "Escape"]
CLASSROOM_TYPED = {
    "class_games": ["", "31, 18, 54", "Ann 0", "2.5 x", "999999999"],
    "class_guess": ["", "30", "1e14", "-1"],
    "bin_width": ["Auto", "1", "7", "1e12", "0"],
    "sample_size": ["2", "30", "1000"],
    "chain_power": ["0", "3", "10000"],
}
CLASSROOM_BUTTONS = [
    *(f"{view}_{deed}" for view in ("collect", "sample") for deed in (1, 10, 1000, "again")),
    *("reveal", "chain_copy", "chain_latex"),
]
SQUARES_TYPED = ["2", "7", "23", "58", "91", "0", "2.5", "x"]
PLAY_CONTROLS = [
    *["play_roll"] * 4,
    *("real_roll", "real_roll_1", "real_roll_6", "play_real_dice", "play_placing", "play_chances"),
    *("play_take_back", "play_new", "play_add", "play_again", "play_restart"),
]
KEYS = ["Left", "Right", "Up", "Down", "Return", "Return", "Escape", "PageUp", "Home", "End", "3"]
KEYS += ["A", "Delete"]


class RandomUser(User):
    def __init__(self, window, seed):
        super().__init__(window, None)
        self.random = random.Random(seed)
        self.lab.random.seed(seed)
        self.first, self._checked = self.board, None
        self._answerer = QTimer(window, interval=5)
        self._answerer.timeout.connect(self._answer_any_dialog)
        self._answerer.start()

    def until(self, condition):
        """There is no qtbot in a long soak."""
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.001)
            QApplication.processEvents()

    def step(self):
        deeds = {
            self.use_board: 30,
            self.use_menu: 30,
            self.play: 15,
            self.change_a_rule: 9,
            self.use_plot: 10,
            self.use_tab: 6,
            self.press_key: 10,
            self.teach: 6,
            self.start_study: 3,
            self.resize: 1.5,
            self.use_rare_menu: 0.5,
        }
        self.random.choices(list(deeds), list(deeds.values()))[0]()
        self.check()
        time.sleep(self.random.choice([0, 0, 0.001, 0.01]))  # unlike qWait, lets the jobs work
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        self.check()

    def check(self):
        """The figures on screen belong to the board on screen."""
        lab, board, figures = self.lab, self.board, self.lab.figures.current
        run = figures.run
        assert self.view.figures == figures
        assert run is None or run.board.plays_like(board)
        assert all(board.jumps[each.start] == each.end for each in figures.jump_effects)
        compared = figures.what_if.comparison.rows if figures.what_if else ()
        assert not compared or compared[0].board == board
        assert self["players"].value() == board.rules.players
        assert all(0 <= square <= board.squares for square in lab.playback.squares)
        assert self.table("statistics")["Games"][0] == (f"{run.games:,}" if run else "")
        drawn = self["histogram"].data
        waiting = drawn.in_minutes and not figures.timed
        assert (drawn.run, drawn.answer) == (run, None if waiting else figures.answer)
        if figures.hidden:
            return
        if figures.answer is None:
            assert self.text("headline_mean") == "…"
            return
        if not figures.answer.exact:
            assert figures.answer.board.plays_like(board)
            assert self.text("headline_mean").startswith(("≈", MISSING))
            return
        if self._checked is None or not self._checked[0].plays_like(board):
            self._checked = board, mean_turns(board)
        mean = self._checked[1]
        assert self.text("headline_mean") == (short(mean) if mean else MISSING)

    def undo_everything(self):
        while self.actions["edit_undo"].isEnabled():
            self.actions["edit_undo"].trigger()
        self.check()
        assert self.board == self.first

    def _answer_any_dialog(self):
        if dialog := QApplication.activeModalWidget():
            self.random.choice(dialog.findChildren(QPushButton)).click()

    def _spot(self, widget):
        return QPoint(self.random.randrange(widget.width()), self.random.randrange(widget.height()))

    def _mouse_on(self, widget):
        start, end = self._spot(widget), self._spot(widget)
        deed = self.random.choice([click_at, click_at, move_mouse, drag_between])
        deed(widget, start, end) if deed is drag_between else deed(widget, start)

    def use_board(self):
        self.window.pages.show_page("board")
        if self.view.editor.selected and self.random.random() < 0.3:
            grabbed = self.handle(self.random.choice(self.view.editor.selected))
            drag_between(self.view, grabbed, self._spot(self.view))
        else:
            self._mouse_on(self.view)

    def play(self):
        page, match = self.window.pages.show_page("play"), self.lab.match
        match.speed = 1000
        seat = self.random.choice(match.seats)
        names = [*PLAY_CONTROLS, f"play_remove_{seat}", f"play_square_{seat}", "play_board"]
        name = self.random.choice(names)
        if not (self[name].isVisible() and self[name].isEnabled()):
            return
        if name == "play_board":
            token = page.view.to_pixels.map(point(page.view.token_places()[seat].centre))
            drag_between(page.view, token.toPoint(), self._spot(page.view))
        elif name in ("real_roll", f"play_square_{seat}"):
            self.type_into(name, self.random.choice(SQUARES_TYPED))
        else:
            self.click(name)
        assert len(match.squares) == match.board.rules.players
        assert match.has_begun or match.board == self.board

    def use_menu(self, names=ACTIONS):
        self.actions[self.random.choice(names)].trigger()

    def use_rare_menu(self):
        self.use_menu(RARE_ACTIONS)

    def change_a_rule(self):
        self.actions["board_rules"].trigger()
        name = self.random.choice([*TYPED, *CHOSEN, "rule_chain", "rule_roll_again"])
        if not self[name].isEnabled():
            return
        if name in TYPED:
            self.type_into(name, self.random.choice(TYPED[name]))
        elif name in CHOSEN:
            QTest.keyClick(self[name], self.random.choice([Qt.Key.Key_Up, Qt.Key.Key_Down]))
        else:
            self.click(name)

    def use_plot(self):
        if plots := [plot for plot in self.window.pages.current.plots() if plot.isVisible()]:
            plot = self.random.choice(plots)
            self._mouse_on(plot.viewport())
            for key in self.random.sample(PLOT_KEYS, self.random.randrange(3)):
                QTest.keyClick(plot, getattr(Qt.Key, f"Key_{key}"))

    def use_tab(self):
        self.window.pages.show_page("board")
        names, bar = self.drawer.names, self.drawer.bar
        self.open_tab(self.random.choice([n for i, n in enumerate(names) if bar.isTabVisible(i)]))
        if self.drawer.current == "what_if":
            self.click(f"what_if_{self.random.choice(['changes', 'dice', 'players'])}")
            self._apply_a_change()
        if self.drawer.current == "jumps":
            click_at(self["jumps"].viewport(), self._spot(self["jumps"].viewport()))
            for _ in range(self.random.randrange(4)):
                self._type_in_jumps()

    def _apply_a_change(self):
        time.sleep(self.random.choice([0, 0.15]))
        QApplication.processEvents()
        if rows := self["what_if_table"].rows():
            self.click_cell("what_if_table", self.random.randrange(len(rows)), len(rows[0]) - 1)

    def _type_in_jumps(self):
        table = self["jumps"]
        QTest.keyClick(table, Qt.Key.Key_Return)
        for editor in table.findChildren(QLineEdit):
            if editor.isVisible():
                QTest.keyClicks(editor, self.random.choice(SQUARES_TYPED))
                QTest.keyClick(editor, self.random.choice([Qt.Key.Key_Return, Qt.Key.Key_Escape]))

    def press_key(self):
        box = self["label_box"]
        QTest.keyClick(
            box if box.isVisible() else self.view,
            getattr(Qt.Key, f"Key_{self.random.choice(KEYS)}"),
        )

    def teach(self):
        self.window.pages.show_page("classroom")
        self["classroom_views"].setCurrentIndex(self.random.randrange(3))
        self["chain_steps"].setCurrentIndex(self.random.randrange(4))
        QApplication.processEvents()
        for name in self.random.sample([*CLASSROOM_BUTTONS, *CLASSROOM_TYPED], 7):
            if not (self[name].isVisible() and self[name].isEnabled()):
                continue
            if name in CLASSROOM_TYPED:
                self.type_into(name, self.random.choice(CLASSROOM_TYPED[name]))
            else:
                self.click(name)
        self._mouse_on(self["chain_board"])
        self.use_plot()

    def start_study(self):
        page = self.random.choice(["survey", "design"])
        self.lab.figures.set_hidden(False)
        self.window.pages.show_page(page)
        for kind in ("snakes", "ladders"):
            self[f"{page}_{kind}"].setValue(self.random.choice([0, 1, 2, 9, 10]))
        if page == "design":
            self["design_goal"].setCurrentIndex(self.random.randrange(5))
            self["design_deadline"].setChecked(self.random.random() < 0.5)
            self.click("design_more")
            self["design_time_limit"].setText("1")
        extra = "design_use" if page == "design" else "outliers_open"
        name = self.random.choice([f"{page}_start", f"{page}_start", f"{page}_stop", extra])
        if self[name].isEnabled():
            self.click(name)

    def resize(self):
        self.window.resize(self.random.randint(900, 1600), self.random.randint(560, 1000))


def resident_mb():
    return int(Path("/proc/self/statm").read_text().split()[1]) / 256


def main(steps, seed=1):
    from snl_desktop.ui.app import Session, make_application

    faults = []
    qInstallMessageHandler(lambda kind, context, message: faults.append(message))
    sys.excepthook = lambda *error: (faults.append(error[1]), sys.__excepthook__(*error))
    session = Session(make_application())
    user = RandomUser(session.open_window(), seed)
    try:
        for step in range(1, steps + 1):
            user.step()
            assert not faults, f"step {step}: {faults}"
            if step % 1000 == 0:
                print(f"{step} steps, {resident_mb():.0f} MB", flush=True)
        user.undo_everything()
    finally:
        session.end()
    assert not faults, faults
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("snl-")]
    print("No crash, warning or leaked thread.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        platformdirs.user_config_path = platformdirs.user_state_path = lambda *_: Path(home)
        main(*map(int, sys.argv[1:]))
