"""Sample means: skewed games, the bell of their means, and how often an interval is right."""

import math
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QTimer, Signal

from snl_desktop.engine.simulation.run import TURN_LIMIT
from snl_desktop.game.checks import Array
from snl_desktop.game.lesson import MAX_KEPT_GAMES, MAX_SAMPLE
from snl_desktop.i18n import N_, tr
from snl_desktop.studies.class_games import Samples
from snl_desktop.text.numbers import number, percent, short
from snl_desktop.text.statistics import no_mean_reason
from snl_desktop.text.wording import Unit, by_unit, counted, length_text
from snl_desktop.ui.pages.classroom import parts
from snl_desktop.ui.plots.pile import IntervalData, Mark, Pile, intervals_chart, pile_chart
from snl_desktop.ui.plots.plot import Plot, plot_card
from snl_desktop.ui.state.document import Document
from snl_desktop.ui.state.results import Results
from snl_desktop.ui.state.run import Collection
from snl_desktop.ui.widgets.buttons import button
from snl_desktop.ui.widgets.events import InSight
from snl_desktop.ui.widgets.fields import set_quietly, spin_box
from snl_desktop.ui.widgets.labels import Notice, label, refusal_notice
from snl_desktop.ui.widgets.layouts import SPRING, Stretched, hbox, vbox

MOST_SAMPLES = 20_000
SLOW_FRAMES, SLOW_FRAME_MS = 10, 280
SAMPLE_TITLE, MEANS_TITLE = tr("The latest sample's games"), tr("The means of all samples")
HOW_INTERVALS_ARE_MADE = tr(
    "An interval is a sample's mean ± t standard errors, from that sample alone. Small "
    "samples of skewed games miss more often than 1 time in 20."
)


