"""The board file, *.snl."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from typing import Any

from snl_desktop.files.atomic import FilePath, write_bytes
from snl_desktop.game.board import MAX_LABEL_LENGTH, Board, Card, checked_cards, require_board
from snl_desktop.game.checks import (
    MAX_SEED,
    InputError,
    require_bool,
    require_int,
    require_kind,
    require_list,
    require_text,
    short_repr,
)
from snl_desktop.game.lesson import (
    MAX_KEPT_GAMES,
    ClassGame,
    Lesson,
    SavedGame,
    SeededGames,
    require_few_pins,
)
from snl_desktop.game.play import Game
from snl_desktop.game.print_settings import PrintSettings
from snl_desktop.game.rules import MAX_PLAYERS, RULE_NAMES, Rules
from snl_desktop.game.setup import GameSetup
from snl_desktop.i18n import N_, tr

Record = dict[str, Any]

FORMAT, VERSION = "snl-board", 3
SETTINGS = ("name", "squares", "columns", "seconds_per_turn")
PARTS = ("jumps", "specials", "labels", "cards", "print", "lesson", "rules")
KEYS = ("format", "version", *PARTS, *SETTINGS)
_SQUARE = re.compile(r"\s*\d{1,9}\s*")
_CARDS = '[{"question": "7 × 8", "answer": "56"}]'
_CLASS_GAMES = '[{"name": "Ana", "length": 31}]'
SIZE_ASSUMED = N_("The text gives no size, so 100 squares were assumed.")


class UnplayableGameError(InputError):
    """A game in progress cannot have been played on its board."""


def board_record(board: Board) -> Record:
    """Write out every rule, so that a file never depends on a default."""
    rules = {name: getattr(board.rules, name) for name in RULE_NAMES}
    record = {
        "format": FORMAT,
        "version": VERSION,
        "name": board.name,
        "squares": board.squares,
        "columns": board.columns,
        "jumps": {str(start): end for start, end in board.jumps.items()},
        "rules": {name: list(v) if isinstance(v, tuple) else v for name, v in rules.items()},
        "seconds_per_turn": board.seconds_per_turn,
    }
    if board.specials:
        record["specials"] = {str(square): kind for square, kind in board.specials.items()}
    if board.labels:
        record["labels"] = {str(square): text for square, text in board.labels.items()}
    if board.cards:
        record["cards"] = [card._asdict() for card in board.cards]
    if board.print_settings != PrintSettings():
        record["print"] = {"palette": board.print_settings.palette} | _unusual(board.print_settings)
    if board.lesson != Lesson():
        record["lesson"] = _lesson_record(board.lesson)
    return record


def _unusual(parts: PrintSettings | Lesson | ClassGame) -> Record:
    usual = vars(type(parts)())
    return {key: value for key, value in vars(parts).items() if value != usual[key]}


def _lesson_record(lesson: Lesson) -> Record:
    record = _unusual(lesson)
    for name in record.keys() & {"collected", "sampled", "game"}:
        record[name] = record[name]._asdict()
    if lesson.class_games:
        record["class_games"] = [_unusual(game) for game in lesson.class_games]
    if lesson.pins:
        record["pins"] = [board_record(pin) for pin in lesson.pins]
    if lesson.game is not None and lesson.game.board is not None:
        record["game"]["board"] = board_record(lesson.game.board)
    return record


def board_text(board: Board) -> str:
    lines = (
        f'  "{key}": {json.dumps(value, ensure_ascii=False)}'
        for key, value in board_record(board).items()
    )
    return "{\n" + ",\n".join(lines) + "\n}\n"


def save(board: Board, path: FilePath) -> None:
    """Write a board file.

    Args:
        board: The board, with its rules, words and lesson.
        path: The file to write or replace.

    Raises:
        InputError: The file could not be written. Any old one is left whole.
    """
    require_board(board)
    if board.lesson.game is not None:
        _require_playable(board.lesson.game, board)  # or the file would not open again
    write_bytes(path, board_text(board).encode())


def check_format(record: Record) -> None:
    if record.get("format", FORMAT) != FORMAT:
        raise InputError(
            'The format is {record}, not "{format}".',
            record=short_repr(record["format"]),
            format=FORMAT,
        )
    version = require_int(record.get("version", VERSION), "version", 1, 10**9)
    if version > VERSION:
        raise InputError(
            "This board file is version {version}, and this program reads up to version {newest}. "
            "Open it with a newer release.",
            version=version,
            newest=VERSION,
        )


def read_board(record: Record, squares: int | None = None) -> Board:
    """`squares` overrides its size. Unknown keys are the caller's to report."""
    settings = {key: record[key] for key in SETTINGS if key in record}
    look = _parts(record.get("print", {}), PrintSettings, "print", '{"palette": "garden"}')
    settings["specials"] = _by_square(record, "specials", example='{"12": "again"}')
    settings["labels"] = _by_square(record, "labels", example='{"5": "7 × 8"}')
    cards = require_list(record.get("cards", []), "cards", _CARDS)
    settings["cards"] = checked_cards(map(_read_card, cards))
    settings["print_settings"] = PrintSettings(**look)
    settings["lesson"] = _read_lesson(record.get("lesson", {}))
    jumps, rules = _read_jumps(record["jumps"]), record.get("rules", {})
    if settings["lesson"].game is None:
        return sized_board(jumps, settings, rules, squares)
    as_saved = sized_board(jumps, settings, rules, None)
    _require_playable(settings["lesson"].game, as_saved)
    return as_saved.keeping_game(sized_board(jumps, settings, rules, squares))


