"""Results as CSV and JSON. None of these tables holds users' text."""

import csv
import io
import json
import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields, is_dataclass
from typing import Any

import numpy as np

from snl_desktop.engine.estimate import estimate_steps
from snl_desktop.engine.exact.chain import transition_matrix
from snl_desktop.engine.exact.distribution import ExactDistribution
from snl_desktop.engine.runtime.batches import Steps, run_to_end
from snl_desktop.engine.simulation.run import game_results
from snl_desktop.engine.simulation.tally import Tally
from snl_desktop.files.atomic import FilePath, replacing
from snl_desktop.files.board_file import board_record
from snl_desktop.game.automaton import Automaton, automaton, owes_a_turn
from snl_desktop.game.board import Board
from snl_desktop.game.checks import Array
from snl_desktop.game.play import Move
from snl_desktop.game.setup import GameSetup
from snl_desktop.i18n import N_, tr
from snl_desktop.studies.compare import Comparison
from snl_desktop.studies.survey.fit import SIMULATED_COLUMNS
from snl_desktop.studies.survey.run import Surveyed

Rows = list[list[Any]]
MAX_EXACT_TURNS = 100_000
MAX_GAME_ROWS = 1_000_000  # about all that a spreadsheet holds
ROWS_A_PART = 2000
EXACT_TAIL = 1e-9  # the table goes on until less than this is left to come
MOVE_KEYS = (
    "turn",
    "player",
    "roll",
    "start",
    "landed",
    "jumps",
    "end",
    "faces",
    "special",
    "captured",
    "right",
)


