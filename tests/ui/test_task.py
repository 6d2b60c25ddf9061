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
