"""The chances in a game that is being played."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QObject, Signal

from snl_desktop.engine.estimate import distribution_steps
from snl_desktop.engine.runtime.batches import Steps, run_to_end
from snl_desktop.game.play import Game
from snl_desktop.text.statistics import no_mean_reason
from snl_desktop.ui.state.match import GameSnapshot, Match
from snl_desktop.ui.state.results import ResultsSource
from snl_desktop.ui.state.task import Task

ESTIMATE_GAMES = 200_000  # a margin of about 0.2%, well within a move's animation


@dataclass(frozen=True)
class Outlook:
    next_home: tuple[float | None, ...]  # by seat, if known; at first, the chance of winning
    turns: float | None = 0  # all players' together, on average, with any that has begun
    slow_turns: int | None = 0  # nine games in ten take no more
    no_mean_reason: str = ""
    margin: float | None = None  # the widest of the chances'; None if they are exact


def outlook(game: Game) -> Outlook:
    seats = range(1, len(game.squares) + 1)
    if game.player is None:
        return Outlook(next_home=(0.0,) * len(seats))
    setup, order = game.ahead()
    lengths = run_to_end(distribution_steps(setup, ESTIMATE_GAMES))
    shares = dict(zip(order, lengths.known_win_shares, strict=True))
    return Outlook(
        next_home=tuple(shares.get(seat, 0.0) for seat in seats),
        turns=lengths.mean_total_turns,
        slow_turns=lengths.total_turns.percentile(90),
        no_mean_reason=no_mean_reason(lengths) if lengths.mean_total_turns is None else "",
        margin=lengths.share_margin(0.5),
    )


def _outlooks(snapshots: Sequence[GameSnapshot]) -> Steps[dict[GameSnapshot, Outlook]]:
    found: dict[GameSnapshot, Outlook] = {}
    for snapshot in snapshots:
        found = found | {snapshot: outlook(snapshot.game)}
        yield found


def _by_roll(snapshots: Sequence[GameSnapshot]) -> list[GameSnapshot]:
    """Where tokens were set by hand between two rolls, only where they ended up."""
    return list({snapshot.rolls: snapshot for snapshot in snapshots}.values())


class Forecast(QObject):
    """It works while a token travels, but tells nothing of a move until that has ended."""

    changed = Signal()

    def __init__(self, match: Match, results: ResultsSource, parent: QObject) -> None:
        super().__init__(parent)
        self.allowed = True  # not while answers are hidden
        self._asked = False
        self._results = results
        self._match = match
        self._known: dict[GameSnapshot, Outlook] = {}
        self._task = Task(self, lambda: match.history[-1] if self.wanted else None, self._catch_up)
        self._task.changed.connect(self._take)
        match.changed.connect(self._task.follow)
        results.changed.connect(self._follow_hiding)
        self._follow_hiding()

    @property
    def wanted(self) -> bool:
        return self._asked and self.allowed

    @property
    def current(self) -> Outlook | None:
        return self._known.get(self._match.now) if self.wanted else None

    @property
    def so_far(self) -> list[tuple[GameSnapshot, Outlook]]:
        """Return the outlooks from roll to roll, as far as is known."""
        snapshots = _by_roll(self._match.seen) if self.wanted else []
        return [
            (snapshot, self._known[snapshot]) for snapshot in snapshots if snapshot in self._known
        ]

    def set_wanted(self, wanted: bool) -> None:
        self._asked = wanted
        self._task.follow()

    def _catch_up(self, latest: GameSnapshot) -> Steps[dict[GameSnapshot, Outlook]]:
        history = self._match.history
        self._known = {each: self._known[each] for each in history if each in self._known}
        return _outlooks([each for each in reversed(_by_roll(history)) if each not in self._known])

    def _take(self) -> None:
        self._known |= self._task.result or {}
        self.changed.emit()

    def _follow_hiding(self) -> None:
        if self.allowed == self._results.current.hidden:
            self.allowed = not self.allowed
            self.changed.emit()
