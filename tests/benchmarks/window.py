"""Measures the real window. Each measurement is a fresh process that prints one JSON object."""

import json
import sys
import tempfile
import time
from functools import partial
from itertools import pairwise
from pathlib import Path


def peak_mb():
    """Linux's rusage would count the parent's memory from before this program began."""
    if sys.platform == "linux":
        return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) / 2**10
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20


def bare():
    import pyqtgraph
    from PySide6.QtWidgets import QApplication, QMainWindow

    app, window = QApplication([]), QMainWindow()
    window.setCentralWidget(pyqtgraph.PlotWidget())
    window.resize(1280, 720)
    window.show()
    return {"shown": painted(app, window)}


def painted(app, window):
    while not window.windowHandle().isExposed():
        app.processEvents()
    window.repaint()
    return time.time()


class Driver:
    """The application as it starts for a user, with a 2 ms timer that notices stalls."""

    def __init__(self):
        from snl_desktop.ui.app import Session, make_application

        self.app = make_application()
        self.session = Session(self.app)
        self.window = self.session.open_window()
        self.lab, self.asked = self.window.lab, 0
        self.shown = painted(self.app, self.window)

    def warmed(self):
        self.session.begin(None)
        self.longest_stall(lambda: None, lambda: not self.session.precompiler.busy)
        self.lab.run.set_full_speed(True)
        return self

    def longest_stall(self, action, finished):
        """In ms: the longest gap between ticks, from `action` until `finished`."""
        from PySide6.QtCore import QEventLoop, Qt, QTimer

        loop, ticks = QEventLoop(), []

        def tick():
            ticks.append(time.perf_counter())
            if len(ticks) == 1:
                action()
            elif len(ticks) > 20 and finished():
                loop.quit()

        timer = QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
        timer.timeout.connect(tick)
        timer.start()
        loop.exec()
        timer.stop()
        return 1000 * max(b - a for a, b in pairwise(ticks))

    def idle(self):
        from snl_desktop.ui.state.task import Task

        self.asked += 1  # only now and then, since looking is slow
        tasks = self.window.findChildren(Task) if self.asked % 25 == 0 else None
        return (
            tasks
            and not any(task.busy for task in tasks)
            and self.window.pages.board_page.view.ready
        )

    def find(self, name):
        from PySide6.QtWidgets import QWidget

        return self.window.findChild(QWidget, name)


def shown():
    driver = Driver()
    driver.session.end()
    return {"shown": driver.shown}


def running():
    import threading

    driver = Driver().warmed()
    lab, result = driver.lab, {}
    until = time.time() + 3
    result["idle_stall"] = driver.longest_stall(lambda: None, lambda: time.time() > until)
    for name in ("million", "billion"):
        start = driver.window.commands[f"simulate_{name}"].trigger
        result[f"{name}_stall"] = driver.longest_stall(start, lambda: not lab.run.running)
        result[f"{name}_mb"] = peak_mb()
    result["rate"] = lab.run.tally.games / lab.run.tally.seconds
    driver.longest_stall(
        driver.window.commands["simulate_billion"].trigger, lambda: lab.run.tally.games > 5e7
    )
    began = time.perf_counter()
    driver.window.commands["stop"].trigger()
    while any(thread.name.startswith("snl-batch") for thread in threading.enumerate()):
        time.sleep(0.0005)
    result["stop"] = 1000 * (time.perf_counter() - began)
    driver.session.end()
    return result


