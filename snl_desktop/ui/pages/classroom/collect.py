"""Collecting games: simulated ones a few at a time, over those that the class has played."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QPlainTextEdit, QSizePolicy, QWidget

from snl_desktop.engine.distribution import Distribution
from snl_desktop.engine.simulation.run import TURN_LIMIT
from snl_desktop.game.board import Board, Lesson
from snl_desktop.game.checks import InputError, require_int
from snl_desktop.i18n import N_, one_of, some_of, tr, trn
from snl_desktop.studies.class_games import (
    ClassGames,
    Surprise,
    impossible_lengths,
    read_games,
    surprise,
)
from snl_desktop.text.numbers import number, parse_count, percent, plain, short
from snl_desktop.text.statistics import no_mean_reason
from snl_desktop.text.wording import Unit, counted, length_text
from snl_desktop.ui.pages.classroom import parts
from snl_desktop.ui.plots.pile import Mark, Pile, pile_chart
from snl_desktop.ui.plots.plot import Plot
from snl_desktop.ui.state.document import Document
from snl_desktop.ui.state.results import Results
from snl_desktop.ui.state.run import Collection
from snl_desktop.ui.state.task import Task, once
from snl_desktop.ui.widgets.accessibility import Announcer, named, sentences
from snl_desktop.ui.widgets.buttons import button
from snl_desktop.ui.widgets.events import InSight
from snl_desktop.ui.widgets.fields import DropDown, NumberEdit
from snl_desktop.ui.widgets.labels import ElidedLabel, Notice, label, refusal_notice
from snl_desktop.ui.widgets.layouts import Stretched, card, hbox, holder, vbox

EXAMPLE = tr("How many turns did each game take? Type 31, 18, 54… or paste from a spreadsheet.")
MOST_GAMES = 100_000
AUTOMATIC = tr("Auto")
COUNTS, SHARES = range(2)
TITLE, CLASS_TITLE = tr("Simulated games"), tr("The class's games")
MOST_LISTED = 6
RARE = 0.001


class ClassEntry(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._shown: Lesson | None = None
        self._guess = NumberEdit("class_guess", tr("The guess"))
        self._guess.editingFinished.connect(self._take_guess)
        self._games = named(QPlainTextEdit(), "class_games", tr("The lengths of the class's games"))
        self._games.setPlaceholderText(EXAMPLE)
        self._games.setTabChangesFocus(True)
        self._games.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self._games.setMinimumHeight(70)
        self._games.textChanged.connect(self._take_games)
        self._note = Notice("class_note", tr("How the games were read"), "muted")
        self._refusal = refusal_notice("class_refusal")
        guess = hbox(label(tr("Guess the mean")), Stretched(self._guess))
        heading = label(tr("The class"), scale=1.1)
        parts = heading, guess, Stretched(self._games), self._note, self._refusal
        self.setLayout(vbox(*parts, gap=6))
        document.lesson_changed.connect(self._show_lesson)
        self._show_lesson()

    def _take_guess(self) -> None:
        try:
            guess = self._guess.number() if self._guess.text().strip() else None
            self._change(replace(self._document.lesson, guess=guess))
        except InputError as error:
            self._refusal.setText(error.reason)

    def _take_games(self) -> None:
        try:
            self._change(replace(self._document.lesson, class_games=self._games.toPlainText()))
        except InputError as error:
            self._refusal.setText(tr("This is not taken or saved: {error}", error=error))

    def _change(self, lesson: Lesson) -> None:
        self._shown = lesson  # so that what is being typed is left alone
        self._refusal.clear()
        self._document.set_lesson(lesson)

    def _show_lesson(self) -> None:
        before, lesson = self._shown, self._document.lesson
        self._shown = lesson
        if before is None or before.guess != lesson.guess:
            self._guess.show_number(lesson.guess)
            self._refusal.clear()
        if before is None or before.class_games != lesson.class_games:
            with QSignalBlocker(self._games):
                self._games.setPlainText(lesson.class_games)
        self._note.setText(reading_note(read_games(lesson.class_games)))


def _played_by_the_class(games: int) -> str:
    return trn("{n} game played by the class", "{n} games played by the class", games)


class CollectView(parts.View):
    game_chosen = Signal(object, int)  # the seed, and the game's number
    hint = tr("Keys 1 to 4 add games. Click a dot to watch that game.")

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.collection = Collection(document, "collected", self)
        self._document = document
        self._results = Results(document.board)
        self._width: int | None = None
        self._judge = Task(self, self._to_judge, lambda key: once(class_verdict, *key))
        self._judge.changed.connect(self._show_judgement)
        self._lengths: tuple[int, ...] = ()  # of the class's games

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
        self._guessed = Notice("guess_verdict", tr("The guess"), scale=1.05)
        self._verdict = Notice("class_verdict", tr("The class's mean"))
        self._doubt = Notice("class_doubt", tr("Impossible lengths"), "danger")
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
                Stretched(ClassEntry(self._document)),
            ]
        )
        top = hbox(Stretched(self._heading), label(tr("Bin width")), self._bins, self._scale)
        words = self._guessed, self._verdict, self._doubt
        plots = vbox(
            top, Stretched(self._simulated_part, 6), Stretched(self._class_part, 5), *words, gap=3
        )
        self.setLayout(hbox(side, Stretched(card(plots))))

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
        board, lengths = results.board, read_games(lesson.class_games).lengths
        turns = np.where(collected.turns > 0, collected.turns, np.nan)
        played = np.array(lengths, float)
        longest = int(collected.turns.max(initial=0)), max(lengths, default=0), lesson.guess or 0
        reach = parts.reach_of(results.answer, board, *longest)
        edges = parts.length_edges(reach, len(turns), self._width, zero=0 in lengths)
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
            watchable=True,
            hint="" if collected.games else tr("Add a game: each will be a dot."),
            caption=parts.caption(board, collected),
        )
        self._plot.show_data(pile)
        class_pile = replace(
            pile,
            title=CLASS_TITLE,
            values=played,
            own_mean=parts.own_mean(N_("Class's mean {mean}"), played),
            watchable=False,
            of_the_class=True,
            hint="",
            caption=f"{parts.caption(board)}; {_played_by_the_class(len(lengths))}",
        )
        self._class_plot.show_data(class_pile if lengths else None)
        self._share_card(collected.games, len(lengths))
        self._announcer.follow(self._plot.accessibleDescription() if collected.games else "")
        self._show_controls()
        self._show_verdicts(lengths)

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

    def _show_verdicts(self, lengths: tuple[int, ...]) -> None:
        board, answer = self._results.board, self._results.answer
        guess = self._document.lesson.guess
        self._guessed.setText(guess_verdict(guess, board, answer) if answer else "")
        self._lengths = lengths
        self._judge.follow()
        self._show_judgement()

    def _to_judge(self) -> tuple[tuple[int, ...], Board, Distribution] | None:
        board, answer = self._results.board, self._results.answer
        return (self._lengths, board, answer) if self._lengths and answer is not None else None

    def _show_judgement(self) -> None:
        waiting = "…" if self._judge.busy else ""
        on_the_mean, doubt = self._judge.result or (waiting, "")
        self._verdict.setText(on_the_mean)
        self._doubt.setText(doubt)


def reading_note(games: ClassGames) -> str:
    unread = some_of([figure[:12] for figure in games.unread], MOST_LISTED)
    return sentences(
        tr("Not read as lengths: {unread}.", unread=unread) if unread else "", games.note
    )


def guess_verdict(guess: float | None, board: Board, answer: Distribution) -> str:
    if guess is None:
        return ""
    guessed = length_text(board.rules, guess, plain(guess))
    if answer.mean is None:
        return tr(
            "The guess was {guessed}, but there is no mean: {reason}.",
            guessed=guessed,
            reason=no_mean_reason(answer),
        )
    mean = short(answer.mean)
    if answer.exact:
        return tr("The guess was {guessed}; the exact mean is {mean}.", guessed=guessed, mean=mean)
    return tr("The guess was {guessed}; the estimated mean is {mean}.", guessed=guessed, mean=mean)


def class_verdict(lengths: Sequence[int], board: Board, answer: Distribution) -> tuple[str, str]:
    """Judge their mean, and point out any that cannot be. It may take a moment."""
    doubt = ""
    if impossible := [number(length) for length in impossible_lengths(lengths, board)]:
        listed = (
            some_of(impossible, MOST_LISTED) if impossible[MOST_LISTED:] else one_of(impossible)
        )
        doubt = tr(
            "No game on this board has a length of {listed}. Was it miscounted, or played "
            "by other rules? It is still counted here.",
            listed=listed,
        )
    found = surprise(lengths, answer)
    if found is None:
        reason = no_mean_reason(answer)
        return tr("The board has no mean ({reason}) to judge the class by.", reason=reason), doubt
    return _on_the_mean(found, lengths, board), doubt


def _on_the_mean(found: Surprise, lengths: Sequence[int], board: Board) -> str:
    mean = length_text(board.rules, sum(lengths) / len(lengths))
    games = counted(len(lengths), "game")
    judgement = N_("The class's mean of {mean} is surprisingly low for {games}.")
    chance = N_("{share} of classes would get one as low, and 19 in 20 get {low} to {high}.")
    if found.is_high:
        judgement = N_("The class's mean of {mean} is surprisingly high for {games}.")
        chance = N_("{share} of classes would get one as high, and 19 in 20 get {low} to {high}.")
    if not found.is_surprising:
        judgement = N_("The class's mean of {mean} is not surprising for {games}.")
    share = tr("About {share}", share=percent(found.chance, 0 if found.chance >= 0.1 else 1))
    if found.chance < RARE:
        share = tr("Under {share}", share=percent(RARE))
    low, high = map(short, found.usual)
    return sentences(
        tr(judgement, mean=mean, games=games), tr(chance, share=share, low=low, high=high)
    )
