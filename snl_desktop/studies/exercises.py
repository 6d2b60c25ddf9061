"""A worksheet's questions about a board, each with its answer and a line of working."""

import math
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

import numpy as np

from snl_desktop.engine.estimate import distribution
from snl_desktop.engine.exact.distribution import ExactDistribution, mean_turns, without_capturing
from snl_desktop.engine.exact.fractions import FractionChain
from snl_desktop.engine.exact.squares import turns_left
from snl_desktop.engine.graph import reachable_from, shortest_game
from snl_desktop.game.automaton import outcomes, owes_a_turn
from snl_desktop.game.board import Board
from snl_desktop.game.checks import InputError
from snl_desktop.game.play import rolls_giving
from snl_desktop.game.print_settings import Exercise
from snl_desktop.game.setup import GameSetup
from snl_desktop.i18n import N_, all_of, one_of, tr
from snl_desktop.studies.class_games import surprise
from snl_desktop.studies.matrices import OWING
from snl_desktop.text.numbers import number, short, significant
from snl_desktop.text.statistics import about, mean_figure, no_mean_reason
from snl_desktop.text.wording import Unit, by_unit, counted, rule_phrase, sentence_case

TITLES = {
    Exercise.PLAY: N_("Play, tally and compare"),
    Exercise.LADDER: N_("A ladder on the first roll"),
    Exercise.SHORTEST: N_("The shortest game"),
    Exercise.ROW: N_("A row of the matrix"),
    Exercise.HOME: N_("Home in n turns"),
    Exercise.MATRIX: N_("The blank matrix"),
    Exercise.MEAN: N_("The mean"),
    Exercise.SNAKE: N_("Which snake costs most"),
    Exercise.AHEAD: N_("Who is ahead"),
}
TALLIED_GAMES = 4
LONGEST_DENOMINATOR = 10**6
FEW_SQUARES = 12  # a race, or a whole matrix, can be worked by hand
SOME_SQUARES = 40  # beyond this a mean's fraction is too long to be of use
MOST_TERMS = 12


@dataclass(frozen=True)
class Question:
    text: str
    answer: str = ""
    working: str = ""
    value: float | Fraction | None = None  # the figure in the answer
    table: Sequence[Sequence[str]] = ()  # a sheet has only its first row and column


def suitable(board: Board) -> list[Exercise]:
    solver = _Solver(board)
    alone, snakes = solver.alone, sum(end < start for start, end in board.jumps.items())
    has_mean = alone.mean is not None
    suits = {
        Exercise.PLAY: has_mean and (alone.mean or 0) <= 100,
        Exercise.LADDER: snakes < len(board.jumps) and board.rules.questions != "moves",
        Exercise.SHORTEST: alone.shortest is not None,
        Exercise.ROW: len(board.rules.odds.values) <= MOST_TERMS and not board.rules.roll_again,
        Exercise.HOME: alone.shortest is not None and alone.shortest <= 15,
        Exercise.MATRIX: board.squares <= FEW_SQUARES,
        Exercise.MEAN: has_mean,
        Exercise.SNAKE: has_mean and snakes > 1 and board.squares <= 150,
        Exercise.AHEAD: has_mean and board.rules.capture == "none" and len(solver.plain) > 2,
    }
    return [exercise for exercise in Exercise if suits[exercise]]


def questions(board: Board, wanted: Iterable[str]) -> list[Question]:
    """Ask those that are wanted and suit the board, and then the teacher's own."""
    solver = _Solver(board)
    asked = [getattr(solver, exercise)() for exercise in suitable(board) if exercise in wanted]
    own = filter(None, map(str.strip, board.print_settings.own_exercises.splitlines()))
    return [*asked, *map(Question, own)]


def written(value: float | Fraction, decimals: int = 4) -> str:
    """Write a decimal, after the fraction if that is known and short."""
    decimal = number(float(value), decimals)
    if 0 < value < 10 ** (1 - decimals):
        decimal = significant(float(value), 3)
    if not isinstance(value, Fraction) or value.denominator >= LONGEST_DENOMINATOR:
        return decimal
    if value in (0, 1):
        return str(value)
    return f"{value} {'=' if (value * 10**decimals).denominator == 1 else '≈'} {decimal}"


