"""A seeded random user, who checks after every deed that the figures are the board's own."""

import random
import time

from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, Qt
from PySide6.QtGui import QContextMenuEvent, QDropEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QTableView

from random_answers import TEXTS, random_answers
from snl_desktop.art.strokes import point
from snl_desktop.engine.exact.distribution import mean_turns
from snl_desktop.i18n import tr
from snl_desktop.text.numbers import number, short
from snl_desktop.ui.commands.menus import MENUS
from snl_desktop.ui.pages.stack import BAR_PAGES
from user import LEFT, NO_BUTTON, PATIENCE_MS, PLAIN, User, click_at, drag_between, move_mouse


def commands_named(*prefixes):
    names = (command.name for menu in MENUS for command in menu.commands())
    return [name for name in names if name.startswith(prefixes)]


ACTIONS = [
    *(f"page_{page.name}" for page in BAR_PAGES),
    *commands_named("game_", "overlay_", "view_", "board_", "preset_", "tool_"),
    *["tool_jumps"] * 3,
    *("edit_copy", "edit_remove_words", "edit_remove_jumps"),
    *["edit_undo"] * 3,
    *["page_board"] * 2,
    *("edit_redo", "edit_delete", "simulate_thousand", "simulate_million", "simulate_billion"),
    *("pause", "stop", "simulate_full_speed"),
]
RARE_ACTIONS = commands_named("page_study", "theme_", "text_")
DIALOG_ACTIONS = [
    *commands_named(
        "file_new", "file_open", "file_save", "file_print", "file_work", "export_", "help_"
    ),
    *("edit_list", "edit_cards", "edit_paste", "simulate_custom") * 2,
]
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
CHOSEN += ["rule_again_on", "rule_until", "rule_capture", "rule_questions", "rule_right_answers"]
PLOT_KEYS = ["Left", "Right", "PageDown", "End", "Plus", "Minus", "Return", "Escape"]
CLASSROOM_TYPED = {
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
    *("play_set_up", "play_add_computer", *("play_reveal", "play_right", "play_wrong") * 2),
]
KEYS = ["Left", "Right", "Up", "Down", "Return", "Return", "Escape", "PageUp", "Home", "End", "3"]
KEYS += ["A", "Delete"]
OVERLAY_CONTROLS = ["orders_obey", "overlay_values", "shortest_game_watch"]


