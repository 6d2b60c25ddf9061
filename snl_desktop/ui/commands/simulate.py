"""The Simulate menu."""

from functools import partial

from snl_desktop.engine.distribution import Distribution
from snl_desktop.engine.simulation.run import new_run
from snl_desktop.engine.simulation.tally import Tally
from snl_desktop.game.setup import GameSetup
from snl_desktop.i18n import tr, trn
from snl_desktop.text.statistics import slow_run_warning
from snl_desktop.text.wording import counted
from snl_desktop.ui.commands.command import SEPARATOR, Command, Context, Menu
from snl_desktop.ui.commands.controls import CONTROLS
from snl_desktop.ui.commands.pages import STUDIES
from snl_desktop.ui.dialogs import messages
from snl_desktop.ui.dialogs.custom_run import CustomRunDialog


def _start(ctx: Context, run: Tally) -> None:
    """Once the exact answer has told whether the run will be slow, unless that is a secret."""

    def warn_and_start(answer: Distribution | None) -> None:
        if not run.board.plays_like(ctx.lab.board):
            return
        warning = slow_run_warning(run, answer) if answer else ""
        more = tr("You can stop at any time, and keep the results so far.")
        if not warning or messages.ask(ctx.window, warning, more, yes=tr("Simulate anyway")):
            ctx.pages.show_board_page()
            ctx.lab.run.start(run)

    ctx.lab.results.when_solved(warn_and_start)


def _start_games(games: int, ctx: Context) -> None:
    _start(ctx, new_run(GameSetup.of(ctx.lab.board), games, None))


def _start_custom(ctx: Context) -> None:
    dialog = CustomRunDialog(ctx.window, ctx.lab.board, ctx.lab.run.tally)
    if messages.run_once(dialog) and dialog.run is not None:
        _start(ctx, dialog.run)


def _games(name: str, games: int, keys: str = "") -> Command:
    on_button = trn("Simulate {n} game", "Simulate {n} games", games)
    start = partial(_start_games, games)
    return Command(
        f"simulate_{name}", counted(games, "game"), start, keys=keys, button_text=on_button
    )


MENU = Menu(
    "simulate",
    tr("&Simulate"),
    [
        _games("thousand", 10**3),
        _games("million", 10**6, keys="Ctrl+R"),
        _games("billion", 10**9),
        Command("simulate_custom", tr("&Custom run…"), _start_custom, keys="Ctrl+Alt+R"),
        SEPARATOR,
        *CONTROLS,
        SEPARATOR,
        Command(
            "simulate_full_speed",
            tr("&Full speed"),
            lambda ctx: ctx.lab.run.set_full_speed(not ctx.lab.run.full_speed),
            checked=lambda ctx: ctx.lab.run.full_speed,
        ),
        SEPARATOR,
        *STUDIES,
    ],
)
