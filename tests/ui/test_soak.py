import pytest

from random_user import RandomUser
from snl_desktop.ui.state.task import Worker
from user import answering


def test_a_random_user_never_sees_another_boards_figures(user, tmp_path):
    boards = set()
    with RandomUser(user.window, 2016, tmp_path) as random_user:
        for _ in range(200):
            random_user.step()
            boards.add(user.board)
        random_user.undo_everything()
    assert len(boards) > 10


def start_survey(user):
    user.go_to("survey")
    user.type_into("survey_boards", "10M")
    user.click("survey_start")
    user.until(lambda: user["survey_page"].latest and user["survey_page"].latest.done.boards)


def start_design(user):
    user.go_to("design")
    user.choose("design_goal", "The slowest board")
    user.click("design_more")
    user.type_into("design_time_limit", "3000")
    user.click("design_start")
    user.until(user["design_use"].isEnabled)


def start_simulation(user):
    user.menu("simulate_billion")
    user.until(lambda: user.lab.run.played)


def start_large_analysis(user):
    user.open_rules()
    user.type_into("board_size", "32x32")
    user.menu("board_random")
    user.menu("overlay_spread")
    user.open_tab("jumps")
    user.lab.document.mark_saved(None)


JOBS = {
    "simulation": start_simulation,
    "paused simulation": lambda user: (start_simulation(user), user.menu("pause")),
    "survey": start_survey,
    "design": start_design,
    "study": lambda user: user.menu("page_study"),
    "analysis": start_large_analysis,
}


@pytest.mark.parametrize("job", JOBS)
def test_closing_during_a_job_ends_every_thread(user, job):
    JOBS[job](user)
    workers = user.window.findChildren(Worker)
    assert any(worker.isRunning() for worker in workers)
    with answering(*["Don't save"] * (user.window.pages.unused_board() is not None)):
        assert user.window.close()
    assert not any(worker.isRunning() for worker in workers)
