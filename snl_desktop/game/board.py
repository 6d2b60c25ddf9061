"""A board: its jumps, special squares, words and rules."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from snl_desktop.game.automaton import square_of_an_endless_turn
from snl_desktop.game.checks import (
    FrozenMap,
    InputError,
    call_repr,
    require_choice,
    require_int,
    require_kind,
    require_list,
    require_positive,
    require_text,
    short_repr,
)
from snl_desktop.game.lesson import Lesson
from snl_desktop.game.print_settings import PrintSettings
from snl_desktop.game.rules import AGAIN, SPECIALS, Rules, Special
from snl_desktop.i18n import tr

MIN_SQUARES, MAX_SQUARES = 4, 1024
MIN_COLUMNS, MAX_COLUMNS = 2, 32
MAX_SECONDS_PER_TURN = 3600
MAX_NAME_LENGTH = 1000
Jump = tuple[int, int]
MAX_LABEL_LENGTH = 80
MAX_CARDS, MAX_CARD_LENGTH = 500, 300


class Card(NamedTuple):
    question: str
    answer: str = ""


def jump_kind(start: int, end: int) -> str:
    return "ladder" if end > start else "snake"


@dataclass(frozen=True)
class Board:
    """An immutable board. `jumps` maps the square where each starts to where it ends."""

    jumps: Mapping[int, int] = field(default_factory=dict)
    _: KW_ONLY
    rules: Rules = field(default_factory=Rules)
    squares: int = 100
    columns: int = None  # type: ignore[assignment]  # None: the square root, rounded up
    name: str = ""
    seconds_per_turn: float = 10
    specials: Mapping[int, Special] = field(default_factory=dict)
    labels: Mapping[int, str] = field(default_factory=dict)
    cards: Sequence[Card] = ()
    print_settings: PrintSettings = field(default_factory=PrintSettings)
    lesson: Lesson = field(default_factory=Lesson)

    __repr__ = call_repr

    def __post_init__(self) -> None:
        require_kind(self.rules, Rules, "rules", "Rules(players=2)")
        require_kind(self.print_settings, PrintSettings, "print_settings", "board.print_settings")
        require_kind(self.lesson, Lesson, "lesson", "board.lesson")
        squares = require_int(self.squares, "squares", MIN_SQUARES, MAX_SQUARES)
        columns = math.isqrt(squares - 1) + 1 if self.columns is None else self.columns
        seconds = require_positive(self.seconds_per_turn, "seconds_per_turn", MAX_SECONDS_PER_TURN)
        object.__setattr__(self, "squares", squares)
        object.__setattr__(
            self, "columns", require_int(columns, "columns", MIN_COLUMNS, MAX_COLUMNS)
        )
        object.__setattr__(self, "seconds_per_turn", int(seconds) if seconds % 1 == 0 else seconds)
        object.__setattr__(self, "name", require_text(self.name, "name", MAX_NAME_LENGTH))
        object.__setattr__(self, "labels", checked_labels(self.labels, squares))
        object.__setattr__(self, "cards", checked_cards(self.cards))
        object.__setattr__(self, "jumps", _checked_jumps(self.jumps, squares))
        if self.rules.chain:
            for start in self.jumps:
                self._chain_from(start)  # refuses a loop
        object.__setattr__(self, "specials", _checked_specials(self.specials, self))
        if AGAIN in self.specials.values():
            self._require_turns_to_end()

    def _require_turns_to_end(self) -> None:
        if self.rules.cancels_turns:
            raise InputError(
                "Cancelling a turn after three in a row cannot go with “roll again” squares.",
                settings="three_in_a_row cancel, specials again",
            )
        if (square := square_of_an_endless_turn(self)) is not None:
            raise InputError(
                "From square {square} a turn would never end: every roll leads to another, "
                "through “roll again” squares.",
                square=square,
                settings="specials again",
            )

    @cached_property
    def game_only(self) -> "Board":
        """The board without what makes no difference to a game: words, look, columns and pace."""
        return Board(self.jumps, rules=self.rules, squares=self.squares, specials=self.specials)

    @property
    def rows(self) -> int:
        return math.ceil(self.squares / self.columns)

    @property
    def offset(self) -> int:
        return sum(end - start for start, end in self.jumps.items())

    @property
    def estimate(self) -> float:
        return (self.squares - self.rules.start - self.offset) / self.rules.odds.mean

    @property
    def warnings(self) -> tuple[str, ...]:
        if self.squares not in self.jumps:
            return ()
        return (
            tr(
                "A snake starts on the last square, {squares}: landing there does not win.",
                squares=self.squares,
            ),
        )

    def place(self, square: int) -> tuple[int, int]:
        """The column and row of a square, from the bottom left; each row turns back."""
        row, along = divmod(square - 1, self.columns)
        return (self.columns - 1 - along if row % 2 else along), row

    def square_at(self, column: int, row: int) -> int | None:
        if not 0 <= column < self.columns:
            return None
        square = row * self.columns + (self.columns - column if row % 2 else column + 1)
        return square if 1 <= square <= self.squares else None

    def jump_ends(self, landed: int, *, right: bool) -> tuple[int, ...]:
        """The squares that jumps lead a token to, in order, after it lands and gives an answer."""
        ends = self._chain_from(landed)
        for taken, (start, end) in enumerate(pairwise((landed, *ends))):
            if not self.rules.takes_jump(is_ladder=end > start, right=right):
                return ends[:taken]
        return ends

    def _chain_from(self, landed: int) -> tuple[int, ...]:
        if landed not in self.jumps:
            return ()
        if not self.rules.chain:
            return (self.jumps[landed],)
        visited = {landed: None}  # as an ordered set
        square = landed
        while square in self.jumps:
            square = self.jumps[square]
            if square in visited:
                path = [*visited, square]
                loop = " → ".join(map(str, path[path.index(square) :]))
                raise InputError("With chained jumps, {loop} would loop for ever.", loop=loop)
            visited[square] = None
        return tuple(visited)[1:]

    def plays_like(self, other: "Board") -> bool:
        """Whether the two have the same games, whatever their words, looks, columns and pace."""
        return (
            self.squares == other.squares
            and self.jumps == other.jumps
            and self.specials == other.specials
            and self.rules == other.rules
        )

    def without_capturing(self) -> "Board":
        if self.rules.capture == "none":
            return self
        return replace(self, rules=replace(self.rules, capture="none"))

    def without_lesson(self) -> "Board":
        return self if self.lesson == Lesson() else replace(self, lesson=Lesson())

    def resized(self, squares: int, columns: int | None = None) -> "Board":
        """Return the board without whatever no longer fits. The last square cannot be special."""
        return replace(
            self,
            squares=squares,
            columns=columns,  # type: ignore[arg-type]
            jumps={start: end for start, end in self.jumps.items() if max(start, end) <= squares},
            specials={at: kind for at, kind in self.specials.items() if at < squares},
            labels={at: text for at, text in self.labels.items() if at <= squares},
        )

    def keeping_game(self, changed: "Board") -> "Board":
        """Return a changed board, with any game in progress still on the one that it began on."""
        game = self.lesson.game
        if game is None or game.board is not None or changed.plays_like(self):
            return changed
        game = game._replace(board=self.without_lesson())
        return replace(changed, lesson=replace(changed.lesson, game=game))

    def with_rules_of(self, other: "Board") -> "Board":
        return replace(self, rules=other.rules, seconds_per_turn=other.seconds_per_turn)

    def require_free(self, start: int) -> None:
        if start in self.jumps:
            if self.jumps[start] > start:
                raise InputError(
                    "Square {start} already starts a ladder, and can start only one.", start=start
                )
            raise InputError(
                "Square {start} already starts a snake, and can start only one.", start=start
            )
        if start in self.specials:
            raise _special_and_jump(start)

    def with_jump(self, start: int, end: int) -> "Board":
        self.require_free(start)
        return replace(self, jumps={**self.jumps, start: end})

    def without_jump(self, start: int) -> "Board":
        return replace(self, jumps={a: b for a, b in self.jumps.items() if a != start})

    def with_special(self, square: int, special: Special | None) -> "Board":
        """Return the board with a special square or, given None, an ordinary one."""
        others = {at: each for at, each in self.specials.items() if at != square}
        return replace(self, specials=others if special is None else {**others, square: special})

    def with_label(self, square: int, text: str) -> "Board":
        """An empty text removes it."""
        return replace(self, labels={**self.labels, square: text})

    def with_look_of(self, other: "Board") -> "Board":
        """Take another board's print settings and cards, and those of its labels that fit."""
        labels = {at: text for at, text in other.labels.items() if at <= self.squares}
        return replace(self, labels=labels, cards=other.cards, print_settings=other.print_settings)


