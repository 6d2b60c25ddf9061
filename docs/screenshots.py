"""Makes the manual's pictures from the real app: .venv/bin/python docs/screenshots.py"""

import sys
import tempfile
from pathlib import Path

import platformdirs
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QWidget

from snl_desktop import load
from snl_desktop.engine.simulation.run import new_run
from snl_desktop.game.lesson import ClassGame, Lesson
from snl_desktop.game.setup import GameSetup
from snl_desktop.ui.app import Session, make_application
from snl_desktop.ui.state.task import Task
from snl_desktop.ui.widgets.theme import theme_manager


def wait(milliseconds):
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def main(folder):
    session = Session(make_application())
    theme_manager().choose("light")
    window = session.open_window()
    window.resize(1280, 720)
    lab, page = window.lab, window.pages.board_page

    def find(name):
        return window.findChild(QWidget, name)

    def settle():
        wait(200)
        while any(task.busy for task in window.findChildren(Task)) or not page.view.ready:
            wait(50)
        wait(400)

    def shoot(name):
        settle()
        window.grab().save(str(folder / f"{name}.png"))

    window.commands["simulate_full_speed"].trigger()
    lab.run.start(new_run(GameSetup.of(load("classic")), 1_000_000, seed=2016))
    lab.playback.watch_seeded(2016, 1)
    while lab.playback.in_progress:
        lab.playback.step_forward()
    wait(4500)  # until its banner has gone
    shoot("window")

    window.commands["page_survey"].trigger()
    find("survey_seed").setText("2016")
    find("survey_start").click()
    shoot("survey")

    lab.playback.stop()
    window.commands["theme_dark"].trigger()
    window.commands["overlay_turns_left"].trigger()
    for players in (2, 3):
        lab.results.pin()
        find("players").setValue(players)
        settle()
    page.drawer.open_tab("jumps")
    lab.document.select(87)
    shoot("explain")

    window.commands["theme_light"].trigger()
    window.commands["page_design"].trigger()
    find("design_deadline").click()
    find("design_start").click()
    shoot("design")

    window.commands["page_play"].trigger()
    for seat, name in enumerate(("Maya", "Leo", "Grandpa"), 1):
        lab.match.rename(seat, name)
    lab.match.random.seed(2016)
    for _ in range(28):
        lab.match.roll(lab.match.random.randint(1, 6))
    wait(4000)
    shoot("play")

    window.commands["page_classroom"].trigger()
    find("players").setValue(1)
    names = "Ada", "Ben", "Cem", "Dev", "Eva", "Fay", "Gus", "Hal", "Ivy", "Jo", "Kai", "Lea"
    played = tuple(map(ClassGame, names, (31, 18, 54, 22, 71, 40, 29, 12, 33, 35, 26, 47)))
    lab.document.set_lesson(Lesson(guess=25, class_games=played))
    window.pages.current.collect.collection.add(20)
    shoot("classroom")

    def shoot_the_dialog():
        settle()
        find("print_dialog").grab().save(str(folder / "print.png"))
        find("print_dialog").reject()

    window.commands["preset_good-day"].trigger()
    QTimer.singleShot(0, shoot_the_dialog)
    window.commands["file_print"].trigger()
    session.end()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:  # away from the user's settings
        platformdirs.user_config_path = platformdirs.user_state_path = lambda *_: Path(home)
        main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent / "images")
