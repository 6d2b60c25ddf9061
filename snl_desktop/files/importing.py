"""Makes a board of a text that is no board file: its name and rules, and the reader's jumps."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any
from xml.etree import ElementTree

from snl_desktop.files.board_file import SETTINGS, Reading, check_format, read_rules, sized_board
from snl_desktop.files.board_table import table_parts
from snl_desktop.files.reader.doubts import note_open_lines, require_settled
from snl_desktop.files.reader.rows import Findings, Group, LineError, Pair, at_line, phrase
from snl_desktop.files.reader.shapes import rows_in
from snl_desktop.files.reader.text import (
    open_brackets,
    read_rows,
    text_rows,
    tidy,
    without_comments,
)
from snl_desktop.files.reader.tokens import document_tokens
from snl_desktop.game.board import MAX_SQUARES, MIN_SQUARES, checked_jump, jump_kind
from snl_desktop.game.checks import InputError, require_int, short_repr
from snl_desktop.game.rules import RULE_NAMES
from snl_desktop.i18n import N_, one_of, tr
from snl_desktop.text.numbers import parse_number

DEFAULT_SQUARES = 100
MAX_PIECES = 60_000  # words, numbers and marks; the largest board needs under half as many
_COMMENT_MARK = re.compile(r"(?m)^(?:[ \t]*+(?:#|//|%))++")
_SETTING = re.compile(r"(?P<indent>\s*+)(?P<key>\w++)\s*[:=]\s*(?P<value>.*)")
_SETTING_NAMES = ("name", "title", "seconds_per_turn", "format", "version")
_RULE_IN_CODE = re.compile(rf"\b({'|'.join(RULE_NAMES)})\W?\s*+[:=]\s*+[\"'][^\W\d]")


@dataclass
class Draft(Findings):
    """All that a text holds. The import preview changes its groups before they make a board."""

    settings: dict[str, Any] = field(default_factory=dict)
    rules: dict[str, Any] = field(default_factory=dict)
    on_squares: dict[str, Any] = field(default_factory=dict)  # labels and special squares
    is_empty_table: bool = False  # as a board without jumps is exported
    left_out: frozenset[int] = frozenset()  # open lines that someone has said hold no jump


def draft_of(text: str, parsed_json: object) -> Draft:
    draft = Draft()
    if parts := table_parts(text):
        text, draft.on_squares = parts.jumps, parts.on_squares
        for name, value in parts.settings.items():
            (draft.rules if name in RULE_NAMES else draft.settings)[name] = _plain_value(value)
    if isinstance(parsed_json, dict):
        _take_json_settings(parsed_json, draft)
    document = parsed_json if isinstance(parsed_json, dict | list) else _parse_xml(text)
    lines = {}
    if document is None:
        lines = without_comments(tidy(text), draft)
        _require_few_pieces("\n".join(lines.values()))
        rows = text_rows(_without_settings(lines, draft), draft)
        draft.is_empty_table = [n.label for row in rows for n in row.numbers] == ["board size"]
    else:
        _require_few_pieces(text)
        rows = rows_in(document_tokens(document, heading=[]))
    read_rows(rows, draft)
    _multiply_sides(draft)
    note_open_lines(lines, draft)
    if not draft.groups and (uncommented := _COMMENT_MARK.sub("", text)) != text:
        with suppress(InputError):  # the whole board may be written in comments
            draft = draft if draft.is_empty_table else draft_of(uncommented, None)
    return draft


def _multiply_sides(draft: Draft) -> None:
    rows = draft.sizes.pop("rows", 0)
    squares = draft.sizes.get("squares", rows * draft.sizes.get("columns", rows))
    if rows and squares > MAX_SQUARES:
        draft.passed_over.append((0, tr("{rows} rows, which are too many", rows=rows)))
    elif rows:
        draft.sizes = {"squares": squares, "columns": -(-squares // rows)} | draft.sizes


def _require_few_pieces(text: str) -> None:
    if len(re.findall(r"\w+|[^\w\s]", text)) > MAX_PIECES:
        raise InputError("There is far more in this text than any board holds.")


def _parse_xml(text: str) -> ElementTree.Element | None:
    """The document, inside an element that lets its root keep its name; None if it is not XML."""
    if "<!ENTITY" in text:
        raise InputError("This XML declares entities, which are not expanded. Write them out.")
    document = ElementTree.Element("")
    try:
        document.append(ElementTree.fromstring(text.strip()))
    except (ElementTree.ParseError, UnicodeError):
        return None
    return document


def _take_json_settings(record: dict[str, Any], draft: Draft) -> None:
    """Moves them out of `record`. Rules may stand loose in it, as in {"finish": "exact", ...}."""
    for key in [*record]:
        if key.lower() == "rules":
            draft.rules = record.pop(key)
        elif key.lower() in ("name", "seconds_per_turn", "format"):
            draft.settings[key.lower()] = record.pop(key)
    if draft.rules == {}:
        for name in RULE_NAMES:  # with a number, "start" is more likely a jump's than the rule
            if name in record and (isinstance(record[name], str) or not phrase(name).ends):
                _take_rule(name, record.pop(name), 0, draft)
    draft.passed_over += [
        (0, tr("the rule {rule}", rule=rule)) for rule in _RULE_IN_CODE.findall(str(record))
    ]


def _without_settings(lines: dict[int, str], draft: Draft) -> dict[int, str]:
    """Takes out lines such as "players: 3", named as in the board file, outside any bracket."""
    others, depth, in_rules = {}, 0, False
    for number, line in lines.items():
        in_rules = line.strip().lower() == "rules:" or (in_rules and line[0].isspace())
        match = None if depth else _SETTING.fullmatch(line.rstrip())
        if not (match and _take_setting(match, number, draft, in_rules=in_rules)):
            others[number] = line
            depth = max(0, depth + open_brackets(line))
            draft.passed_over += [
                (number, tr("the rule {rule}", rule=r)) for r in _RULE_IN_CODE.findall(line)
            ]
    return others


def _take_setting(match: re.Match[str], line: int, draft: Draft, *, in_rules: bool) -> bool:
    """Whether the line was a setting, and so holds no jumps."""
    indent, key = match["indent"], match["key"].lower()
    value = match["value"].rstrip(",;").strip("'\"")
    if key in RULE_NAMES and not in_rules and (value.isalpha() or not phrase(key).ends):
        if _take_rule(key, _plain_value(value), line, draft):
            draft.remark(line, "{match} was read as a rule.", match=short_repr(match[0].strip()))
        return open_brackets(value) == 0
    is_code = re.search(r"^[\[{]|\w\(", value)
    if not in_rules and (key not in _SETTING_NAMES or indent or is_code):
        return False
    settings = draft.rules if in_rules else draft.settings
    key = key.replace("title", "name")
    if key in settings:
        raise LineError(line, "{key} is given twice.", key=key)
    if key != "rules":
        settings[key] = value if key == "name" else _plain_value(value)
    return True


def _take_rule(name: str, value: object, line: int, draft: Draft) -> bool:
    """Outside a list of rules, a rule's name may have meant something else."""
    try:
        read_rules({name: value})
    except InputError:
        draft.passed_over.append((line, f"{name} {short_repr(value)}"))
        return False
    if draft.rules.setdefault(name, value) != value:
        raise LineError(line, "{name} is given twice.", name=name)
    return True


