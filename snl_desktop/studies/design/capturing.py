"""Judges a search's boards on the game that will be played, where tokens capture each other.

The search can only solve boards as if tokens never met. So its boards are simulated, and its aim is
moved by as much as capturing was seen to move them.
"""

import math
import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace

from snl_desktop.engine.estimate import FEWEST_GAMES, SEED
from snl_desktop.engine.runtime.batches import checkpoint
from snl_desktop.engine.simulation.run import TURN_LIMIT, new_run, simulation_steps
from snl_desktop.engine.simulation.tally import Tally
from snl_desktop.game.setup import GameSetup
from snl_desktop.studies.design.request import ANY_MEAN, SLOWEST, Aim, DesignRequest
from snl_desktop.studies.design.search import Find, Search

SCREENING_TURNS, CONFIRMING_TURNS = 2e6, 3e7  # all players', for each board: about 5 and 75 ms
DRAFT_SECONDS = 0.1  # between the drafts that are judged
CORRECTION = 0.4  # the share of the way that each board moves the aim
SPARE_LATENESS = 0.97  # the search aims a little inside the time limit, to clear the margin


def judged_finds(search: Search, request: DesignRequest) -> Iterator[Find]:
    """Yield the search's finds with simulated figures in place of their own."""
    aim = request.aim._replace(late=SPARE_LATENESS * request.aim.late)
    judged_at, best_miss = 0.0, math.inf
    for find in search.finds(request.time_limit):
        is_early = time.perf_counter() - judged_at < DRAFT_SECONDS
        is_no_better = request.is_open_ended and find.miss >= best_miss
        if is_early if find.draft else is_no_better:
            continue
        judged, games = _judged(find, request, SCREENING_TURNS)
        if not find.draft and judged.meets(request, doubt=-0.5):
            judged, games = _judged(find, request, CONFIRMING_TURNS)
            best_miss = min(best_miss, find.miss)
        yield judged
        judged_at = time.perf_counter()
        if games.mean is not None and not request.is_open_ended:
            aim = _corrected(aim, request.aim, find, games)
            search.aim_at(aim)


def _judged(find: Find, request: DesignRequest, turns: float) -> tuple[Find, Tally]:
    """Play about so many turns. A board whose games are too long for that keeps its own figures."""
    goal, setup = request.aim, GameSetup.of(request.board(find.jumps))
    usual = find.value * (1 if goal.in_total_turns else setup.players)
    count = max(round(turns / usual), FEWEST_GAMES)
    run = new_run(setup, count, SEED, min(TURN_LIMIT, round(20 * turns / count)))
    with closing(simulation_steps(run, threads=1, smallest=count)) as steps:
        for games in steps:  # noqa: B007 - the last is wanted
            checkpoint()
    value = games.mean_total_turns if goal.in_total_turns else games.mean
    if value is None or games.mean is None or games.margin is None:
        return replace(find, margin=math.inf, miss=find.miss + (goal.mean != SLOWEST)), games
    late = 0.0 if goal.deadline == math.inf else games.total_turns.at_least(int(goal.deadline) + 1)
    miss = -math.log(value) if goal.mean == SLOWEST else math.log(value)
    if not request.is_open_ended:
        miss = 0 if goal.mean == ANY_MEAN else abs(math.log(value / goal.mean))
        miss += max(0, late - goal.late)
    margins = games.margin / games.mean * value, games.share_margin(late) or 0
    return Find(find.draft, miss, value, late, find.jumps, *margins), games


def _corrected(aim: Aim, goal: Aim, find: Find, games: Tally) -> Aim:
    """Move the aim towards where this board shows that the goal lies, without capturing."""
    ratio = find.value / ((games.mean_total_turns if goal.in_total_turns else games.mean) or 1)
    if goal.mean != ANY_MEAN:
        aim = aim._replace(mean=aim.mean * (ratio * goal.mean / aim.mean) ** CORRECTION)
    if not 0 < goal.deadline < math.inf:
        return aim
    if 0.01 < find.late < 0.9:  # or else the means are the better guide
        ratio = aim.deadline / (games.total_turns.percentile(100 * (1 - find.late)) or 1)
    deadline = aim.deadline * (ratio * goal.deadline / aim.deadline) ** CORRECTION
    return aim._replace(deadline=float(max(round(deadline), 1)))
