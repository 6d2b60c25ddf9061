"""Reads a whole text, line by line, into findings."""

import re

from snl_desktop.files.board_file import read_rules
from snl_desktop.files.reader.columns import Table
from snl_desktop.files.reader.findings import Findings
from snl_desktop.files.reader.interpret import Interpreter
from snl_desktop.files.reader.tokens import LineError, statements, without_comments
from snl_desktop.files.reader.vocabulary import phrase
from snl_desktop.game.errors import InputError, shown
from snl_desktop.game.rules import RULE_NAMES

MAX_PIECES = 60_000  # words, numbers and marks; the largest board needs under half as many
_SETTING = re.compile(r"(\s*)(\w+)\s*[:=]\s*(.*)")
_SETTING_NAMES = {"name": "name", "title": "name"} | {
    name: name for name in ("seconds_per_turn", "format", "version")
}


def find_board(text: str) -> Findings:
    lines, commented = without_comments(text)
    if len(re.findall(r"\w+|[^\w\s]", "\n".join(lines))) > MAX_PIECES:
        raise InputError("There is far more in this text than any board holds.")
    found = Findings()
    interpreter = Interpreter(found)
    table: Table | None = None
    pending: list[tuple[int, str]] = []

    def read_pending() -> None:
        for tokens in statements(pending):
            source = "\n".join(lines[tokens[0].line - 1 : tokens[-1].line])
            interpreter.read(tokens, source.strip())
        pending.clear()

    depth, in_rules = 0, False
    for number, line in enumerate(lines, 1):
        if not re.search(r"[^\s,;|\"'=_+:-]", line):
            continue
        in_rules = line.strip().lower() == "rules:" or (in_rules and line[0].isspace())
        if depth == 0 and _take_setting(line, number, in_rules, found):
            continue
        if depth == 0 and (
            heading := Table.headed_by(line, number, lines[number - 2] * (number > 1), found)
        ):
            read_pending()
            table = heading
        elif depth or not (table and table.read_row(line, number, interpreter.label, found)):
            pending.append((number, line))
            depth = max(0, depth + sum(map(line.count, "[({")) - sum(map(line.count, "])}")))
            if table and depth == 0:
                read_pending()
    read_pending()
    interpreter.finish()
    for number, comment in commented.items():
        found.pass_over(number, f"the comment {shown(comment)}")
    return found


def _take_setting(line: str, number: int, in_rules: bool, found: Findings) -> bool:
    """A line such as "players: 3", named as in the board file."""
    match = _SETTING.fullmatch(line.rstrip())
    if match is None:
        return False
    indent, key, value = match[1], match[2].lower(), match[3].rstrip(",;").strip("'\"")
    is_rule = key in RULE_NAMES and (phrase(key).role is None or value.isalpha())
    if in_rules and key == "rules" and not value:
        return True
    if is_rule or in_rules:
        settings = found.rules
        if not in_rules:  # in a program, the name may have meant something else
            if not _is_a_rule(key, value):
                found.pass_over(number, line.strip())
                return True
            found.remark(number, f"{shown(line.strip())} was read as a rule.")
    elif key in _SETTING_NAMES and not indent and not value.startswith(("[", "{")):
        settings, key = found.settings, _SETTING_NAMES[key]
    else:
        return False
    if key in settings:
        raise LineError(number, f"{key} is given twice.")
    settings[key] = value if key == "name" else _plain_value(value)
    return True


def _is_a_rule(name: str, value: str) -> bool:
    try:
        read_rules({name: _plain_value(value)})
    except InputError:
        return False
    return True


def _plain_value(text: str) -> object:
    if text.startswith(("[", "(")):
        return [_plain_value(item) for item in re.findall(r"[^\s,()\[\]]+", text)]
    if re.fullmatch(r"\d{1,9}(\.\d{1,17})?", text):
        return float(text) if "." in text else int(text)
    return {"true": True, "yes": True, "false": False, "no": False}.get(text.lower(), text)