class _Solver:
    """It has a method for each `Exercise`. All but the mean are about tokens that never meet."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._solo = replace(board, rules=replace(board.rules, players=1))
        self._fractions = FractionChain(self._solo)
        self._token = self._fractions.token
        self.alone = _lengths(self._solo)
        reached = np.flatnonzero(reachable_from(self._token, self._token.start)).tolist()
        self.squares = [state for state in reached if state < self._token.home]
        # On these, standing is as good as landing.
        self.plain = [at for at in self.squares if at not in (*board.jumps, *board.specials)]

    def play(self) -> Question:
        rows = [[str(game + 1), "", ""] for game in range(TALLIED_GAMES)]
        found = surprise([1] * TALLIED_GAMES, self.alone)
        assert found is not None
        low, high = map(short, found.usual)
        return Question(
            tr(
                "Play {games} with one token, and tally the turns. Find your mean, and compare it "
                "with another group's.",
                games=counted(TALLIED_GAMES, "game"),
            ),
            tr("Answers vary around {mean}.", mean=number(self.alone.mean, 2)),
            tr("19 groups in 20 get a mean from {low} to {high}.", low=low, high=high),
            self.alone.mean,
            [[tr("Game"), tr("Tally"), Unit.TURN.title], *rows],
        )

    def ladder(self) -> Question:
        landings, jumps = self._token.landed[self._token.start].tolist(), self._board.jumps
        hits = [index for index, square in enumerate(landings) if jumps.get(square, 0) > square]
        rolls = sorted({outcomes(self._solo.rules)[index].value for index in hits})
        chance = sum((self._fractions.chances[index] for index in hits), Fraction(0))
        working = tr("No first roll reaches one.")
        if rolls:
            throws = len(self._board.rules.odds.throws)
            working = tr(
                "Roll {rolls}. That is {count} of {throws} equally likely throws.",
                rolls=one_of(rolls),
                count=number(int(chance * throws)),
                throws=number(throws),
            )
        text = tr("What is the chance that your first roll lands on the foot of a ladder?")
        return Question(text, written(chance), working, chance)

    def shortest(self) -> Question:
        path = shortest_game(self._token, self._token.start)
        assert path is not None
        squares, state = [self._token.start], self._token.start
        for outcome in path.outcomes:
            state = self._token.after.item(state, outcome)
            squares.append(self._token.square.item(state))
        rolls = ", ".join(rolls_giving(self._solo, path.outcomes)[:40])
        route = " → ".join(map(str, squares[:41])) + ("…" if squares[41:] else "")
        return Question(
            tr(
                "What is the fewest number of turns in which one token can get home? Give rolls "
                "that do it."
            ),
            counted(path.turns, "turn"),
            tr("For example, roll {rolls}: {route}.", rolls=rolls, route=route),
            path.turns,
        )

    def row(self) -> Question:
        def jumps_met(square: int) -> int:
            return len(self._board.jumps.keys() & set(self._token.landed[square].tolist()))

        square = max(self.squares, key=jumps_met)
        row = sorted(self._fractions.row(square).items(), key=lambda item: self._order(item[0]))
        return Question(
            tr(
                "A token is on {square}. Where can it be after one more turn, and with what "
                "chances?",
                square=self._place(square),
            ),
            "; ".join(f"{self._name(end)}: {written(chance)}" for end, chance in row),
            tr(
                "Follow each roll, with any snake or ladder, and add the chances of those that "
                "end alike."
            ),
        )

    def home(self) -> Question:
        turns = (self.alone.shortest or 0) + 2
        chances = self.alone.between(np.arange(turns - 3, turns + 1.0))
        chance: float | Fraction = float(chances.sum())
        is_plain = self._token.turns.all() and self._board.squares <= 150
        if is_plain or self._board.squares <= SOME_SQUARES:
            chance = self._fractions.home_within(turns)
        return Question(
            tr(
                "What is the chance that one token is home within {turns}?",
                turns=counted(turns, "turn"),
            ),
            written(chance),
            tr(
                "Add the chances of arriving on turn {turns}: {sum}.",
                turns=all_of(range(turns - 2, turns + 1)),
                sum=" + ".join(map(written, chances.tolist())),
            ),
            chance,
        )

    def matrix(self) -> Question:
        states, waiting = set[int](), [self._token.start]
        while waiting:
            if (state := waiting.pop()) not in states:
                states.add(state)
                waiting += self._fractions.row(state)
        ordered = sorted(states, key=self._order)
        rows = [
            [self._name(state), *(str(self._fractions.row(state).get(end, 0)) for end in ordered)]
            for state in ordered
        ]
        text = tr(
            "Fill in the chance that one turn takes a token from each row's square to each "
            "column's."
        )
        owing = (
            tr("{star} marks a turn to be missed.", star=OWING)
            if max(states) > self._token.home
            else ""
        )
        return Question(
            f"{text} {owing}".strip(),
            working=tr("Each row adds up to 1."),
            table=[["", *map(self._name, ordered)], *rows],
        )

    def mean(self) -> Question:
        rules, start = self._board.rules, self._token.start
        text = by_unit(
            rules,
            tr("How many turns does a game take on average? Say how you found out."),
            tr(
                "How many rounds does a game for {players} take on average? Say how you found out.",
                players=rule_phrase(rules, "players"),
            ),
        )
        lengths = distribution(GameSetup.of(self._board)) if rules.players > 1 else self.alone
        if (mean := lengths.mean) is None:
            return Question(text, sentence_case(no_mean_reason(lengths)))
        if not lengths.exact:
            working = tr("Tokens capture each other, so this is an estimate from simulated games.")
            return Question(text, about(mean_figure(lengths, 2).text, exact=False), working, mean)
        if rules.players > 1:
            working = tr(
                "Add up, for each n from 0, the chance that the game is not over after n rounds. "
                "One token alone takes {mean} turns.",
                mean=number(self.alone.mean, 2),
            )
            return Question(text, written(mean, 2), working, mean)
        value = self._fractions.mean() if self._board.squares <= SOME_SQUARES else mean
        row = sorted(self._fractions.row(start).items(), key=lambda item: self._order(item[0]))
        terms = [f"{chance} E({self._name(end)})" for end, chance in row[:MOST_TERMS]]
        equation = " + ".join([f"E({start}) = 1", *terms, *(["…"] if row[MOST_TERMS:] else [])])
        working = tr(
            "Let E be the mean turns left from a square. Then {equation}. Solve this with its "
            "like for the other squares.",
            equation=equation,
        )
        return Question(text, written(value, 2), working, value)

    def snake(self) -> Question:
        costs, mean = [], self.alone.mean or 0
        for start, end in self._board.jumps.items():
            with suppress(InputError):  # without it, a turn might never end
                if end < start and (without := mean_turns(self._solo.without_jump(start))):
                    costs.append((mean - without, start, end))
        text = tr("Which snake adds most to the mean turns of one token? Is it the longest?")
        if not costs:
            return Question(text, tr("None of these is sure to end."))
        cost, start, end = max(costs)
        return Question(
            text,
            tr(
                "The snake {start} → {end}, which adds {cost}.",
                start=start,
                end=end,
                cost=Unit.TURN.amount(cost, number(cost, 2)),
            ),
            tr(
                "The mean is {mean} with it, and {without} without it.",
                mean=number(mean, 2),
                without=number(mean - cost, 2),
            ),
            cost,
        )

    def ahead(self) -> Question:
        """Choose two squares where, if anywhere, being further on is the worse."""
        left, middle = turns_left(self._solo), self.plain[len(self.plain) // 4 :]
        pairs = [(low, high) for at, low in enumerate(middle) for high in middle[at + 1 : at + 9]]
        low, high = max(pairs, key=lambda pair: round(left[pair[1]] - left[pair[0]], 9))
        race = GameSetup.of(
            replace(self._solo, rules=replace(self._solo.rules, until="first")), (low, high)
        )
        chance: float | Fraction = ExactDistribution(race).win_share[0]
        if self._board.squares <= FEW_SQUARES:
            chance = self._fractions.first_wins(low, high)
        verdict = tr("A is.") if chance > 0.5 else tr("B is.")
        if math.isclose(chance, 0.5):
            verdict = tr("Neither is.")
        chances = tr("A is home first with chance {chance}.", chance=written(chance))
        return Question(
            tr(
                "A is on {low} and moves next. B is on {high}. Who is more likely to be home "
                "first?",
                low=self._place(low),
                high=self._place(high),
            ),
            f"{verdict} {chances}",
            tr(
                "Add up, for each n, the chance that A arrives on turn n and B has not by then. "
                "On average A needs {low} more turns, and B {high}.",
                low=number(left[low], 2),
                high=number(left[high], 2),
            ),
            chance,
        )

    def _order(self, state: int) -> tuple[int, int]:
        return self._token.square.item(state), -state

    def _name(self, state: int) -> str:
        return f"{self._token.square.item(state)}{OWING * owes_a_turn(self._token, state)}"

    def _place(self, square: int) -> str:
        return tr("square {square}", square=square) if square else tr("Start")


_lengths = lru_cache(maxsize=4)(without_capturing)
