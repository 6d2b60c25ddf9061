"""The "lesson" in a board file. Its pins are board files' records, which the caller knows."""

from collections.abc import Callable
from dataclasses import fields
from typing import Any

from snl_desktop.game.board import Board
from snl_desktop.game.errors import InputError, shown
from snl_desktop.game.lesson import Lesson, require_few_pins

Record = dict[str, Any]
KEYS = tuple(field.name for field in fields(Lesson))


def lesson_record(lesson: Lesson, board_record: Callable[[Board], Record]) -> Record:
    """Only what is not as usual."""
    usual = Lesson()
    record = {
        key: getattr(lesson, key) for key in KEYS if getattr(lesson, key) != getattr(usual, key)
    }
    if lesson.pins:
        record["pins"] = [board_record(pin) for pin in lesson.pins]
    return record


def read_lesson(written: object, read_board: Callable[[Record], Board]) -> Lesson:
    if not isinstance(written, dict):
        raise InputError(f'lesson must be like {{"answers_hidden": true}}, not {shown(written)}.')
    for key in written:
        if key not in KEYS:
            raise InputError(f"A lesson has no {shown(key)}. Its parts are {', '.join(KEYS)}.")
    records = written.get("pins", [])
    if not isinstance(records, list):
        raise InputError(f"The lesson's pins must be a list of boards, not {shown(records)}.")
    require_few_pins(len(records))
    pins = tuple(_read_pin(pin, number, read_board) for number, pin in enumerate(records, 1))
    parts: Record = written | {"pins": pins}
    return Lesson(**parts)


def _read_pin(record: object, number: int, read_board: Callable[[Record], Board]) -> Board:
    try:
        if not isinstance(record, dict) or not isinstance(record.get("jumps"), dict):
            raise InputError(f'it must be a board such as {{"jumps": {{}}}}, not {shown(record)}.')
        if "lesson" in record:
            raise InputError("it cannot have a lesson of its own.")
        return read_board(record)
    except InputError as error:
        raise InputError(f"Pin {number} of the lesson: {error}") from None