class SamplingView(parts.View):
    game_chosen = Signal(object, int)  # the seed, and the game's number
    hint = tr("Keys 1 to 4 take samples; a single one is taken slowly.")

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.collection = Collection(document, "sampled", self)
        self._document = document
        self._results = Results(document.board)
        self._held_back = 0  # games of the latest sample that are yet to be shown
        self._ticker = QTimer(self, interval=SLOW_FRAME_MS)

        self._size = spin_box(
            "sample_size", tr("Games in a sample"), 2, MAX_SAMPLE, document.lesson.sample_size
        )
        self._as_the_class = button(
            tr("As many as the class played"),
            "sample_as_class",
            lambda: self._size.setValue(len(document.lesson.lengths)),
        )
        self._adders = parts.add_buttons("sample", "sample", self._take)
        self._again = button(tr("Start again"), "sample_again", self.collection.start_again)
        self._status = Notice("sample_status", tr("Samples so far"))
        self._coverage = Notice("sample_coverage", tr("Coverage"), scale=1.05)
        self._refusal = refusal_notice("sample_refusal")
        self._sample_plot = Plot("sample", pile_chart, clickable=True)
        self._means_plot = Plot("sample_means", pile_chart, clickable=True)
        self._intervals = Plot("intervals", intervals_chart)
        self._lay_out()

        self._size.valueChanged.connect(self._take_size)
        self._ticker.timeout.connect(self._show_more)
        self._sample_plot.chosen.connect(self._choose_game)
        self.collection.changed.connect(self._draw)
        InSight(self, self._follow_lesson, document.lesson_changed)

    def show_results(self, results: Results) -> None:
        self._results = results
        self._draw()

    def _lay_out(self) -> None:
        side = parts.side_column(
            [
                label(tr("Take samples"), scale=1.1),
                hbox(label(tr("Games in each")), Stretched(self._size)),
                self._as_the_class,
                hbox(*self._adders, gap=4),
                self._again,
                self._refusal,
                self._status,
                self._coverage,
                SPRING,
                label(HOW_INTERVALS_ARE_MADE, "muted", wrap=True),
            ]
        )
        sample = plot_card(self._sample_plot, SAMPLE_TITLE)
        means, intervals = plot_card(self._means_plot, MEANS_TITLE), plot_card(self._intervals)
        piles_column = vbox(Stretched(sample, 4), Stretched(means, 5))
        self.setLayout(hbox(side, Stretched(piles_column, 8), Stretched(intervals, 5)))

    def _take_size(self, size: int) -> None:
        self._document.set_lesson(replace(self._document.lesson, sample_size=size, sampled=None))
        self._draw()

    def _follow_lesson(self) -> None:
        if self._size.value() != self._document.lesson.sample_size:
            set_quietly(self._size, self._document.lesson.sample_size)
        self._draw()

    def _take(self, samples: int) -> None:
        size = self._size.value()
        self._held_back = size if samples == 1 else 0
        self._ticker.start()
        self.collection.add(samples * size)

    def _show_more(self) -> None:
        if not self._held_back:
            self._ticker.stop()
        elif not self.collection.busy:
            self._held_back = max(0, self._held_back - math.ceil(self._size.value() / SLOW_FRAMES))
            self._draw()

    def _choose_game(self, game: int) -> None:
        self.game_chosen.emit(self.collection.current.seed, game)

    def _draw(self) -> None:
        size, collected, refusal = (
            self._document.lesson.sample_size,
            self.collection.current,
            self._why_not(),
        )
        if refusal:
            self.collection.stop()
        released = max(self.collection.wanted - self._held_back, 0)
        shown = 0 if refusal else min(collected.games, released)
        first = (shown - 1 + bool(self._held_back)) // size * size if shown else 0
        samples = Samples.of(collected.turns[:shown], size)
        self._draw_sample(collected.turns[first:shown], first + 1)
        self._draw_means(samples)
        self._refusal.setText(refusal)
        self._status.setText("" if refusal else self._progress(samples))
        self._coverage.setText(self._how_many_cover(samples))
        room = min(MOST_SAMPLES * size, MAX_KEPT_GAMES) - self.collection.wanted
        for adder, count in zip(self._adders, parts.STEPS, strict=True):
            adder.setEnabled(not refusal and count * size <= room)
        self._again.setEnabled(self.collection.wanted > 0)

    def _draw_sample(self, turns: Array, first_game: int) -> None:
        results, values = self._results, turns.astype(float)
        reach = parts.reach_of(results.answer, results.board, int(turns.max(initial=0)))
        edges = parts.length_edges(reach, len(turns))
        whole_sample = len(turns) == self._size.value()
        pile = Pile(
            title=SAMPLE_TITLE,
            across=Unit.of(results.board.rules).title,
            values=values,
            edges=edges,
            first_number=first_game,
            shape=parts.length_shape(results, edges, to_scale=False),
            own_mean=parts.own_mean(N_("Sample's mean {mean}"), values) if whole_sample else None,
            lengths=results.answer,
            watchable=True,
            caption=self._caption(),
        )
        self._sample_plot.show_data(pile)

    def _draw_means(self, samples: Samples) -> None:
        answer, truth = self._results.answer, parts.true_mean(self._results)
        games = counted(samples.size, "game")
        across = by_unit(
            self._results.board.rules,
            tr("Mean turns of {games}", games=games),
            tr("Mean rounds of {games}", games=games),
        )
        played, theirs = self._document.lesson.lengths, None
        if played:
            mean = sum(played) / len(played)
            text = tr(
                "Class's mean {mean}, of {games}",
                mean=short(mean),
                games=counted(len(played), "game"),
            )
            theirs = Mark(text, mean)
        edges = parts.mean_edges(
            np.r_[samples.means, [theirs.at] if theirs else []], samples.size, answer
        )
        self._as_the_class.setVisible(
            2 <= len(played) <= MAX_SAMPLE and len(played) != samples.size
        )
        pile = Pile(
            title=MEANS_TITLE,
            across=across,
            of_samples=True,
            values=samples.means,
            edges=edges,
            shape=parts.bell(answer, samples.size, edges) if len(samples) else None,
            true_mean=truth if len(samples) else None,
            guess=theirs,
            hint="" if len(samples) else tr("Each sample's mean will be a dot."),
            caption=self._caption(),
        )
        self._means_plot.show_data(pile)
        self._intervals.show_data(IntervalData(samples, truth, across, self._caption()))

    def _caption(self) -> str:
        words = parts.caption(self._results.board, self.collection.current)
        return tr("{words}; samples of {size}", words=words, size=number(self._size.value()))

    def _why_not(self) -> str:
        answer = self._results.answer
        if answer is not None and answer.mean is None:
            return tr(
                "This board has no mean ({reason}), so there is nothing for the means of "
                "samples to settle around. Try another board.",
                reason=no_mean_reason(answer),
            )
        if self.collection.current.unfinished:
            limit = length_text(self._results.board.rules, TURN_LIMIT)
            return tr(
                "Some games got stuck, or went past {limit}, so their samples have no "
                "mean. Try another board.",
                limit=limit,
            )
        return ""

    def _progress(self, samples: Samples) -> str:
        if not len(samples):
            waiting = self.collection.current.games < self.collection.wanted
            return parts.GETTING_READY if waiting else tr("Take one sample first, and then many.")
        if len(samples) == 1:
            return tr("1 sample, with a mean of {mean}.", mean=short(float(samples.means[0])))
        mean, spread = float(samples.means.mean()), float(np.std(samples.means, ddof=1))
        return tr(
            "{samples}. Their means average {mean}, with a standard deviation of {spread}.",
            samples=counted(len(samples), "sample"),
            mean=short(mean),
            spread=number(spread, 2),
        )

    def _how_many_cover(self, samples: Samples) -> str:
        truth = parts.true_mean(self._results)
        if truth is None or not len(samples):
            return ""
        covering = int(samples.covering(truth.at).sum())
        share = percent(covering / len(samples), 1 if len(samples) > 100 else 0)
        message = N_("{share} of the 95% intervals cover the exact mean: {count} of {total}.")
        if self._results.board.rules.tokens_interact:
            message = N_(
                "{share} of the 95% intervals cover the estimated mean: {count} of {total}."
            )
        return tr(message, share=share, count=number(covering), total=number(len(samples)))