def require_board(board: object) -> None:
    require_kind(board, Board, "board", 'the Board from load("classic")')


def checked_jump(start: object, end: object, squares: int) -> Jump:
    name = f"{short_repr(start)} → {short_repr(end)}"
    first, last = (
        require_int(x, tr("Each square of the jump {name}", name=name), 1, squares)
        for x in (start, end)
    )
    if first == last:
        raise InputError("The jump {name} ends where it starts.", name=name)
    return first, last


def _checked_jumps(jumps: Mapping[int, int], squares: int) -> FrozenMap[int, int]:
    require_kind(jumps, Mapping, "jumps", "{3: 24}")
    return FrozenMap(sorted(checked_jump(start, end, squares) for start, end in jumps.items()))


def _checked_specials(specials: Mapping[int, Special], board: Board) -> FrozenMap[int, Special]:
    require_kind(specials, Mapping, "specials", '{12: "again"}')
    checked = {}
    for given, special in specials.items():
        square = require_int(given, tr("A special square"), 1, board.squares)
        require_choice(special, tr("Special square {square}", square=square), SPECIALS)
        if square == board.squares:
            raise InputError(
                "The last square, {square}, cannot be a special square.", square=square
            )
        if square in board.jumps:
            raise _special_and_jump(square)
        checked[square] = special
    return FrozenMap(sorted(checked.items()))