def sized_board(
    jumps: dict[int, int], settings: Record, rules: object, squares: int | None
) -> Board:
    if squares is not None and squares != settings.get("squares"):
        settings = {**settings, "squares": squares}
        settings.pop("columns", None)
    return Board(jumps, rules=read_rules(rules), **settings)


def unknown_keys(record: Record, known: Sequence[str] = KEYS) -> list[str]:
    """Return the unknown keys as a message quotes them."""
    return [short_repr(key) for key in record if key not in known]


def read_rules(written: object) -> Rules:
    return Rules(**_parts(written, Rules, "rules", example='{"players": 2}'))


def _parts(written: object, kind: type, name: str, example: str) -> Record:
    """Return a record whose keys are all fields of a dataclass."""
    record, known = dict(require_kind(written, dict, name, example)), [f.name for f in fields(kind)]
    if unknown := unknown_keys(record, known):
        raise InputError(
            "There is no {unknown} in {name}, whose parts are {known}.",
            unknown=unknown[0],
            name=name,
            known=", ".join(known),
        )
    return record


def _read_jumps(written: Record) -> dict[int, Any]:
    jumps: dict[int, Any] = {}
    for key, end in written.items():
        if not _SQUARE.fullmatch(key):
            raise InputError(
                "A jump must start on a square's number, not on {key}.", key=short_repr(key)
            )
        if int(key) in jumps:
            raise InputError(
                "Two jumps start on square {square}; a square can start only one.", square=int(key)
            )
        is_quoted = isinstance(end, str) and re.fullmatch(r"\d{1,9}", end)
        jumps[int(key)] = int(end) if is_quoted else end
    return jumps


def _by_square(record: Record, name: str, example: str) -> dict[int, Any]:
    found: dict[int, Any] = {}
    for key, value in require_kind(record.get(name, {}), dict, name, example).items():
        if not _SQUARE.fullmatch(key):
            raise InputError(
                "Each key of {name} must be a square's number, not {key}.",
                name=name,
                key=short_repr(key),
            )
        if found.setdefault(int(key), value) != value:
            raise InputError(
                "Square {square} is given twice in {name}.", square=int(key), name=name
            )
    return found


def _read_card(written: object) -> Card:
    record = require_kind(written, dict, "cards", _CARDS)
    if unknown := unknown_keys(record, Card._fields):
        raise InputError("A card has a question and an answer, and no {key}.", key=unknown[0])
    sides = (record.get(side, "") for side in Card._fields)
    return Card(*(str(side) if type(side) is int else side for side in sides))


