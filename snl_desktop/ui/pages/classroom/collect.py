"""Collecting games: simulated ones a few at a time, over those that the class has played."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import Signal

from snl_desktop.engine.simulation.run import TURN_LIMIT
from snl_desktop.game.checks import InputError, require_int
from snl_desktop.i18n import N_, tr, trn
from snl_desktop.text.numbers import number, parse_count, plain
from snl_desktop.text.wording import Unit, counted, length_text
from snl_desktop.ui.pages.classroom import parts
from snl_desktop.ui.pages.classroom.class_table import ClassTable
from snl_desktop.ui.pages.classroom.verdicts import VerdictPanel
from snl_desktop.ui.plots.pile import Mark, Pile, pile_chart
from snl_desktop.ui.plots.plot import Plot
from snl_desktop.ui.state.document import Document
from snl_desktop.ui.state.results import Results
from snl_desktop.ui.state.run import Collection
from snl_desktop.ui.widgets.accessibility import Announcer
from snl_desktop.ui.widgets.buttons import button
from snl_desktop.ui.widgets.events import InSight
from snl_desktop.ui.widgets.fields import DropDown
from snl_desktop.ui.widgets.labels import ElidedLabel, Notice, label
from snl_desktop.ui.widgets.layouts import Stretched, card, hbox, holder, vbox

MOST_GAMES = 100_000
AUTOMATIC = tr("Auto")
COUNTS, SHARES = range(2)
TITLE, CLASS_TITLE = tr("Simulated games"), tr("The class's games")
GUESS_TITLE = tr("Guesses at the mean")


def _played_by_the_class(games: int) -> str:
    return trn("{n} game played by the class", "{n} games played by the class", games)


class CollectView(parts.View):
    game_chosen = Signal(object, int)  # the seed, and the game's number
    hint = tr("Keys 1 to 4 add games. Click a dot to watch that game, or drag across a range.")

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.collection = Collection(document, "collected", self)
        self.class_table = ClassTable(document)
        self._document = document
        self._results = Results(document.board)
        self._width: int | None = None
        self._verdicts = VerdictPanel()

        self._adders = parts.add_buttons("collect", "game", self.collection.add)
        self._again = button(tr("Start again"), "collect_again", self.collection.start_again)
        self._status = Notice("collect_status", tr("Games so far"), "muted")
        self._bins = DropDown(
            "bin_width", tr("Bin width"), [AUTOMATIC, "1", "2", "5", "10", "20"], typed=True
        )
        self._scale = DropDown("pile_scale", tr("Scale"), [tr("Counts"), tr("Shares")])
        self._plot = Plot("collected", pile_chart, clickable=True)
        self._class_plot = Plot("played", pile_chart, clickable=True)
        self._heading, self._class_heading = ElidedLabel(scale=1.02), ElidedLabel(scale=1.02)
        self._simulated_part = holder(vbox(self._plot))
        self._class_part = holder(vbox(self._class_heading, Stretched(self._class_plot), gap=0))
        self._guess_plot = Plot("guesses", pile_chart)
        self._guess_part = holder(
            vbox(label(GUESS_TITLE, scale=1.02), Stretched(self._guess_plot), gap=0)
        )
        self._announcer = Announcer(self)
        self._lay_out()

        self._bins.entered.connect(self._set_width)
        self._scale.currentTextChanged.connect(self._draw)
        self._plot.chosen.connect(
            lambda game: self.game_chosen.emit(self.collection.current.seed, game)
        )
        InSight(self, self._draw, self.collection.changed, document.lesson_changed)

    def show_results(self, results: Results) -> None:
        self._results = results
        self._draw()

    def _lay_out(self) -> None:
        side = parts.side_column(
            [
                label(tr("Simulate some games"), scale=1.1),
                hbox(*self._adders, gap=4),
                self._again,
                self._status,
                Stretched(self.class_table),
            ]
        )
        top = hbox(Stretched(self._heading), label(tr("Bin width")), self._bins, self._scale)
        piles = Stretched(self._simulated_part, 6), Stretched(self._class_part, 5)
        plots = vbox(top, *piles, Stretched(self._guess_part, 4), gap=3)
        self.setLayout(hbox(side, Stretched(card(plots)), self._verdicts))

    def _set_width(self, text: str) -> None:
        try:
            automatic = not any(map(str.isdigit, text))
            self._width = (
                None if automatic else require_int(parse_count(text), tr("Bin width"), 1, 10**12)
            )
        except InputError as error:
            self.said.emit(error.reason)
        self._bins.show_text(AUTOMATIC if self._width is None else str(self._width))
        self._draw()

    def _draw(self) -> None:
        results, collected, lesson = self._results, self.collection.current, self._document.lesson
        board, lengths = results.board, lesson.lengths
        turns = np.where(collected.turns > 0, collected.turns, np.nan)
        played = np.array(lengths, float)
        guessers = [game for game in lesson.class_games if game.guess is not None]
        guesses = np.array([game.guess for game in guessers], float)
        longest = (float(each.max(initial=0)) for each in (collected.turns, played, guesses))
        games = max(len(turns), len(played))
        reach = parts.reach_of(results.answer, board, *longest, lesson.guess or 0, games=games)
        has_zero = 0 in lengths or bool((guesses <= 0.5).any())
        edges = parts.length_edges(reach, games or len(guesses), self._width, zero=has_zero)
        width = edges[1] - edges[0]
        unit = Unit.of(board.rules).title
        across = tr("{unit}, {width} to a bin", unit=unit, width=number(width))
        guess = lesson.guess
        pile = Pile(
            title=TITLE,
            across=across if width > 1 else unit,
            values=turns,
            edges=edges,
            shape=parts.length_shape(results, edges),
            guess=Mark(tr("Guess {guess}", guess=plain(guess)), guess) if guess else None,
            own_mean=parts.own_mean(N_("Mean so far {mean}"), turns),
            true_mean=parts.true_mean(results),
            as_shares=self._scale.currentIndex() == SHARES,
            lengths=results.answer,
            watchable=True,
            hint="" if collected.games else tr("Add a game: each will be a dot."),
            caption=parts.caption(board, collected),
        )
        self._plot.show_data(pile)
        class_pile = replace(
            pile,
            title=CLASS_TITLE,
            values=played,
            names=[game.name for game in lesson.class_games if game.length is not None],
            own_mean=parts.own_mean(N_("Class's mean {mean}"), played),
            watchable=False,
            colour=1,
            hint="",
            caption=f"{parts.caption(board)}; {_played_by_the_class(len(lengths))}",
        )
        self._class_plot.show_data(class_pile if lengths else None)
        guess_pile = replace(
            class_pile,
            title=GUESS_TITLE,
            values=guesses,
            names=[game.name for game in guessers],
            own_mean=parts.own_mean(N_("Mean guess {mean}"), guesses),
            shape=None,
            lengths=None,
            colour=0,
            of_guesses=True,
            caption=parts.caption(board),
        )
        self._guess_plot.show_data(guess_pile if guessers else None)
        self._guess_part.setVisible(bool(guessers))
        self._share_card(collected.games, len(lengths))
        self._announcer.follow(self._plot.accessibleDescription() if collected.games else "")
        self._show_controls()
        self._verdicts.show_class(results, lesson)

    def _share_card(self, simulated: int, played: int) -> None:
        """Give the class's games the whole card until some are simulated."""
        simulating = self.collection.wanted > 0 or not played
        own = trn("{n} simulated game", "{n} simulated games", simulated) if simulated else TITLE
        theirs = _played_by_the_class(played)
        self._heading.setText(own if simulating else theirs)
        self._class_heading.setText(theirs)
        self._class_heading.setVisible(simulating)
        self._simulated_part.setVisible(simulating)
        self._class_part.setVisible(played > 0)

    def _show_controls(self) -> None:
        collected, wanted = self.collection.current, self.collection.wanted
        for adder, games in zip(self._adders, parts.STEPS, strict=True):
            adder.setEnabled(wanted + games <= MOST_GAMES)
        self._again.setEnabled(wanted > 0)
        status = parts.GETTING_READY if collected.games < wanted else ""
        if collected.unfinished:
            stuck = counted(collected.unfinished, "game")
            limit = length_text(collected.board.rules, TURN_LIMIT)
            status = tr(
                "{stuck} got stuck, or went past {limit}. They count in the shares, but "
                "leave these games no mean.",
                stuck=stuck,
                limit=limit,
            )
        self._status.setText(status)