def _special_and_jump(square: int) -> InputError:
    return InputError(
        "Square {square} cannot both be a special square and start a jump.", square=square
    )


def checked_label(text: object, name: str) -> str:
    return require_text(text, name, MAX_LABEL_LENGTH)


def checked_labels(labels: Mapping[int, str], squares: int) -> FrozenMap[int, str]:
    """A blank label is no label."""
    require_kind(labels, Mapping, "labels", '{5: "7 × 8"}')
    checked = {}
    for given, text in labels.items():
        square = require_int(given, tr("A square with a label"), 1, squares)
        checked[square] = checked_label(text, tr("The label on square {square}", square=square))
    return FrozenMap(sorted((square, text) for square, text in checked.items() if text.strip()))


class _Deck(tuple[Card, ...]):
    """Cards that have been checked, so that an edit need not check them again."""


def checked_cards(cards: object) -> tuple[Card, ...]:
    """Each is a question and its answer. One with neither is no card."""
    if isinstance(cards, _Deck):
        return cards
    checked = []
    for number, card in enumerate(require_list(cards, "cards", '[("7 × 8", "56")]'), 1):
        if number > MAX_CARDS:
            raise InputError("A board can have {most} cards, and this has more.", most=MAX_CARDS)
        name = tr("Each side of card {number}", number=number)
        if not isinstance(card, tuple | list) or len(card) != len(Card._fields):
            raise InputError("Card {number} must be a question and its answer.", number=number)
        checked.append(Card(*(require_text(side, name, MAX_CARD_LENGTH).strip() for side in card)))
    return _Deck(card for card in checked if any(card))
