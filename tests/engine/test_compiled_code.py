import subprocess
import sys
from dataclasses import replace

import pytest

import tiny_kernel
from snl_desktop import load, simulate
from snl_desktop.engine.runtime import compiled_code
from snl_desktop.engine.runtime.batches import AbandonedError, Stop, abandoned_on
from snl_desktop.engine.runtime.compiled_code import CompiledCode, file_name
from snl_desktop.engine.runtime.compiling import kernel
from snl_desktop.engine.simulation.run import Simulation, new_run, simulation_steps
from snl_desktop.game.setup import GameSetup

TINY = "tiny_kernel"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(compiled_code, "cache_folder", lambda: tmp_path)
    return tmp_path


def is_loaded_not_compiled():
    double = kernel(tiny_kernel.double.py_func)
    assert double(21) == 42
    compiled_code.loaded.pop("tiny_kernel.double(int64,)", None)
    return double.stats.cache_misses.total() == 0


def test_another_process_compiles_once_and_for_all(folder):
    first, rival = CompiledCode(TINY), CompiledCode(TINY)
    assert not rival.is_ready()
    shares = [now.share_done for now in first.wait_steps()]
    assert shares == sorted(shares)
    assert shares[0] == 0
    assert is_loaded_not_compiled()
    written = (folder / file_name(TINY)).stat().st_mtime_ns
    rival.wait()
    assert CompiledCode(TINY).is_ready()
    assert is_loaded_not_compiled()
    assert (folder / file_name(TINY)).stat().st_mtime_ns == written


@pytest.mark.parametrize("damage", [lambda code: code[:100], lambda code: code[:-9] + bytes(9)])
def test_a_damaged_file_is_compiled_again(folder, damage):
    path = folder / file_name(TINY)
    compiled_code.write_code(path, {"tiny_kernel.double(int64,)": bytes(range(200))})
    path.write_bytes(damage(path.read_bytes()))
    code = CompiledCode(TINY)
    assert not code.is_ready()
    code.wait()
    assert is_loaded_not_compiled()


def test_shipped_code_is_ready_at_once(folder, monkeypatch):
    monkeypatch.setattr(compiled_code, "SHIPPED_FOLDER", folder / "moved")
    (folder / "built").mkdir()
    compiled_code.start_compiler(TINY, folder / "built", compiled_code.current_target()).wait()
    (folder / "built").rename(folder / "moved")
    assert CompiledCode(TINY).is_ready()
    assert is_loaded_not_compiled()


def test_each_target_has_a_file_of_its_own(monkeypatch):
    def fingerprint(target):
        monkeypatch.setattr(compiled_code, "current_target", lambda: target)
        return compiled_code.fingerprint.__wrapped__()

    assert (
        len(
            set(map(fingerprint, (compiled_code.AVX2, compiled_code.AVX512, compiled_code.GENERIC)))
        )
        == 3
    )


def test_stopping_waits_for_nothing(folder):
    code, stop = CompiledCode(TINY), Stop()
    stop.set()
    with abandoned_on(stop), pytest.raises(AbandonedError):
        code.wait()
    code.stop_compiling()
    assert not list(folder.glob("*.code"))


def test_if_the_process_fails_the_kernel_is_compiled_here(monkeypatch):
    monkeypatch.setattr(compiled_code, "COMPILER_MODULE", "no_such_module")
    CompiledCode(TINY).wait()
    assert not is_loaded_not_compiled()


def test_a_run_changes_over_to_the_kernels_without_losing_a_game(uncompiled):
    board = load("classic")
    for tally in simulation_steps(new_run(GameSetup.of(board), 2_000_000, seed=1)):
        if tally.games:
            uncompiled.undo()
    whole = simulate(board, games=2_000_000, seed=1)
    assert replace(Simulation.of(tally), seconds=0) == replace(whole, seconds=0)


EVERY_JOB = """
from numba.core import event
from snl_desktop import *
from snl_desktop.engine.exact import squares
from snl_desktop.engine.simulation.run import game_results
from snl_desktop.game.setup import GameSetup

squares.COMPILE_ABOVE = 0
with event.install_recorder("numba:compile") as compiled:
    for rules in (Rules(), Rules(roll_again=True, dice="2d6"), Rules(players=2, capture="swap")):
        board = Board({3: 20}, rules=rules)
        simulate(board, games=9)
        list(game_results(GameSetup.of(board), 1, range(1, 9)))
        analyze(board, jumps=True)
        survey(board, boards=2, games=2, max_offset=None)
        design(board, mean=30, snakes=0, ladders=0, max_offset=5)
        design(board, within=10, share=0.5, snakes=0, ladders=0, any_shape=True)
print(len(compiled.buffer))
"""


def test_the_stored_code_is_all_that_any_job_needs():
    assert subprocess.check_output([sys.executable, "-c", EVERY_JOB], text=True) == "0\n"
