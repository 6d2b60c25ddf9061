"""Speed and memory, each beside a baseline measured in the same run.

Give any of `engine`, `exact`, `survey`, `design`, `window`, `start` and `extremes`. The
default is all but the last, which takes some minutes. `window` and `start` need a display.
"""

import compileall
import io
import json
import os
import platform
import signal
import statistics
import subprocess
import sys
import tempfile
import time
import zipfile
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path
from unittest import mock

import baselines
import numpy as np
from baselines import leads_of, one_player

from snl_desktop import Board, Rules, analyze, compare, design, load, simulate, survey
from snl_desktop.engine.estimate import estimate_steps
from snl_desktop.engine.exact.distribution import mean_turns
from snl_desktop.engine.runtime.batches import run_to_end
from snl_desktop.engine.runtime.compiled_code import AVX2, AVX512, current_target
from snl_desktop.engine.simulation.run import GAME_CODE
from snl_desktop.files.loading import read_text
from snl_desktop.game.setup import GameSetup
from snl_desktop.studies.compare import comparison_steps
from snl_desktop.studies.miller import QUOTA
from snl_desktop.studies.survey.run import plan_survey
from snl_desktop.ui.app import ALL_CODE

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
LAST_RELEASE = "ccc6458"
CLASSIC = load("classic")
SPECIALS = {12: "again", 26: "miss", 38: "again", 55: "miss", 84: "miss", 99: "again"}
DOUBLES = {"dice": "2d6", "roll_again": True, "again_on": "doubles"}
REPEATS = 7
AS_AVX2 = {"NUMBA_CPU_NAME": AVX2.cpu, "NUMBA_CPU_FEATURES": AVX2.features}


def report(what, value, beside):
    print(f"| {what} | {value} | {beside} |", flush=True)


def classic(specials=None, **rules):
    return replace(CLASSIC, specials=specials or {}, rules=Rules(**rules))


