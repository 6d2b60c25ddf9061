"""`snl export`, with the flags that lay a board out as the print dialog does."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from snl_desktop.cli.options import (
    Command,
    board_command,
    column_option,
    count_option,
    read_table,
    seed_option,
)
from snl_desktop.cli.running import (
    drain,
    echo,
    print_json,
    require_output,
    warn,
    was_interrupted,
    write_table,
)
from snl_desktop.engine.simulation.run import new_run, simulation_steps
from snl_desktop.files import exports
from snl_desktop.files.atomic import write_bytes
from snl_desktop.files.board_file import save
from snl_desktop.files.board_table import board_csv
from snl_desktop.files.tables.words import WORDS
from snl_desktop.files.word_list import as_labels, cut_short_note
from snl_desktop.game.board import Board, Card
from snl_desktop.game.checks import InputError, require_int
from snl_desktop.game.print_settings import COUNTS, DEFAULT_COUNT, PALETTES, PAPERS, Layout
from snl_desktop.game.setup import GameSetup
from snl_desktop.i18n import languages
from snl_desktop.system_check import obstacle

_COUNT_FLAGS = {Layout.CLASS: "boards", Layout.POSTER: "sheets"}
_OPTIONS = [
    click.option(
        "--paper",
        type=click.Choice(PAPERS, case_sensitive=False),
        help="The board's, or your country's, if not given.",
    ),
    click.option(
        "--layout",
        type=click.Choice([layout.value for layout in Layout]),
        help="If not given, game for a PDF, and picture for PNG and SVG.",
    ),
    click.option("--boards", type=click.Choice(COUNTS[Layout.CLASS]), help="Small boards a page."),
    click.option("--sheets", type=click.Choice(COUNTS[Layout.POSTER]), help="A poster's sheets."),
    count_option("--groups", "For worksheets and their key: a board for each, up to 40."),
    click.option("--counters", is_flag=True, help="Add counters to cut out."),
    click.option(
        "--heat-map",
        type=click.Choice(["visits", "turns-left", "spread"]),
        help="Colour the squares, and write their values on them.",
    ),
    count_option("--turn", "For the spread: after this many turns; 1 if not given."),
    click.option("--palette", type=click.Choice(PALETTES), help="Instead of the board's own."),
    click.option("--language", type=click.Choice(list(languages())), help="Of what is printed."),
    click.option("--title", help='Instead of the board\'s own; "" for none.'),
    click.option("--instructions", help='Instead of the board\'s own; "" for none.'),
]
SUFFIXES = {
    "board": (".snl", ".csv", ".png", ".svg", ".pdf"),
    "distribution": (".csv",),
    "matrix": (".csv",),
}


def page_options(command: Command) -> Command:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def with_print_flags(board: Board, flags: dict[str, Any]) -> Board:
    names = ("palette", "language", "title", "instructions")
    given = {name: flags[name] for name in names if flags[name] is not None}
    return replace(board, print_settings=replace(board.print_settings, **given))


def refuse_page_flags(flags: dict[str, Any]) -> None:
    for name in ("layout", "boards", "sheets", "groups", "counters", "heat_map", "turn"):
        if flags[name]:
            raise InputError(f"--{name.replace('_', '-')} is for a board as .pdf, .png or .svg.")


def draw(board: Board, out: str, seed: int | None, flags: dict[str, Any]) -> tuple[Board, ...]:
    """Return the worksheets' boards, if there are any."""
    layout, own = _layout(out, flags), board.print_settings
    groups = 1 if flags["groups"] is None else flags["groups"]
    own = replace(own, groups=groups, seed=own.seed if seed is None else seed)
    board = replace(board, print_settings=own)
    if flags["turn"] is not None and flags["heat_map"] != "spread":
        raise InputError("--turn goes with --heat-map spread.")
    if problem := obstacle(needs_display=False):
        raise click.ClickException(problem)
    from snl_desktop.art.heat import heat_maps
    from snl_desktop.art.pictures import start_without_display
    from snl_desktop.art.printing.job import PrintJob, export_steps, local_paper
    from snl_desktop.art.printing.layouts import page_warnings, pages_of

    start_without_display()
    count = flags["boards"] or flags["sheets"] or DEFAULT_COUNT
    paper = flags["paper"] or board.print_settings.paper or local_paper()
    job = PrintJob(board, layout, paper, count, counters=flags["counters"])
    if flags["heat_map"]:
        maps = heat_maps(board, flags["heat_map"].replace("-", "_"))
        turn = min(1, len(maps) - 1) if flags["turn"] is None else flags["turn"]
        job = replace(job, heat_map=maps[require_int(turn, "--turn", 0, len(maps) - 1)])
    pages = pages_of(job)
    warn(*page_warnings(job, pages))
    drain(export_steps(job, pages, out), "Pages", lambda done: done / len(pages.drawings))
    if was_interrupted():
        raise InputError(f"The export was cancelled, and {out} is as it was.")
    return pages.boards


