import threading

import numpy as np
import pytest

from snl_desktop.engine.runtime import compile_cache, compile_process
from snl_desktop.engine.runtime.compile_process import CompileProcess
from snl_desktop.engine.runtime.compiling import kernel
from snl_desktop.engine.runtime.interrupt import AbandonedError, Stop, abandoned_on
from snl_desktop.engine.simulation import lockstep
from snl_desktop.engine.simulation.tables import RollTable

ROLLS = RollTable(np.zeros((9, 6), np.uint16), np.zeros(1, np.uint16), False, True)


@pytest.fixture
def fits(tmp_path, monkeypatch):
    """A small kernel that is not compiled yet, here or in any cache."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "theirs"))
    monkeypatch.setattr(compile_cache, "cache_folder", lambda: tmp_path / "ours")
    process = CompileProcess()
    process.open()
    yield kernel(lockstep.fits.py_func)
    process.close()
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("compile")]


def test_another_process_does_the_compiling(fits):
    assert (fits(ROLLS, 4, 100), fits(ROLLS, 4, 10**9)) == (True, False)
    assert (fits.stats.cache_hits.total(), fits.stats.cache_misses.total()) == (1, 0)


def test_a_rest_ends_the_process_and_the_next_kernel_starts_another(fits, monkeypatch):
    def start():
        processes.append(really_start())
        return processes[-1]

    processes, really_start = [], compile_process._start
    monkeypatch.setattr(compile_process, "_start", start)
    fits(ROLLS, 4, 100)
    CompileProcess.current.rest()
    fits(ROLLS, 4, 100.0)  # a float needs code of its own
    assert [process.poll() is None for process in processes] == [False, True]
    assert fits.stats.cache_misses.total() == 0


def test_a_stopped_job_does_not_wait_for_it(fits):
    stop = Stop()
    stop.set()
    with abandoned_on(stop), pytest.raises(AbandonedError):
        fits(ROLLS, 4, 100)


def test_if_it_fails_the_kernel_is_compiled_here(fits, monkeypatch):
    monkeypatch.setattr(compile_process, "COMPILE_FLAG", "--no-such-flag")
    assert fits(ROLLS, 4, 100)
    assert fits.stats.cache_misses.total() == 1
