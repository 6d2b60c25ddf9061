"""The Game and Simulate menus, which share Pause and Stop."""

from functools import partial

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QWidget

from snl_desktop.engine.distribution import Distribution
from snl_desktop.engine.simulation.run import DEFAULT_GAMES, TURN_LIMIT, new_run
from snl_desktop.engine.simulation.tally import Tally
from snl_desktop.game.board import Board
from snl_desktop.game.checks import InputError
from snl_desktop.game.setup import GameSetup
from snl_desktop.i18n import tr, trn
from snl_desktop.text.statistics import slow_run_warning
from snl_desktop.text.wording import counted
from snl_desktop.ui.commands.command import SEPARATOR, Command, Context, Face, Menu
from snl_desktop.ui.commands.view import STUDIES
from snl_desktop.ui.dialogs import messages
from snl_desktop.ui.widgets.accessibility import named, sentences
from snl_desktop.ui.widgets.fields import CountEdit
from snl_desktop.ui.widgets.labels import label, refusal_notice
from snl_desktop.ui.widgets.layouts import form, padded, vbox

ADVICE = tr("Up to 1e12 games, written as 2,500 or 5M or 1e9. The same seed gives the same games.")


class CustomRunDialog(QDialog):
    def __init__(self, parent: QWidget, board: Board, last: Tally | None) -> None:
        super().__init__(parent)
        named(self, "custom_run", tr("Custom run"))
        self.setWindowTitle(tr("Custom run"))
        self.run: Tally | None = None
        self._board = board
        games, limit = (last.wanted, last.max_turns) if last else (DEFAULT_GAMES, TURN_LIMIT)
        self._games = CountEdit("custom_games", tr("Games"), games)
        self._seed = CountEdit("custom_seed", tr("Seed"), None, tr("any"))
        self._limit = CountEdit("custom_max_turns", tr("Turn limit"), limit)
        self._refusal = refusal_notice("custom_refusal")
        advice = sentences(ADVICE, tr("The last run's was {seed}.", seed=last.seed) if last else "")
        buttons = QDialogButtonBox()
        buttons.addButton(tr("Cancel"), QDialogButtonBox.ButtonRole.RejectRole)
        buttons.addButton(tr("Simulate"), QDialogButtonBox.ButtonRole.AcceptRole).setDefault(True)
        buttons.accepted.connect(self._check)
        buttons.rejected.connect(self.reject)
        fields = form(
            (tr("Games"), self._games), (tr("Seed"), self._seed), (tr("Turn limit"), self._limit)
        )
        content = vbox(fields, label(advice, "muted", wrap=True), self._refusal, buttons)
        self.setLayout(padded(content))
        self.setMinimumWidth(380)
        self._games.setFocus()
        self._games.selectAll()

    def _check(self) -> None:
        try:
            games, seed = self._games.count(), self._seed.optional_count()
            self.run = new_run(GameSetup.of(self._board), games, seed, self._limit.count())
        except InputError as error:
            self._refusal.setText(error.reason)
        else:
            self.accept()


def _has_targets(ctx: Context) -> bool:
    return bool(ctx.lab.controls.targets)


def _is_paused(ctx: Context) -> bool:
    return _has_targets(ctx) and not ctx.lab.controls.moving


CONTROLS = (
    Command(
        "pause",
        tr("&Pause"),
        lambda ctx: ctx.lab.controls.pause_or_resume(),
        keys="F8",
        icon="pause",
        enabled=_has_targets,
        other_face=Face(_is_paused, tr("Resu&me"), "play"),
    ),
    Command(
        "stop",
        tr("S&top"),
        lambda ctx: ctx.lab.controls.stop(),
        keys="Ctrl+.",
        icon="stop",
        enabled=_has_targets,
    ),
)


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


GAME_MENU = Menu(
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


def _start(ctx: Context, run: Tally) -> None:
    """Start once the answer has told whether the run will be slow, unless that is hidden."""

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


SIMULATE_MENU = Menu(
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