def seconds(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def quickest(*works, repeats=REPEATS):
    """Each one's best time. They take turns, so that a busy moment hurts them alike."""
    return np.min([[seconds(work) for work in works] for _ in range(repeats)], axis=0)


def in_new_process(*arguments, source=ROOT):
    command, environment = [sys.executable, *map(str, arguments)], {"PYTHONPATH": str(source)}
    return json.loads(subprocess.check_output(command, cwd=HERE, env=os.environ | environment))


def peak_mb(code):
    script = f"from snl_desktop import *; from window import peak_mb; {code}; print(peak_mb())"
    return in_new_process("-c", script)


def beside_plain_loop(what, board, plain_loop, games=5_000_000):
    few = games // 10
    plain, ours = quickest(lambda: plain_loop(few), lambda: simulate(board, games=games, threads=1))
    beside = f"{games / ours / (few / plain):.1f}x a plain compiled loop"
    report(what, f"{games / ours / 1e6:.1f} million", beside)


def threads_and_memory():
    leads, few, many = leads_of(CLASSIC), 20_000, 20_000_000
    python, one, two = np.array([few, many, many]) / quickest(
        lambda: baselines.python_loop(leads, few),
        lambda: simulate(CLASSIC, games=many, threads=1),
        lambda: simulate(CLASSIC, games=many, threads=2),
    )
    beside = f"{two / one:.2f}x one, and {two / python:.0f}x a plain Python loop"
    report("Two threads", f"{two / 1e6:.0f} million", beside)
    for what, rules, power in (("", "", 9), (" with capturing", "players=2, capture='swap'", 8)):
        run = f"simulate(Board(rules=Rules({rules})), games=10**{{}})"
        small, large = peak_mb(run.format(6)), peak_mb(run.format(power))
        report(f"Memory, 1e{power} games{what}", f"{large:.0f} MB", f"{small:.0f} MB for a million")


def engine():
    rates()
    if current_target() == AVX512:
        report("**The same with AVX2 alone**", "", "")
        subprocess.run([sys.executable, __file__, "rates"], env=os.environ | AS_AVX2, check=True)
        report("**As before**", "", "")
    threads_and_memory()


def rates():
    GAME_CODE.wait()
    leads, special = leads_of(CLASSIC), classic(SPECIALS, players=4)
    larger = replace(CLASSIC, squares=144)
    for what, board, plain_loop in (
        ("Games a second, one core", CLASSIC, partial(one_player, leads)),
        ("On 144 squares", larger, partial(one_player, leads_of(larger))),
        (
            "Rolling again on a six",
            classic(roll_again=True),
            partial(baselines.rolling_again, leads),
        ),
        ("With questions", classic(questions="ladders"), partial(baselines.with_questions, leads)),
    ):
        beside_plain_loop(what, board, plain_loop, games=10_000_000)
    several = partial(baselines.several_players, leads, players=4)
    for what, board, plain_loop in (
        ("Four players", classic(players=4), partial(several, capture=False)),
        (
            "With doubles",
            classic(players=4, **DOUBLES),
            partial(baselines.with_doubles, leads, players=4),
        ),
        (
            "With six special squares",
            special,
            partial(
                baselines.with_special_squares,
                leads,
                players=4,
                specials=baselines.specials_of(special),
            ),
        ),
        (
            "Until all are home",
            classic(players=4, until="all"),
            partial(baselines.until_all_are_home, leads, players=4),
        ),
        ("With capturing", classic(players=4, capture="restart"), partial(several, capture=True)),
    ):
        beside_plain_loop(what, board, plain_loop, games=2_000_000)


def exact():
    def analysis(board):  # under a new name each time, so that nothing is remembered
        return lambda: analyze(replace(board, name=str(time.perf_counter())), within=20)

    heaviest = {"players": 8, "finish": "bounce", "three_in_a_row": "restart", "until": "all"}
    plain, asking, heavy, million = quickest(
        analysis(CLASSIC),
        analysis(classic(questions="jumps", players=3)),
        analysis(classic(SPECIALS, **heaviest, **DOUBLES)),
        lambda: simulate(CLASSIC, threads=1),
        repeats=20,
    )
    beside = f"{1000 * million:.0f} ms to simulate a million games"
    report("Exact analysis, `classic`", f"{1000 * plain:.1f} ms", beside)
    report("With questions, for three", f"{1000 * asking:.1f} ms", beside)
    report("With eight players and every exact rule", f"{1000 * heavy:.1f} ms", beside)
    cases = json.loads((HERE.parent / "data/reference.json").read_bytes())
    took, name = max(
        (seconds(analysis(read_text(json.dumps(case["board"])).board)), case["name"])
        for case in cases
    )
    report("Slowest reference case", f"{took:.2f} s", name)
    capturing = GameSetup.of(classic(players=4, capture="restart"))
    first, whole = quickest(
        lambda: next(estimate_steps(capturing)), lambda: run_to_end(estimate_steps(capturing))
    )
    beside = f"{1000 * whole:.0f} ms for the whole million games"
    report("First estimate, four players capturing", f"{1000 * first:.0f} ms", beside)

    def every_row(board, count):
        return next(now for now in comparison_steps(board, "changes", 20) if len(now.rows) == count)

    for what, board in (
        ("", classic(players=3)),
        (", capturing", classic(players=3, capture="swap")),
    ):
        began = time.perf_counter()
        count = len(compare(board, within=20).rows)
        beside = f"{time.perf_counter() - began:.2f} s until its estimates are final"
        (took,) = quickest(partial(every_row, board, count), repeats=3)
        report(f"What if, {count} rows for three players{what}", f"{took:.2f} s", beside)


def surveys():
    boards = [plan_survey(None, QUOTA, 1, None, 1).board(k) for k in range(1, 101)]
    one_by_one = 100 * seconds(lambda: [mean_turns(board) for board in boards])
    solved = min(survey(seed=1).seconds for _ in range(3))
    report(
        "Survey of 10,000 boards", f"{solved:.3f} s", f"{one_by_one:.0f} s with the numpy solver"
    )
    played = min(survey(games=10_000, seed=1, threads=2).seconds for _ in range(3))
    plain = 50 * quickest(lambda: one_player(leads_of(CLASSIC), 2_000_000), repeats=3)[0]
    beside = f"{plain:.1f} s for as many plain compiled games"
    report("With 10,000 games on each", f"{played:.2f} s", beside)
    small, large = (peak_mb(f"survey(boards={n})") for n in (10**5, 11 * 10**5))
    each = (large - small) * 2**20 / 1e6
    report("Memory for each board", f"{each:.0f} bytes", f"{small:.0f} MB for 100,000 boards")


def seconds_to_reach(board, **order):
    began = time.perf_counter()
    reached = design(board, **order).reached
    return time.perf_counter() - began if reached else np.inf


def designs():
    design(mean=30, any_shape=True)
    for what, players, orders in (
        ("a mean of 15 to 100 turns", 1, [{"mean": mean} for mean in (15, 20, 36, 60, 100)]),
        ("5 to 20 minutes for three", 3, [{"minutes": minutes} for minutes in (5, 10, 20)]),
        ("10 minutes for three, nine in ten within 14", 3, [{"minutes": 10, "within": 14}]),
    ):
        seeds = range(1, 1 + max(3, 10 // len(orders)))
        times = [
            seconds_to_reach(classic(players=players), seed=seed, **order)
            for order, seed in product(orders, seeds)
        ]
        beside = f"median {statistics.median(times):.2f} s in {len(times)} searches"
        report(f"Design, {what}", f"{max(times):.2f} s at worst", beside)


def extremes():
    seeds = range(1, 6)
    for goal in ("fastest", "slowest"):
        study = {"any_shape": True, "max_offset": 50, "time_limit": 20, goal: True}
        means = [design(seed=seed, **study).mean for seed in seeds]
        found = ", ".join(f"{mean:.6g}" if mean < 10 else f"{mean:.2e}" for mean in means)
        report(f"The {goal} board in 20 s", found, "seeds 1 to 5")
    puzzle = {"mean": 66.978705, "tolerance": 5e-7, "snakes": 6, "ladders": 4, "time_limit": 40}
    board = Board(rules=Rules(finish="exact"))
    times = [seconds_to_reach(board, any_shape=True, seed=seed, **puzzle) for seed in seeds]
    solved = ", ".join(f"{took:.1f} s" if took < np.inf else "not in 40 s" for took in times)
    report("IBM's puzzle, solved in", solved, "seeds 1 to 5")


def middling(which):
    """Each figure's median in three runs, since one hiccup of the host would set a maximum."""
    runs = [in_new_process("window.py", which) for _ in range(3)]
    return {name: statistics.median(run[name] for run in runs) for name in runs[0]}


def beside_last_release():
    def until_shown(which, source):
        began = time.time()
        return in_new_process("window.py", which, source=source)["shown"] - began

    with tempfile.TemporaryDirectory() as release:
        archive = subprocess.check_output(
            ["git", "archive", "--format=zip", LAST_RELEASE], cwd=ROOT
        )
        zipfile.ZipFile(io.BytesIO(archive)).extractall(release)
        for source in (ROOT, release):  # as in any installation
            compileall.compile_dir(Path(source, "snl_desktop"), quiet=1)
        starts = ("bare", ROOT), ("shown", ROOT), ("shown", release)
        times = [[until_shown(*start) for start in starts] for _ in range(2 * REPEATS)]
        bare, ours, theirs = np.median(times, axis=0)
        beside = f"{ours / bare:.2f}x a bare one; the last release {theirs / bare:.2f}x"
        report("Window shown", f"{ours:.2f} s", beside)
        edit = partial(in_new_process, "window.py", "edit_cost")
        costs = [[edit(source=each)["edit"] for each in (ROOT, release)] for _ in range(3)]
        ours, theirs = np.median(costs, axis=0)
        report("Processor time for one edit", f"{ours:.0f} ms", f"the last release {theirs:.0f} ms")


def window():
    beside_last_release()
    run = middling("running")
    stall, idle = max(run["million_stall"], run["billion_stall"]), run["idle_stall"]
    idle = f"{idle:.0f} ms when idle"
    report("Longest stall, a billion games", f"{stall:.0f} ms", idle)
    report("Stop, until the threads end", f"{run['stop']:.0f} ms", idle)
    beside = f"{run['million_mb']:.0f} MB for a million"
    report("The app's memory, a billion games", f"{run['billion_mb']:.0f} MB", beside)
    edit = middling("editing")
    beside = f"{edit['what_if_3']:.1f} ms with three players"
    report("A dragged jump's effect, painted", f"{edit['what_if_1']:.1f} ms", beside)
    report("Longest stall, 1,024 squares and 300 jumps", f"{edit['large_stall']:.0f} ms", idle)
    for what, stall in middling("pages").items():
        report(f"Longest stall, {what}", f"{stall:.0f} ms", idle)


@contextmanager
def empty_cache():
    """Only on Linux can the cache be pointed elsewhere."""
    with (
        tempfile.TemporaryDirectory() as folder,
        mock.patch.dict(os.environ, XDG_CACHE_HOME=folder),
    ):
        yield


def snl_seconds(line):
    command = [sys.executable, "-c", "from snl_desktop.entry import snl; snl()", *line.split()]
    began = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, start_new_session=True) as process:
        process.wait()
    took = time.perf_counter() - began
    with suppress(ProcessLookupError):  # its compiler would slow what is measured next
        os.killpg(process.pid, signal.SIGKILL)
    return took


def first_start():
    def with_empty_cache(which):
        with empty_cache():
            return in_new_process("window.py", which)

    for what, flags in (("", ""), (", four players capturing", " --players 4 --capture restart")):
        line = f"simulate --games 1M{flags}"
        times = []
        for _ in range(3):
            with empty_cache():
                cold = snl_seconds(line)
            times.append((cold, snl_seconds(line)))
        cold, usual = np.median(times, axis=0)
        report(
            f"`snl simulate --games 1M`{what}", f"{cold:.2f} s", f"{usual:.2f} s at later starts"
        )
    cold, warm = with_empty_cache("first_start"), in_new_process("window.py", "first_start")
    for what, key, unit in (
        ("First games, asked for as the window opens", "games", "ms"),
        ("All of that million", "million", "s"),
        ("Longest stall until then", "stall", "ms"),
        ("Until designs are ready", "design", "s"),
        ("Until everything is", "compiled", "s"),
    ):
        report(what, f"{cold[key]:.1f} {unit}", f"{warm[key]:.1f} {unit} at later starts")
    closing = with_empty_cache("closing_early")["closing"]
    later = in_new_process("window.py", "closing_early")["closing"]
    report("Closing while it compiles", f"{closing:.0f} ms", f"{later:.0f} ms at later starts")


if __name__ == "__main__":
    if sys.argv[1:] == ["rates"]:  # for `engine`, in a process with another target
        sys.exit(rates())
    for code in ALL_CODE:
        code.wait()
    parts = {
        "engine": engine,
        "exact": exact,
        "survey": surveys,
        "design": designs,
        "window": window,
        "start": first_start,
        "extremes": extremes,
    }
    system = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    vectors = "with" if current_target() == AVX512 else "without"
    print(f"{system}, {vectors} AVX-512 VBMI, Python {platform.python_version()}\n")
    print("| What | Measured | Beside |\n|---|---|---|")
    for part in sys.argv[1:] or list(parts)[:-1]:
        parts[part]()
