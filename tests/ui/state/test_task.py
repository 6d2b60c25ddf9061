import threading

import pytest
from PySide6.QtCore import QObject

from snl_desktop import InputError
from snl_desktop.ui.state.task import Job, Task, close_tasks, once


@pytest.fixture
def owner(qapp):
    parent = QObject()
    yield parent
    close_tasks(parent)


def test_a_result_is_withheld_as_soon_as_its_key_is_gone(owner, qtbot):
    keys = [3]
    task = Task(owner, lambda: keys[-1], lambda key: once(pow, key, 2))
    task.follow()
    qtbot.waitUntil(lambda: task.result == 9)
    assert not task.follow()
    keys.append(4)
    assert task.result is None  # even before the task has heard
    task.follow()
    qtbot.waitUntil(lambda: task.result == 16)


def test_replaced_work_ends_first_and_is_never_shown(owner, qtbot):
    began, release, order = threading.Event(), threading.Event(), []

    def slow():
        began.set()
        release.wait()
        order.append("old")
        yield "old"

    job = Job(owner)
    job.changed.connect(lambda: order.append(f"shown {job.result}"))
    job.start(slow())
    began.wait()
    job.start(once(lambda: order.append("new") or "new"))
    release.set()
    qtbot.waitUntil(lambda: not job.busy)
    assert order == ["old", "new", "shown new"]


def test_a_refusal_reaches_the_window_without_its_settings(owner, qtbot):
    def refuse():
        raise InputError("No.", settings="dice")

    job = Job(owner)
    with qtbot.waitSignal(job.refused) as refused:
        job.start(once(refuse))
    assert (refused.args, job.completed) == (["No."], False)


def test_a_paused_job_takes_no_step_until_it_is_resumed(qtbot):
    owner, taken, go_on = QObject(), [], threading.Event()

    def steps():
        for step in range(3):
            go_on.wait()
            taken.append(step)
            yield step

    job = Job(owner)
    job.start(steps())
    job.set_paused(True)
    go_on.set()
    job.wait(0.05)  # any step that is taken meanwhile is a fault, however slow the machine
    assert taken in ([], [0])
    job.set_paused(False)
    qtbot.waitUntil(lambda: not job.busy)
    assert taken == [0, 1, 2]
    close_tasks(owner)
