"""The Game menu: watching one game, or playing one."""

from snl_desktop.i18n import tr
from snl_desktop.ui.commands.command import SEPARATOR, Command, Context, Menu
from snl_desktop.ui.commands.controls import CONTROLS


def _use_real_dice(ctx: Context) -> None:
    ctx.lab.match.use_real_dice(not ctx.lab.match.real_dice)
    ctx.pages.show_page("play")


def _watch_longest(ctx: Context) -> None:
    if (run := ctx.lab.run.played) and run.longest_game:
        ctx.lab.playback.watch_game_of(run, run.longest_game)


def _watch_shortest(ctx: Context) -> None:
    if (run := ctx.lab.run.played) and run.shortest_game:
        ctx.lab.playback.watch_game_of(run, run.shortest_game)


def _has_begun(ctx: Context) -> bool:
    return ctx.lab.playback.move_on_show is not None


def _run_has_finished_games(ctx: Context) -> bool:
    run = ctx.lab.run.played
    return run is not None and run.finished > 0


def _known_to_be_winnable(ctx: Context) -> bool:
    exact = ctx.lab.results.current.answer
    return exact is not None and exact.shortest is not None


MENU = Menu(
    "game",
    tr("&Game"),
    [
        Command(
            "game_play",
            tr("&Watch a game"),
            lambda ctx: ctx.lab.playback.watch_new(),
            keys="F5; Ctrl+G",
            icon="watch",
        ),
        *CONTROLS,
        Command(
            "game_back",
            tr("Step &back"),
            lambda ctx: ctx.lab.playback.step_back(),
            keys="F6",
            icon="back",
            enabled=_has_begun,
        ),
        Command(
            "game_forward",
            tr("Step &forward"),
            lambda ctx: ctx.lab.playback.step_forward(),
            keys="F7",
            icon="forward",
            enabled=lambda ctx: not ctx.lab.playback.outcome,
        ),
        Command(
            "game_restart",
            tr("&Restart"),
            lambda ctx: ctx.lab.playback.restart(),
            keys="Shift+F5",
            icon="restart",
            enabled=_has_begun,
        ),
        SEPARATOR,
        Command(
            "game_longest",
            tr("Watch the &longest game"),
            _watch_longest,
            enabled=_run_has_finished_games,
        ),
        Command(
            "game_shortest",
            tr("Watch the &shortest game"),
            _watch_shortest,
            enabled=_run_has_finished_games,
        ),
        Command(
            "game_shortest_possible",
            tr("Watch the shortest p&ossible game"),
            lambda ctx: ctx.lab.playback.watch_shortest_possible(),
            enabled=_known_to_be_winnable,
        ),
        SEPARATOR,
        Command(
            "game_real_die",
            tr("Play with real &dice"),
            _use_real_dice,
            keys="Ctrl+D",
            checked=lambda ctx: ctx.lab.match.real_dice,
        ),
    ],
)
