"""Speed and memory, each beside a baseline measured in the same run.

Give any of `engine`, `survey`, `design`, `window` and `extremes`; the default is all but the last,
which takes some minutes. `window` needs a display.
"""

import compileall
import json
import os
import platform
import statistics
import subprocess
import sys
import time
from dataclasses import replace
from itertools import product
from pathlib import Path
from unittest import mock

import numpy as np
from baselines import compiled_loop, leads_of, python_loop

from snl_desktop import Board, Rules, analyze, design, load, replay, simulate, survey
from snl_desktop.engine.exact.distribution import mean_turns
from snl_desktop.engine.simulation import avx512
from snl_desktop.files.loading import read_text
from snl_desktop.studies.miller import QUOTA
from snl_desktop.studies.survey.run import plan_survey

HERE = Path(__file__).parent
CLASSIC = load("classic")
REPEATS = 7


def report(what, value, baseline, goal="", met=None):
    verdict = "" if met is None else f"{goal}: {'met' if met else 'MISSED'}"
    print(f"| {what} | {value} | {baseline} | {verdict} |", flush=True)


def seconds(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def quickest(*works, repeats=REPEATS):
    """Each one's best time. They take turns, so that a busy moment hurts them alike."""
    return np.min([[seconds(work) for work in works] for _ in range(repeats)], axis=0)


def in_new_process(*arguments):
    return json.loads(subprocess.check_output([sys.executable, *map(str, arguments)], cwd=HERE))


def peak_mb(code):
    script = f"from snl_desktop import *; from window import peak_mb; {code}; print(peak_mb())"
    return in_new_process("-c", script)


def engine():
    leads, few, some, many = leads_of(CLASSIC), 20_000, 2_000_000, 100_000_000
    times = quickest(
        lambda: python_loop(leads, few),
        lambda: compiled_loop(leads, some),
        lambda: simulate(CLASSIC, games=many, threads=1),
        lambda: simulate(CLASSIC, games=many, threads=2),
    )
    python, plain, one, two = np.array([few, some, many, many]) / times / 1e6
    rate = f"{one:.0f} million"
    report(
        "Games a second, one core",
        rate,
        f"{one / plain:.1f}x a plain compiled loop ({plain:.1f} million)",
        "6x",
        one >= 6 * plain,
    )
    report(
        "",
        "",
        f"{one / python:.0f}x a plain Python loop ({python:.2f} million)",
        "700x",
        one >= 700 * python,
    )
    report("Two threads", f"{two:.0f} million", f"{two / one:.2f}x one", "1.7x", two >= 1.7 * one)
    with mock.patch.object(avx512, "AVAILABLE", False):
        base, ours = quickest(
            lambda: compiled_loop(leads, some), lambda: simulate(CLASSIC, games=many, threads=1)
        )
    ratio = many / ours / (some / base)
    beside = f"{ratio:.1f}x the plain compiled loop"
    report(
        "One core, without AVX-512 VBMI",
        f"{many / ours / 1e6:.0f} million",
        beside,
        "6x",
        ratio >= 6,
    )
    plain_rolls = compiled_loop(leads, some)
    for name, rules in {
        "four players": Rules(players=4),
        "`2d6`": Rules(dice="2d6"),
        "`bounce`": Rules(finish="bounce"),
        "`roll_again` with `cancel`": Rules(roll_again=True, three_in_a_row="cancel"),
    }.items():
        board, games = replace(CLASSIC, rules=rules), 5_000_000
        rolls = games * np.mean([len(replay(board, seed=1, game=k).moves) for k in range(1, 3001)])
        base, ours = quickest(
            lambda: compiled_loop(leads, some),
            lambda board=board, games=games: simulate(board, games=games, threads=1),
            repeats=4,
        )
        ratio = rolls / ours / (plain_rolls / base)
        report(
            f"Rolls a second, {name}",
            f"{rolls / ours / 1e9:.2f} billion",
            f"{ratio:.1f}x the plain compiled loop",
            "1.5x",
            ratio >= 1.5,
        )
    small, large = (peak_mb(f"simulate(load('classic'), games=10**{n})") for n in (6, 9))
    report(
        "Memory, a billion games",
        f"{large:.0f} MB",
        f"{small:.0f} MB for a million",
        "+20 MB",
        large - small < 20,
    )
    (took,) = quickest(lambda: analyze(replace(CLASSIC, name=str(time.time()))), repeats=20)
    same = f"{1000 / one:.1f} ms to simulate a million games"
    report("Exact analysis, `classic`", f"{1000 * took:.1f} ms", same, "10 ms", took < 0.01)
    cases = json.loads((HERE.parent / "data/reference.json").read_bytes())
    worst = max(
        (
            seconds(lambda case=case: analyze(read_text(json.dumps(case["board"])).board)),
            case["name"],
        )
        for case in cases
    )
    report("Slowest reference case", f"{worst[0]:.2f} s", worst[1], "1 s", worst[0] < 1)


def surveys():
    boards = [plan_survey(None, QUOTA, 1, None, 1).board(k) for k in range(1, 101)]
    one_by_one = 100 * seconds(lambda: [mean_turns(board) for board in boards])
    exact = min(survey(seed=1).seconds for _ in range(3))
    report(
        "Survey of 10,000 boards",
        f"{exact:.3f} s",
        f"{one_by_one:.0f} s with the numpy solver",
        "0.5 s",
        exact < 0.5,
    )
    played = min(survey(games=10_000, seed=1, threads=2).seconds for _ in range(3))
    plain = 50 * quickest(lambda: compiled_loop(leads_of(CLASSIC), 2_000_000), repeats=3)[0]
    report(
        "With 10,000 games on each",
        f"{played:.2f} s",
        f"{plain:.1f} s for as many plain compiled games",
        "3 s",
        played < 3,
    )
    million = survey(boards=10**6, seed=1).seconds
    report("Survey of a million", f"{million:.1f} s", f"{million / exact:.0f}x the time of 10,000")
    small, large = (peak_mb(f"survey(boards={n})") for n in (10**5, 21 * 10**5))
    each = (large - small) * 2**20 / 2e6
    report(
        "Memory for each board",
        f"{each:.0f} bytes",
        f"{small:.0f} MB for 100,000 boards",
        "tens",
        each < 100,
    )


def designs():
    design(mean=30, any_shape=True)
    for players, goal, targets in ((1, "mean", (15, 20, 36, 60, 100)), (3, "minutes", (5, 10, 20))):
        times, board = [], Board(rules=Rules(players=players))
        for target, seed in product(targets, (1, 2, 3)):
            began = time.perf_counter()
            reached = design(board, seed=seed, **{goal: target}).reached
            times.append(time.perf_counter() - began if reached else np.inf)
        what = f"Design, {goal} {targets[0]} to {targets[-1]}, {players} playing"
        report(
            what, f"{max(times):.2f} s at worst", f"{len(times)} searches", "2 s", max(times) < 2
        )


def extremes():
    for goal, limit, good in (
        ("fastest", "2.1614", lambda m: m <= 2.1614),
        ("slowest", "2e8", lambda m: m >= 2e8),
    ):
        study = {"any_shape": True, "max_offset": 50, "time_limit": 20, goal: True}
        means = [design(seed=seed, **study).mean for seed in range(1, 6)]
        found = ", ".join(f"{mean:.6g}" if mean < 10 else f"{mean:.2e}" for mean in means)
        report(
            f"The {goal} board in 20 s",
            found,
            "seeds 1 to 5",
            f"{limit} on four",
            sum(map(good, means)) >= 4,
        )
    puzzle = {"mean": 66.978705, "tolerance": 5e-7, "snakes": 6, "ladders": 4, "time_limit": 40}
    times = []
    for seed in range(1, 6):
        began = time.perf_counter()
        solved = design(
            Board(rules=Rules(finish="exact")), any_shape=True, seed=seed, **puzzle
        ).reached
        times.append(f"{time.perf_counter() - began:.1f} s" if solved else "missed")
    report("IBM's puzzle, solved in", ", ".join(times), "seeds 1 to 5")


def window():
    compileall.compile_dir(HERE.parents[1] / "snl_desktop", quiet=1)  # as in any installation

    def until_shown(which):
        began = time.time()
        return in_new_process("window.py", which)["shown"] - began

    pairs = [(until_shown("bare"), until_shown("shown")) for _ in range(REPEATS)]
    bare, ours = map(statistics.median, zip(*pairs, strict=True))
    report(
        "Window shown",
        f"{ours:.2f} s",
        f"{ours / bare:.2f}x a bare one ({bare:.2f} s)",
        "2x",
        ours < 2 * bare,
    )
    run = in_new_process("window.py", "running")
    stall, idle = (
        max(run["million_stall"], run["billion_stall"]),
        f"{run['idle_stall']:.0f} ms when idle",
    )
    report("Longest stall, a billion games", f"{stall:.0f} ms", idle, "50 ms", stall < 50)
    report(
        "Stop, until the threads end", f"{run['stop']:.0f} ms", idle, "100 ms", run["stop"] < 100
    )
    small, large = run["million_mb"], run["billion_mb"]
    report(
        "The app's memory, a billion games",
        f"{large:.0f} MB",
        f"{small:.0f} MB for a million",
        "450 MB",
        large < 450,
    )
    edit = in_new_process("window.py", "editing")
    three = f"{edit['what_if_3']:.1f} ms with three players"
    report(
        "A dragged jump's effect, painted",
        f"{edit['what_if_1']:.1f} ms",
        three,
        "16 ms",
        edit["what_if_3"] < 16,
    )
    report(
        "Longest stall, 1,024 squares and 300 jumps",
        f"{edit['large_stall']:.0f} ms",
        idle,
        "50 ms",
        edit["large_stall"] < 50,
    )
    stall = in_new_process("window.py", "surveying")["stall"]
    report("Longest stall, a million boards", f"{stall:.0f} ms", idle, "50 ms", stall < 50)


if __name__ == "__main__":
    parts = {
        "engine": engine,
        "survey": surveys,
        "design": designs,
        "window": window,
        "extremes": extremes,
    }
    system = f"{platform.system()} {platform.machine()}"
    print(f"{system}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    print("| What | Measured | Beside | Goal |\n|---|---|---|---|")
    for part in sys.argv[1:] or list(parts)[:-1]:
        parts[part]()