def _read_lesson(written: object) -> Lesson:
    record = _parts(written, Lesson, "lesson", example='{"answers_hidden": true}')
    pins = require_kind(record.pop("pins", []), list, "pins", '[{"jumps": {}}]')
    require_few_pins(len(pins))
    boards = []
    for number, pin in enumerate(pins, 1):
        try:
            boards.append(_read_pin(pin))
        except InputError as error:
            raise InputError(
                "Pin {number} of the lesson: {error}", number=number, error=error
            ) from None
    for name, read in (("collected", _read_games), ("sampled", _read_games), ("game", _read_game)):
        if record.get(name) is not None:
            record[name] = read(require_kind(record[name], dict, name, "{...}"))
    games = record.pop("class_games", [])
    if isinstance(games, str):
        return _with_typed_games(replace(Lesson(pins=tuple(boards), **record), class_text=games))
    rows = require_list(games, "class_games", _CLASS_GAMES)
    parts = (_parts(row, ClassGame, "class_games", _CLASS_GAMES) for row in rows)
    return Lesson(pins=tuple(boards), class_games=tuple(ClassGame(**p) for p in parts), **record)


def _with_typed_games(lesson: Lesson) -> Lesson:
    """Read version 2's text into the table. It is kept too, if it is unclear or holds more."""
    from snl_desktop.files.tables.cells import text_sheet  # slow to import
    from snl_desktop.files.tables.lengths import LENGTHS

    try:
        selection = LENGTHS.select(text_sheet(lesson.class_text))
        games = tuple(LENGTHS.read(selection))
    except InputError:
        return lesson if lesson.class_text.strip() else replace(lesson, class_text="")
    return replace(
        lesson, class_games=games, class_text="" if selection.is_whole else lesson.class_text
    )


def _read_games(record: Record) -> SeededGames:
    seed = require_int(record.get("seed"), "seed", 0, MAX_SEED)
    return SeededGames(seed, require_int(record.get("games"), "games", 0, MAX_KEPT_GAMES))


def _read_game(record: Record) -> SavedGame:
    def texts(name: str) -> tuple[str, ...]:
        given = require_list(record.get(name), name, '["3", "5"]')
        return tuple(require_text(each, name, MAX_LABEL_LENGTH) for each in given)

    colours = require_list(record.get("colours"), "colours", "[0, 1]")
    computers = require_list(record.get("computers", []), "computers", "[2]")
    return SavedGame(
        computers=tuple(require_int(seat, "computers", 1, MAX_PLAYERS) for seat in computers),
        shuffle=require_int(record.get("shuffle", 0), "shuffle", 0, MAX_SEED),
        steps=texts("steps"),
        names=texts("names"),
        colours=tuple(require_int(colour, "colours", 0, MAX_PLAYERS) for colour in colours),
        real_dice=require_bool(record.get("real_dice", False), "real_dice"),
        board=None if record.get("board") is None else _read_pin(record["board"]),
    )


def _require_playable(saved: SavedGame, board: Board) -> None:
    game = Game(GameSetup.of(saved.board or board))
    try:
        if not len(saved.names) == len({*saved.colours}) == len(saved.colours) == len(game.states):
            raise InputError("Each player needs a name and a colour of their own.")
        for step in saved.steps:
            game.take(step)
    except InputError as error:
        raise UnplayableGameError(
            tr("The game in progress does not fit its board: {cause}", cause=error)
        ) from None


def _read_pin(record: object) -> Board:
    if not isinstance(record, dict) or not isinstance(record.get("jumps"), dict):
        raise InputError(
            'it must be a board such as {{"jumps": {{}}}}, not {record}.', record=short_repr(record)
        )
    if "lesson" in record:
        raise InputError("it cannot have a lesson of its own.")
    check_format(record)
    board = read_board(record)
    if unknown := unknown_keys(record):
        raise InputError("a board has no {unknown}.", unknown=unknown[0])
    return board


@dataclass(frozen=True)
class Reading:
    """A board, and what a person should know about how it was read."""

    board: Board
    is_board_file: bool = False  # saving over its source would lose nothing
    size_assumed: bool = False
    has_rules: bool = True
    warnings: tuple[str, ...] = ()