def _layout(out: str, flags: dict[str, Any]) -> Layout:
    """A flag that only one layout has is enough to choose it."""
    implied = [layout for layout, name in _COUNT_FLAGS.items() if flags[name]]
    is_page = Path(out).suffix.lower() == ".pdf" or flags["counters"] or flags["instructions"]
    usual = Layout.WORKSHEET if flags["groups"] else Layout.GAME if is_page else Layout.PICTURE
    layout = Layout(flags["layout"] or next(iter(implied), usual))
    for other in implied:
        if other is not layout:
            raise InputError(f"--{_COUNT_FLAGS[other]} goes with --layout {other}, not {layout}.")
    if flags["groups"] and not layout.has_exercises:
        raise InputError(f"--groups goes with --layout worksheet or key, not {layout}.")
    if flags["counters"] and not layout.is_for_playing:
        raise InputError(f"--counters does not go with --layout {layout}.")
    return layout


def _with_words(board: Board, cards: list[Card]) -> Board:
    if len(cards) > board.squares:
        raise InputError(
            f"The list has {len(cards):,} items, and the board only {board.squares} squares. "
            "Give more with --squares."
        )
    warn(cut_short_note(cards))
    return replace(board, labels=dict(enumerate(as_labels(cards), 1)))


@board_command("export")
@click.option("--out", required=True, metavar="FILE", help=", ".join(SUFFIXES["board"]))
@click.option("--what", type=click.Choice(list(SUFFIXES)), default="board", show_default=True)
@click.option("--words", metavar="FILE", help="A list to write on the squares, from square 1.")
@click.option("--cards", metavar="FILE", help="Questions and their answers, for the cards.")
@column_option
@page_options
@count_option("--games", "For the distribution: also simulate this many games.")
@seed_option
def export_command(
    board: Board,
    as_json: bool,
    out: str,
    what: str,
    words: str | None,
    cards: str | None,
    column: tuple[str, ...],
    games: int | None,
    seed: int | None,
    **page: Any,
) -> None:
    """Write the board as a file, picture or page to print, or a table as CSV."""
    suffix = Path(out).suffix.lower()
    if suffix not in SUFFIXES[what]:
        raise InputError(f"The {what} can be written as {', '.join(SUFFIXES[what])}, not as {out}.")
    if suffix in (".snl", ".csv"):
        refuse_page_flags(page)
    if column and words is None and cards is None:
        raise InputError("--column goes with --words or --cards.")
    if cards is not None:
        board = replace(board, cards=read_table(WORDS, cards, column))
    if words is not None:
        board = _with_words(board, read_table(WORDS, words, column))
    board = with_print_flags(board, page)
    hidden = board.lesson.answers_hidden
    has_answers = (
        what == "matrix" or page["heat_map"] or Layout(page["layout"] or "game").has_answers
    )
    if hidden and (has_answers or (what == "distribution" and games is None)):
        raise InputError(
            "This file hides its answers. Reveal them in the window's View menu, and save it."
        )
    require_output(out)
    warn(*board.warnings)
    written: dict[str, object] = {"out": out}
    if what == "distribution":
        run = None if games is None else new_run(GameSetup.of(board), games, seed)
        if run is not None:
            run = drain(simulation_steps(run), "Games", lambda now: now.games / now.wanted)
            if was_interrupted():
                raise InputError(f"The export was cancelled, and {out} is as it was.")
            echo(f"The seed was {run.seed}.", err=True)
        write_table(out, exports.distribution_rows(GameSetup.of(board), run, answers=not hidden))
    elif what == "matrix":
        write_table(out, exports.matrix_rows(board))
    elif suffix == ".csv":
        write_bytes(out, board_csv(board).encode())
    elif suffix == ".snl":
        save(board, out)
    elif boards := draw(board, out, seed, page):
        written["boards"] = boards
    if as_json:
        print_json(written)
    else:
        echo(f"Wrote {out}")
