"""While answers are hidden, nothing that can be seen or exported depends on them."""

import csv
import json
import math
from functools import partial
from typing import NamedTuple

import numpy as np
from PySide6.QtWidgets import QApplication, QWidget

from snl_desktop import load
from snl_desktop.art.chart_painting import PICTURE, PICTURE_FRAME, paint_picture
from snl_desktop.art.pictures import image_of
from snl_desktop.engine.exact import chain
from snl_desktop.engine.runtime import batches
from snl_desktop.engine.simulation.run import new_run
from snl_desktop.game.lesson import Lesson
from snl_desktop.game.setup import GameSetup
from snl_desktop.ui.board import canvas
from snl_desktop.ui.pages.stack import PAGES
from snl_desktop.ui.state import run
from user import answering, pixels, readout

FAINT = 12  # of 255; edges on the board come out a few levels apart from one window to the next
STRAY = 2  # pixels that may differ by more, on the edge of a letter


class View(NamedTuple):
    picture: np.ndarray
    words: list
    exported: list

    def matches(self, other):
        alike = np.count_nonzero(np.abs(self.picture - other.picture) > FAINT) <= 3 * STRAY
        return alike and (self.words, self.exported) == (other.words, other.exported)


def slow_down_exact_answers(monkeypatch):
    """As if a token dozed through half its turns. The games that are played stay as they were."""
    real = chain.turn_endings

    def dozing(token):
        endings = real(token)
        return (endings + np.eye(*endings.shape)) / 2

    monkeypatch.setattr(chain, "turn_endings", dozing)


def a_lesson_under_way(user):
    user.settle()
    user.lab.document.set_lesson(Lesson(pins=(load("empty"),), guess=25))
    user.add_class_games(3, 31, 18)
    user.menu("overlay_turns_left")
    user.lab.run.set_full_speed(True)
    user.lab.run.start(new_run(GameSetup.of(user.board), 100, seed=1))
    page = user.window.pages.show_page("classroom")
    page.collect.collection.add(10)
    page.sampling.collection.add(50)
    user.settle()
    user.menu("view_hide_exact")
    return user


def look(user):
    """The page's pixels, its tips, and each plot's read-out and exported picture."""
    user.settle()
    page = user.window.pages.current
    if focused := QApplication.focusWidget():
        focused.clearFocus()
    QApplication.processEvents()
    tips = [each.toolTip() for each in page.findChildren(QWidget)]
    view = View(pixels(page).view(np.uint8).astype(np.int16), words=tips, exported=[])
    for plot in page.plots():
        if plot.isVisible() and plot.data is not None:
            view.words.extend(readout(plot, stop.x(), stop.y()) for stop in plot.stops())
            draw = partial(paint_picture, chart=plot.chart_for(PICTURE_FRAME))
            view.exported.append(hash(pixels(image_of(draw, PICTURE, scale=1)).tobytes()))
    return view


def tour(user):
    seen = {}
    for entry in PAGES:
        user.window.pages.show_page(entry.name)
        tabs = {"board": "tabs", "classroom": "classroom_views"}.get(entry.name)
        for index in range(user[tabs].count()) if tabs else [0]:
            if tabs:
                user[tabs].setCurrentIndex(index)
            seen[entry.name, index] = look(user)
    return seen


def test_changing_the_exact_answer_changes_nothing_until_it_is_revealed(open_window, monkeypatch):
    monkeypatch.setattr(canvas, "SLICE_SECONDS", math.inf)  # no board is seen half painted
    monkeypatch.setattr(batches, "BATCH_SECONDS", 1000)  # the running mean has a point a batch
    monkeypatch.setattr(run, "chosen_seed", lambda _: 1)
    hidden, revealed = [], []
    for _ in range(2):
        user = a_lesson_under_way(open_window())
        hidden.append(tour(user))
        user.click("hidden_reveal")
        assert user["study_page"].isVisible()
        user.go_to("classroom")
        revealed.append(look(user))
        user.window.hide()
        slow_down_exact_answers(monkeypatch)
    assert [view for view in hidden[0] if not hidden[0][view].matches(hidden[1][view])] == []
    assert not revealed[0].matches(revealed[1])


def test_exports_and_the_warning_of_a_slow_run_keep_the_secret(open_window, pick_file, tmp_path):
    user = open_window(load("slowest"))
    user.menu("view_hide_exact")
    with answering("OK") as told:
        user.menu("export_results_csv")
    assert "only games are exported" in told[0]
    assert not user.actions["export_matrix"].isEnabled()
    with answering():
        run = user.simulate()
    pick_file(tmp_path / "results.csv")
    user.menu("export_results_csv")
    rows = list(csv.DictReader((tmp_path / "results.csv").read_text().splitlines()))
    assert {row["exact_probability"] + row["exact_cumulative"] for row in rows} == {""}
    assert len(rows) == run.horizon
    pick_file(tmp_path / "results.json")
    user.menu("export_results_json")
    results = json.loads((tmp_path / "results.json").read_text())
    assert (results["exact"], results["simulated"]["games"]) == (None, 1000)