def record(value: Any) -> Any:
    """A result as JSON's types, with null for what is not finite."""
    if isinstance(value, Board):
        return board_record(value.without_lesson())
    if isinstance(value, Move):
        return {key: getattr(value, key) for key in MOVE_KEYS}
    if is_dataclass(value):
        return {f.name: record(getattr(value, f.name)) for f in fields(value) if f.repr}
    if isinstance(value, Mapping):
        return {str(key): record(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [record(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def json_text(value: Any, indent: int | None = None) -> str:
    return json.dumps(record(value), allow_nan=False, indent=indent)


def csv_text(rows: Rows, decimal_mark: str = ".") -> str:
    """Write rows as a spreadsheet does. Where a comma marks decimals, semicolons part cells."""
    text = io.StringIO()
    if decimal_mark == ",":
        rows = [
            [str(c).replace(".", ",") if isinstance(c, float) else c for c in row] for row in rows
        ]
    csv.writer(text, delimiter=";" if decimal_mark == "," else ",").writerows(rows)
    return text.getvalue()


def csv_steps(path: FilePath, parts: Iterable[Rows], decimal_mark: str = ".") -> Steps[int]:
    """Write a table part by part, yielding the rows written. Stopped early, it writes nothing."""
    written = 0
    with replacing(path) as file:
        for rows in parts:
            file.write(csv_text(rows, decimal_mark).encode())
            written += len(rows)
            yield written


def distribution_rows(
    setup: GameSetup, run: Tally | None, *, answers: bool = True
) -> Iterator[Rows]:
    """A row a turn; past 100,000 turns, only the lengths that the run met.

    Where tokens capture each other, the exact columns are empty, and the games of the estimate
    stand in for a missing run. Without `answers` there is only the run.
    """
    header = "turns count simulated_probability exact_probability"
    yield [[*header.split(), "simulated_cumulative", "exact_cumulative"]]
    exact, reach = None, 1
    if answers and setup.captures is None:
        exact = ExactDistribution(setup)
        share = exact.finish_probability * (1 - EXACT_TAIL)
        reach = exact.percentile(100 * share) or MAX_EXACT_TURNS
    elif answers and run is None:
        run = run_to_end(estimate_steps(setup))
    turns = np.arange(1, min(max(reach, run.horizon if run else 1), MAX_EXACT_TURNS) + 1)
    if run is not None:
        turns = np.union1d(turns, run.counted.turns)
    for part in np.array_split(turns, math.ceil(len(turns) / ROWS_A_PART)):
        counts = shares = chances = so_far = chances_so_far = [None] * len(part)
        if exact is not None:
            chances = exact.chances(part).tolist()
            chances_so_far = (1 - exact.longer_than(part)).tolist()
        if run is not None and run.games:
            counts, shares, so_far = _simulated_columns(run, part)
        columns = part.tolist(), counts, shares, chances, so_far, chances_so_far
        yield [list(row) for row in zip(*columns, strict=True)]


def _simulated_columns(run: Tally, turns: Array) -> list[list[Any]]:
    """Counts, shares and shares so far; empty past what the run knows."""
    ended = np.r_[0, run.counted.counts.cumsum()]
    up_to = ended[np.searchsorted(run.counted.turns, turns, side="right")]
    counts = up_to - ended[np.searchsorted(run.counted.turns, turns)]
    known = [run.knows(length + 1) for length in turns.tolist()]
    columns = counts, counts / run.games, up_to / run.games
    return [np.where(known, column, np.array(None)).tolist() for column in columns]


def game_rows(run: Tally) -> Iterator[Rows]:
    """A run keeps only counts, so its games are played again. Unfinished ones have blank cells."""
    yield [["game", "turns", "winner"]]
    games = range(1, min(run.games, MAX_GAME_ROWS) + 1)
    for wave in game_results(run.setup, run.seed, games, run.max_turns):
        rows = zip(wave.games, wave.turns.tolist(), wave.winners.tolist(), strict=True)
        yield [[game, turns or None, winner or None] for game, turns, winner in rows]


def game_rows_note(run: Tally) -> str:
    if run.games <= MAX_GAME_ROWS:
        return ""
    message = N_("The table of games has only the first {most:,} of the {games:,}.")
    return tr(message, most=MAX_GAME_ROWS, games=run.games)


def matrix_rows(board: Board) -> Iterator[Rows]:
    """One token's chance of going, in a turn, from each row's square to each column's."""
    token = automaton(board)
    names = [_state_name(token, state) for state in range(token.resting)]
    yield [["from", *names]]
    for name, row in zip(names, transition_matrix(token), strict=True):
        yield [
            [name, *(_cell(float(f"{chance:.15g}")) if chance else 0 for chance in row.tolist())]
        ]


def comparison_rows(comparison: Comparison) -> Iterator[Rows]:
    columns = ["change", "mean", "minutes", "within", "exact", "margin"]
    yield [columns, *([getattr(row, name) for name in columns] for row in comparison.rows)]


def survey_rows(done: Surveyed) -> Iterator[Rows]:
    simulated = SIMULATED_COLUMNS if done.plan.games else ()
    yield [["board", "offset", "mean", "jumps", *simulated]]
    for part in done.chunks(max(1, 10_000 // max(done.plan.quota.jumps, 10))):
        jumps = done.plan.jumps(part.start + 1, part.stop - part.start).tolist()
        columns = done.offsets[part].tolist(), done.means[part].tolist(), jumps
        records = done.simulated[part].tolist() if simulated else [()] * len(jumps)
        rows = zip(*columns, records, strict=True)
        yield [
            [number, offset, _cell(mean), jumps_text(pairs), *map(_cell, played)]
            for number, (offset, mean, pairs, played) in enumerate(rows, part.start + 1)
        ]


def jumps_text(pairs: Iterable[tuple[int, int]]) -> str:
    return " ".join([f"{start}-{end}" for start, end in sorted(pairs)])


def _cell(value: float) -> float | None:
    if not math.isfinite(value):
        return None
    return int(value) if value.is_integer() and value < 2**53 else value


def _state_name(token: Automaton, state: int) -> str:
    square = token.square[state]
    return f"{square} (to miss a turn)" if owes_a_turn(token, state) else str(square)