class RandomUser(User):
    """Within `with`, it answers dialogs too, and keeps its files in `folder`."""

    def __init__(self, window, seed, folder):
        super().__init__(window, None)
        self.random = random.Random(seed)
        self.lab.random.seed(seed)
        self._opened, self._checked = self.board, None
        self._answers = random_answers(self.random, folder)

    def __enter__(self):
        self._answers.__enter__()
        return self

    def __exit__(self, *error):
        self._answers.__exit__(*error)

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
            self.use_context_menu: 3,
            self.use_overlay: 2,
            self.open_dialog: 2,
            self.resize: 1.5,
            self.drop_text: 0.3,
            self.use_rare_menu: 0.5,
        }
        self.random.choices(list(deeds), list(deeds.values()))[0]()
        self._note_what_was_opened()
        self.check()
        time.sleep(self.random.choice([0, 0, 0.001, 0.01]))  # unlike qWait, lets the jobs work
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        self.check()

    def check(self):
        """The figures on screen belong to the board on screen."""
        lab, board, results = self.lab, self.board, self.lab.results.current
        run = results.run
        assert run is None or run.board.plays_like(board)
        assert all(board.jumps[each.start] == each.end for each in results.jump_effects)
        compared = results.what_if.comparison.rows if results.what_if else ()
        assert not compared or compared[0].board == board
        assert self["players"].value() == board.rules.players
        assert all(0 <= square <= board.squares for square in lab.playback.squares)
        self._check_classroom(results)
        if not self.view.isVisible():
            return
        assert self.view.results.without_run() == results.without_run()
        if self["statistics"].isVisible():
            games = self.table("statistics").get(tr("Games"))
            assert games == ((number(run.games), "") if run else None)
        drawn = self["histogram"].data
        waiting = drawn.in_minutes and not results.timed
        assert (drawn.run, drawn.answer) == (run, None if waiting else results.answer)
        if results.hidden:
            return
        if results.answer is None:
            assert self.text("headline_mean") == "…"
            return
        if not results.answer.exact:
            assert results.answer.board.plays_like(board)
            assert self.text("headline_mean").startswith(("≈", tr("no mean")))
            return
        if self._checked is None or not self._checked[0].plays_like(board):
            self._checked = board, mean_turns(board)
        mean = self._checked[1]
        figure = self.text("headline_mean")
        assert figure.startswith(f"{short(mean)} ") if mean else not figure[0].isdigit()

    def undo_everything(self):
        while self.actions["edit_undo"].isEnabled():
            self.actions["edit_undo"].trigger()
        self.check()
        assert self.board == self._opened

    def _note_what_was_opened(self):
        if not self.lab.document.history.count():
            self._opened = self.board

    def _check_classroom(self, results):
        if self.window.pages.current_name == "classroom":
            if self["collected"].isVisible():
                marked = self["collected"].data.true_mean
                assert (marked and marked.at) == (results.answer and results.answer.mean)
            if self["matrix"].isVisible() and (matrix := self["matrix"].data.matrix):
                assert matrix.chain is results.chain

    def _spot(self, widget):
        return QPoint(self.random.randrange(widget.width()), self.random.randrange(widget.height()))

    def _mouse_on(self, widget):
        start, end = self._spot(widget), self._spot(widget)
        deed = self.random.choice([click_at, click_at, move_mouse, drag_between])
        deed(widget, start, end) if deed is drag_between else deed(widget, start)

    def _scroll(self, widget):
        at, turn = QPointF(self._spot(widget)), QPoint(0, self.random.choice([-360, 120, 600]))
        phase = Qt.ScrollPhase.NoScrollPhase
        event = QWheelEvent(at, at, QPoint(), turn, NO_BUTTON, PLAIN, phase, False)
        QApplication.sendEvent(widget, event)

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
        if name == "play_board" and seat in match.gone:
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

    def open_dialog(self):
        QApplication.clipboard().setText(self.random.choice(TEXTS))
        self.use_menu(DIALOG_ACTIONS)

    def drop_text(self):
        content = QMimeData()
        content.setText(self.random.choice(TEXTS))
        self.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, content, LEFT, PLAIN))

    def use_context_menu(self):
        page = self.window.pages.current
        viewports = [each.viewport() for each in (*page.plots(), *page.findChildren(QTableView))]
        if targets := [widget for widget in (self.view, *viewports) if widget.isVisible()]:
            widget = self.random.choice(targets)
            at = self._spot(widget)
            event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, widget.mapToGlobal(at))
            QApplication.sendEvent(widget, event)
        if menu := QApplication.activePopupWidget():
            action = self.random.choice(menu.actions())
            menu.close()
            action.trigger()

    def use_overlay(self):
        self.use_menu(commands_named("overlay_"))
        self["spread_turn"].setValue(self.random.randrange(60))
        self["game_speed"].setValue(self.random.randrange(-8, 25))
        if self[name := self.random.choice(OVERLAY_CONTROLS)].isVisible():
            self.click(name)

    def change_a_rule(self):
        self.actions["board_rules"].trigger()
        name = self.random.choice([*TYPED, *CHOSEN, "rule_chain", "rule_roll_again"])
        if not self[name].isEnabled() or (name.startswith("board_") and self.lab.playback.title):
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
            if self.random.random() < 0.3:
                self._scroll(plot.viewport())
            for key in self.random.sample(PLOT_KEYS, self.random.randrange(3)):
                QTest.keyClick(plot, getattr(Qt.Key, f"Key_{key}"))

    def use_tab(self):
        self.window.pages.show_page("board")
        names, bar = self.drawer.names, self.drawer.bar
        self.open_tab(self.random.choice([n for i, n in enumerate(names) if bar.isTabVisible(i)]))
        if self.drawer.current == "what_if":
            self.click(f"what_if_{self.random.choice(['changes', 'dice', 'players'])}")
            self._apply_a_change()
        if self.drawer.current == "pins" and self["unpin"].isEnabled():
            self.click("unpin")
        if self.drawer.current == "statistics":
            self.type_into("at_least", self.random.choice(["50, 80", "1", "1e9", "long"]))
        if self.drawer.current == "jumps":
            click_at(self["jumps"].viewport(), self._spot(self["jumps"].viewport()))
            for _ in range(self.random.randrange(4)):
                self._type_in_jumps()

    def _apply_a_change(self):
        time.sleep(self.random.choice([0, 0.15]))
        QApplication.processEvents()
        if rows := self.rows("what_if_table"):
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
        if self.lab.results.current.hidden:
            self.lab.results.hide_or_reveal()
        self.window.pages.show_page(page)
        for kind in ("snakes", "ladders"):
            self[f"{page}_{kind}"].setValue(self.random.choice([0, 1, 2, 9, 10]))
        if page == "survey":
            self["survey_simulate"].setChecked(self.random.random() < 0.2)
            self["survey_tabs"].setCurrentIndex(self.random.randrange(2))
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