def _plain_value(text: str) -> object:
    if text.startswith(("[", "(")):
        return [_plain_value(item) for item in re.findall(r"[^\s,()\[\]]+", text)]
    with suppress(InputError):
        value = parse_number(text)
        return int(value) if value.is_integer() else value
    return {"true": True, "yes": True, "false": False, "no": False}.get(text.lower(), text)


def read_draft(draft: Draft, squares: int | None) -> Reading:
    """The board that the groups taken make. `squares` overrides its size."""
    check_format(draft.settings)
    taken = [group for group in draft.groups if group.taken]
    if not taken and not draft.is_empty_table:
        raise InputError(_why_no_jumps(draft.groups))
    require_settled(draft, draft.left_out, has_size=bool(squares) or "squares" in draft.sizes)
    size = squares or draft.sizes.get("squares", DEFAULT_SQUARES)
    warnings = [*draft.remarks, *(remark for group in taken for remark in group.remarks)]
    pairs = [pair for group in taken for pair in group.pairs]
    jumps = _jumps(pairs, require_int(size, "squares", MIN_SQUARES, MAX_SQUARES), warnings)
    settings = {key: value for key, value in draft.settings.items() if key in SETTINGS}
    return Reading(
        sized_board(jumps, settings | draft.sizes | draft.on_squares, draft.rules, squares),
        size_assumed=squares is None and "squares" not in draft.sizes,
        has_rules=bool(draft.rules) or "seconds_per_turn" in settings,
        warnings=(*warnings, *_what_was_passed_over(draft)),
    )


def _jumps(pairs: list[Pair], squares: int, warnings: list[str]) -> dict[int, int]:
    jumps: dict[int, int] = {}
    for pair in pairs:
        try:
            start, end = checked_jump(pair.start, pair.end, squares)
        except InputError as error:
            raise LineError(pair.line, str(error)) from None
        if jumps.get(start, end) != end:
            raise LineError(
                pair.line,
                "two jumps start on square {start}, to {first} and to {end}.",
                start=start,
                first=jumps[start],
                end=end,
            )
        if start in jumps:
            warnings.append(
                at_line(pair.line, "{start} → {end} is given twice.", start=start, end=end)
            )
        jumps[start] = end
        if pair.label not in (None, jump_kind(start, end)):
            message = N_("{start} → {end} is listed as a ladder, but its numbers make it a snake.")
            if end > start:
                message = N_(
                    "{start} → {end} is listed as a snake, but its numbers make it a ladder."
                )
            warnings.append(at_line(pair.line, message, start=start, end=end))
    return jumps


def _what_was_passed_over(draft: Draft) -> list[str]:
    groups = [(group.pairs[0].line, _summary(group)) for group in draft.groups if not group.taken]
    notes = sorted(dict.fromkeys(groups + draft.passed_over), key=lambda note: note[0])
    return [
        at_line(line, "passed over {items}", items=", ".join((what for _, what in same_line))[:300])
        for line, same_line in groupby(notes, lambda note: note[0])
    ]


def _summary(group: Group) -> str:
    numbers = ", ".join(f"{pair.start} {pair.end}" for pair in group.pairs[:3])
    numbers += ", …" if group.pairs[3:] else ""
    return f"{short_repr(group.name)} ({numbers})" if group.name else numbers


def _why_no_jumps(groups: list[Group]) -> str:
    if groups:
        listed = one_of(map(_summary, groups[:3]))
        return tr(
            "Cannot tell which are the jumps: {listed}. Name them snakes, ladders or jumps.",
            listed=listed,
        )
    return tr(
        "No snakes or ladders were found in this text. Write each as its start and end, "
        "like 3-24 or 77-12."
    )