def edit_cost():
    """Processor time for adding or removing a ladder. It uses only what every release has."""
    driver = Driver()
    document, costs = driver.lab.document, []

    def cost_of(action):
        began, until = time.process_time(), time.time() + 0.25
        driver.longest_stall(action, lambda: time.time() > until)
        return 1000 * (time.process_time() - began)

    for end in range(52, 62):
        for board in (document.board.with_jump(12, end), document.board):
            costs.append(cost_of(partial(document.edit, board, "")) - cost_of(lambda: None))
    driver.session.end()
    return {"edit": sorted(costs)[len(costs) // 2]}


def editing():
    import random

    from snl_desktop import Board, Rules
    from snl_desktop.studies.quota import JumpQuota
    from snl_desktop.ui.board.intent import StartJump

    driver = Driver().warmed()
    lab, view, result = driver.lab, driver.window.pages.board_page.view, {}
    for players in (1, 3):
        driver.find("players").setValue(players)
        driver.longest_stall(lambda: view.editor.perform(StartJump(12)), driver.idle)
        times = []
        for square in range(20, 100):
            began = time.perf_counter()
            view.editor.aim(square)
            while ":" not in view.editor.note.text:
                driver.app.processEvents()
            view.repaint()
            times.append(1000 * (time.perf_counter() - began))
        result[f"what_if_{players}"] = sorted(times)[len(times) // 2]
    jumps = dict(JumpQuota(150, 150, 0).random_jumps(range(1, 1024), random.Random(1)))
    large = Board(jumps, squares=1024, rules=Rules(players=2))
    driver.window.pages.board_page.drawer.open_tab("jumps")
    driver.window.commands["overlay_visits"].trigger()
    for warming in (large.without_jump(min(jumps)), Board()):
        driver.longest_stall(lambda board=warming: lab.document.edit(board, ""), driver.idle)
    result["large_stall"] = driver.longest_stall(lambda: lab.document.edit(large, ""), driver.idle)
    driver.session.end()
    return result


def pages():
    from snl_desktop.game.lesson import ClassGame  # which the last release, run here too, lacks

    """The longest stall on each page: in opening it for the first time, and in its work."""
    driver = Driver().warmed()
    commands, match = driver.window.commands, driver.lab.match

    def press(name):
        return lambda: driver.find(name).click()

    def fill(name, text):
        return lambda: driver.find(name).setText(text)

    def turn_to(name, index):
        return lambda: driver.find(name).setCurrentIndex(index)

    def open_tab(name):
        return lambda: driver.window.pages.board_page.drawer.open_tab(name)

    deeds = {
        "board": [
            lambda: driver.find("players").setValue(4),
            press("board_change_rules"),
            press("rule_roll_again"),
            *map(open_tab, ("jumps", "players", "what_if")),
            press("what_if_dice"),
            press("what_if_chart"),
            commands["edit_undo"].trigger,
            *[commands["game_forward"].trigger] * 2,
        ],
        "play": [press("play_roll")] * 5,
        "classroom": [
            *map(press, ("collect_1", "collect_100", "collect_1000")),
            lambda: driver.window.lab.document.edit_class((ClassGame(length=31),) * 5, "", ""),
            turn_to("classroom_views", 1),
            *map(press, ("sample_10", "sample_1000")),
            turn_to("classroom_views", 2),
            *(turn_to("chain_steps", step) for step in (1, 2, 3)),
        ],
        "design": [
            press("design_start"),
            turn_to("design_goal", 4),
            fill("design_time_limit", "3"),
            press("design_start"),
        ],
        "survey": [press("survey_start"), fill("survey_boards", "200k"), press("survey_start")],
        "study": [press("study_start")],
    }

    def finished():
        return driver.idle() and not (match.motion or driver.lab.playback.motion)

    result = {}
    for page, actions in deeds.items():
        opening = driver.longest_stall(partial(driver.window.pages.show_page, page), finished)
        working = [driver.longest_stall(action, finished) for action in actions]
        result[f"using the {page} page"] = max(working)
        if page != "board":  # which is open from the start
            result[f"first opening the {page} page"] = opening
    driver.session.end()
    return result


def first_start():
    """Someone who asks for a million games the moment that the window opens."""
    from snl_desktop.studies.design.run import DESIGN_CODE

    driver = Driver()
    run, began, result = driver.lab.run, time.time(), {}

    def begin():
        driver.session.begin(None)
        driver.window.commands["simulate_million"].trigger()

    def has_run():
        if run.played:
            result.setdefault("games", 1000 * (time.time() - began))
        return run.played and not run.running

    result["stall"] = driver.longest_stall(begin, has_run)
    result["million"] = time.time() - began
    driver.longest_stall(lambda: None, DESIGN_CODE.is_ready)
    result["design"] = time.time() - began
    driver.longest_stall(lambda: None, lambda: not driver.session.precompiler.busy)
    result["compiled"] = time.time() - began
    driver.session.end()
    return result


def closing_early():
    driver = Driver()
    until = time.time() + 2.5
    driver.longest_stall(lambda: driver.session.begin(None), lambda: time.time() > until)
    began = time.perf_counter()
    driver.session.end()
    return {"closing": 1000 * (time.perf_counter() - began)}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:  # away from the user's settings and unsaved boards
        import platformdirs

        platformdirs.user_config_path = platformdirs.user_state_path = lambda *_: Path(home)
        print(json.dumps(globals()[sys.argv[1]]()))
