import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from snl_desktop import Board, simulate
from snl_desktop.engine.runtime import compile_cache, compile_process
from snl_desktop.engine.runtime.compile_process import Compilers
from snl_desktop.engine.runtime.compiling import kernel
from snl_desktop.engine.runtime.interrupt import AbandonedError, Stop, abandoned_on
from snl_desktop.engine.simulation import lockstep
from snl_desktop.engine.simulation.kernels import compile_usual_kernel
from snl_desktop.engine.simulation.tables import RollTable

ROLLS = RollTable(np.zeros((9, 6), np.uint16), np.zeros(1, np.uint16), False, True)


@pytest.fixture
def fits(tmp_path, monkeypatch):
    """A small kernel that is not compiled yet, here or in any cache."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "theirs"))
    monkeypatch.setattr(compile_cache, "cache_folder", lambda: tmp_path / "ours")
    compilers = Compilers()
    compilers.open()
    yield kernel(lockstep.fits.py_func)
    compilers.close()
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("compile")]


def test_another_process_does_the_compiling(fits):
    assert (fits(ROLLS, 4, 100), fits(ROLLS, 4, 10**9)) == (True, False)
    assert (fits.stats.cache_hits.total(), fits.stats.cache_misses.total()) == (1, 0)


@pytest.fixture
def processes(monkeypatch):
    """Those that have been started."""

    def start():
        started.append(really_start())
        return started[-1]

    started, really_start = [], compile_process._start
    monkeypatch.setattr(compile_process, "_start", start)
    return started


def test_a_rest_ends_the_process_and_the_next_kernel_starts_another(fits, processes):
    fits(ROLLS, 4, 100)
    Compilers.current.rest()
    processes[0].wait(timeout=60)
    fits(ROLLS, 4, 100.0)  # a float needs code of its own
    assert (len(processes), fits.stats.cache_misses.total()) == (2, 0)


def test_two_jobs_that_need_one_kernel_share_a_process(fits, processes):
    with ThreadPoolExecutor(2) as jobs:
        answers = list(jobs.map(lambda most: fits(ROLLS, 4, most), (100, 10**9)))
    assert (answers, len(processes)) == ([True, False], 1)


def test_the_kernel_compiled_ahead_is_the_one_that_plays():
    compile_usual_kernel()
    simulate(Board(), games=1)
    assert len(lockstep.play.signatures) == 1


def test_a_stopped_job_does_not_wait_for_it(fits):
    stop = Stop()
    stop.set()
    with abandoned_on(stop), pytest.raises(AbandonedError):
        fits(ROLLS, 4, 100)


def test_if_it_fails_the_kernel_is_compiled_here(fits, monkeypatch):
    monkeypatch.setattr(compile_process, "COMPILE_FLAG", "--no-such-flag")
    assert fits(ROLLS, 4, 100)
    assert fits.stats.cache_misses.total() == 1
