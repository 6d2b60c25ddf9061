import contextlib
import json
import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from samples import boards
from snl_desktop import InputError, Rules, load
from snl_desktop.files.board_file import KEYS, board_text
from snl_desktop.files.loading import read_text, text_of
from snl_desktop.files.sources import decode
from snl_desktop.game.rules import RULE_NAMES

JUMPS = {3: 24, 30: 58, 77: 12, 95: 61}
DICTS = "snakes = {77: 12, 95: 61}\nladders = {3: 24, 30: 58}"


def each(pattern, joiner="\n", first=1):
    kinds = {True: "ladder", False: "snake"}
    return joiner.join(
        pattern.format(a=a, b=b, n=n, kind=kinds[b > a], hi=max(a, b), lo=min(a, b))
        for n, (a, b) in enumerate(JUMPS.items(), first)
    )


QUIET = [
    *map(
        each,
        ["{a},{b}", "{a};{b};;", "{a}\t{b}", " {a}   {b} ", "{a}: {b}", "{a}={b}", "{a} - {b}"],
    ),
    *map(each, ['"{a}","{b}"', "{a} → {b}", "{a}–{b}", "{a}=>{b}", "{a}to{b}", "{a}.0,{b}.0"]),
    *map(each, ["{n}. {a} to {b}", "{n}) {a}-{b}", "{n},{a},{b}", "{kind} {n}: {a} -> {b}"]),
    *map(each, ["{kind},{a},{b}", "{a} {b} {kind}", "- {a}: {b}", "- [{a}, {b}]", "* {a} to {b}"]),
    *map(each, ["- - {a}\n  - {b}", "- to: {b}\n  from: {a}\n  type: {kind}", "from {a} to {b}"]),
    *map(each, ["There is a {kind} from square {a} to square {b}.", "({a}, {b})", "{a};{b},00"]),
    each("{a:.18e} {b:.18e}"),
    each("{kind} #{n}: {a}-{b}"),
    "from,to\n" + each("{a:.1E},{b}"),
    "<jumps>" + each("{a}-{b}", "<br/>") + "</jumps>",
    each("{a}-{b}", " "),
    each("{a},{b}", "; "),
    each("{a} {b}", ", "),
    "board = {" + each("{a}: {b}", ",\n   ") + ",}",
    "MY_GAME: dict[int, int] = {" + each("{a}: {b}", ", ") + "}",
    "const ladders = { 3: 24, 30: 58 };\nconst snakes = { 77: 12, 95: 61 }; // ouch",
    "LADDERS = [(3, 24), (30, 58)]\nCHUTES = [(77, 12), (95, 61)]",
    "$jumps = array(" + each("{a} => {b}", ", ") + ");",
    "int[][] snakes = {{77,12},{95,61}};\nint[][] ladders = {{3,24},{30,58}};",
    each("{kind}s.put({a}, {b});"),
    "[" + each("Jump(end={b}, start={a})", ", ") + "]",
    "starts = [3, 30, 77, 95]\nends = [24, 58, 12, 61]",
    "to,24,58,12,61\nfrom,3,30,77,95",
    json.dumps(
        {"size": 100, "snakes": [[77, 12], [95, 61]], "ladders": [[3, 24], [30, 58]]}, indent=1
    ),
    json.dumps([{"To": b, "FROM": a, "id": n} for n, (a, b) in enumerate(JUMPS.items())], indent=1),
    json.dumps(
        [
            {"from": str(a), "to": str(b), "type": "ladder" if b > a else "snake"}
            for a, b in JUMPS.items()
        ]
    ),
    json.dumps({"jumps": list(JUMPS.items())}),
    json.dumps(JUMPS),
    '{"ladders": [{"top": 24, "bottom": 3}, {"top": 58, "bottom": 30}],\n'
    ' "snakes": [{"tail": 12, "head": 77}, {"top": 95, "bottom": 61}]}',
    "size: 100\nladders:\n  3: 24\n  30: 58\nsnakes:\n  77: 12\n  95: 61\n",
    "---\n[ladders]\n3 = 24\n30 = 58\n[snakes]\n77 = 12\n95 = 61",
    "Ladders: 3 to 24, 30 -> 58.\nSnakes: 77-12 and 95 → 61",
    "Ladders: 3 up to 24, 30 to 58. Snakes: 77 down to 12; 95 goes to 61",
    each("moves[{a}] = {b};"),
    each("case {a}: return {b};"),
    each("{a} ➡️ {b}"),
    "t = {" + each("[{a}]={b}", ", ") + "}",
    "int jumps[4][2] = {" + each("{{{a},{b}}}", ",") + "};",
    "INSERT INTO t VALUES " + each("({a},{b})", ","),
    "snake_heads=[77,95]\nladder_bottoms=[3,30]\nsnake_tails=[12,61]\nladder_tops=[24,58]",
    "Ladders,,Snakes,\nBottom,Top,Top,Bottom\n3,24,77,12\n30,58,95,61",
    "There are ladders from 3 to 24 and from 30 to 58. Snakes go from 77 to 12 and 95 to 61.",
    "ladders:\n- {tail: 3, head: 24}\n- {tail: 30, head: 58}\nsnakes = {77: 12, 95: 61}",
    "type,start,end\n" + each("{kind},{a},{b}"),
    "No.;To;From\n" + each("{n};{b};{a}", "\n;;\n"),
    "#,End square,Start square\n" + each("{n},{b},{a}"),
    ",to,from\n" + each("{n},{b},{a}", first=0),
    "   to  from\n" + each("{n}  {b}    {a}", first=0),
    "dest src\n" + each("{b} {a}"),
    "| To | From |\n|---|---|\n" + each("| {b} | {a} |"),
    "kind,top,bottom\n" + each("{kind},{hi},{lo}"),
    "Ladder top,Ladder bottom,,Snake tail,Snake head\n24,3,,12,77\n58,30,,,\n,,,61,95",
    "Ladders\nto,from\n24,3\n58,30\n\nSnakes\nhead,tail\n77,12\n95,61",
    "Ladders,Snakes\n3-24,77-12\n30-58,95-61",
    json.dumps({"columns": ["to", "from"], "data": [[b, a] for a, b in JUMPS.items()]}),
    "<table><thead><tr><th>To</th><th><b>From</b></th></tr></thead>"
    + each("<tr><td>{b}</td><td>{a}</td></tr>")
    + "</table>",
    "let jumps = HashMap::from([" + each("({a}u8, {b}u8)", ", ") + "]);",
]


@pytest.mark.parametrize("text", QUIET)
def test_ordinary_texts_are_read_without_a_word(text):
    reading = read_text(text)
    assert (reading.board.jumps, reading.board.squares, reading.warnings) == (JUMPS, 100, ())
    assert not reading.is_board_file


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("ladders\n3 24\n30 58\n77 12\nsnakes\n95 61", "Line 4: 77 → 12 is listed as a ladder"),
        ("Class 5 board, 2026;;\n;;\nNo.;To;From\n" + each("{n};{b};{a},0"), "Line 1: .*Class 5"),
        ("# my board, 2nd try\n" + each("{a} {b}"), "2nd try"),
        ("/* 1: 38,\n 4: 14 */ {" + each("{a}: {b}", ",") + "}", "38"),
        ("2\n77 12\n95 61\n2\n3 24\n30 58", "count"),
        ("2 snakes, 2 ladders\n" + each("{a}-{b}"), "count"),
        ("dice = [1, 6]\n" + each("{a} {b}"), "read as a rule"),
        ("Snakes and Ladders\nladders 3 24 30 58\nsnakes 77 12 95 61", "two by two"),
        ("Ziel;Start\n" + each("{b};{a}"), "Ziel"),
        (f"{DICTS}\nstart = 1\nend = 100", "100"),
        ("Squares 1-100\n" + each("{a}-{b}"), "100"),
        ("Ladders: 3-24, 30-58\nSnakes: 77-12, 95-61\nStart at 1, finish at 100", "100"),
        (f"CELL_SIZE = 60\nWIDTH = 600\ndice = 6\nplayers = ['Ann']\n{DICTS}\nposition = 0", "60"),
        (f"BOARD_SIZE = 10\n{DICTS}", "10 × 10"),
        (f"% ladder 5 15 removed\n{DICTS}", "comment"),
        (f"Board({JUMPS}, rules=Rules(finish='exact'))", "the rule finish"),
        (json.dumps({"version": "1.0", "moves": JUMPS}), "version"),
        (f"{DICTS}\nmove = randint(1, 6)", "Line 3: passed over .*1 6"),
        (f"{DICTS}\npos = [1, 2]", "Line 3: passed over .*1 2"),
        ("2-4 players\n" + each("{a}-{b}"), "Line 1: passed over .*2 4"),
        ("Ages 5-10\n" + each("{a}-{b}"), "Line 1: passed over .*5 10"),
        (f"ages = [1, 6]\nboard = {JUMPS}", "Line 1: passed over .*1 6"),
        (json.dumps({"game": {"finish": "exact"}, "moves": JUMPS}), "the rule finish"),
        (f"size: 30.5\n{DICTS}", "passed over size 30.5"),
        (f"wormholes = {JUMPS}", "'wormholes' were taken for jumps"),
        ("snakes = {77: 12, 95: 61}\nlifts = {3: 24, 30: 58}", "'lifts' were taken for jumps"),
        ("shift = {3: 21, 30: 28, 77: -65, 95: -34}", "distance"),
        (each("{a}-{b}") + "\n3-24", "Line 5: 3 → 24 is given twice"),
        ("from,to,cost\n" + each("{a},{b},7"), "Line 2: .*cost 7"),
        (each("{a},{b}") + "\nExported 2026-12-25 at noon", "Line 5"),
        ("from,to\n" + each("{a},{b}") + "\nTotal,205,155", "Total"),
        (json.dumps({"made": "2026-12-25", "board": JUMPS}), "2026-12-25"),
        (json.dumps({"format": "snl-board", "jumps": JUMPS, "author": "Class 5"}), "author"),
    ],
)
def test_what_is_passed_over_is_named(text, named):
    reading = read_text(text)
    assert (reading.board.jumps, reading.board.squares) == (JUMPS, 100)
    assert any(re.search(named, warning) for warning in reading.warnings)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("{20: 45, 30: 58, 20: 5}", "square 20"),
        ('{"jumps": {"20": 45, "20": 5}}', "square 20"),
        ('{"jumps": {"20": 45, "020": 5}}', "square 20"),
        ('{"squares": 100, "jumps": {"3": 24, "96": 104}}', "104"),
        ("3 24\n96 104", "Line 2.*104"),
        ("from,to\n3,24\n30,\n77,12", "Line 3.*30"),
        ("3,24\n30,\n77,12", "Line 2.*30"),
        ("from,to\n3,24\n30,fifty", "Line 3.*fifty"),
        ("from,to\n3,24,58", "Line 2.*58"),
        ("3 24\n30 5B\n77 12", "Line 2"),
        ("3 24\nthirty to 58\n77 12", "Line 2"),
        ("3 24\n30.5 58", "30.5"),
        ("#REF!,24\n30,58", "Line 1: #REF!"),
        ("from,to\n#N/A,24\n30,58", "Line 2.*#N/A"),
        ("30,58\nNaN,24", "Line 2: NaN"),
        ("No.;To\n1;24\n2;58", "only one end"),
        ("3 1.000", "1.000"),
        ("start,length\n4,10\n9,22", "not its length"),
        ("3,-24", "negative"),
        ("3 24 30\n58 77 12", "Line 1"),
        ("3,30,77,95\n24,58,12,61", "pair up"),
        ("1-38, 4\n9-31", "Line 1"),
        ("3-24-58", "Line 1"),
        ("easy = {3: 24, 77: 12}\nhard = {5: 9, 99: 2}", "'easy'.* or 'hard'"),
        ("easy_snakes = {77: 12, 95: 61}\nhard_snakes = {99: 2, 98: 3}", "which are the jumps"),
        ("size = 64\nsquares = 81\n3-24", "both 64 and 81"),
        ("3,24,1\n30,58,1\n77,12,0", "pair up"),
        ('<!DOCTYPE b [<!ENTITY n "24">]><b><ladder from="3" to="&n;"/></b>', "entities"),
        ("<a>" * 50 + "3 24" + "</a>" * 50, "nested"),
        ("[" * 50 + "3, 24" + "]" * 50, "nested"),
        ("5 snakes\n77 12\n95 61", "Line 1"),
        ('[{"from": 3}, {"to": 24}]', "half a jump"),
        ("top,bottom\n24,3", "snake or a ladder"),
        ("{3: 24, 30: 5", "never closed"),
        ("{3: 20 + 4}", "Line 1"),
        ("{3: 2*12, 30: 58}", "Line 1"),
        ("__import__('os').getcwd()", "No snakes or ladders"),
        ("", "No snakes or ladders"),
        ('{"format": "snl-board", "jumps": {"3": 24}, "rules": {"players": 2,}}', "damaged"),
        ('{"jumps": {}, "rules": {"teleport": true}}', "teleport"),
        ('{"jumps": {}, "version": 4, "rules": {"new": 1}}', "version 4"),
        ('{"format": "chess", "jumps": {}}', "chess"),
        ('{"jumps": {"3": 24.5}}', "24.5"),
        ('{"jumps": {"3": true}}', "True"),
        ("[" * 100_000, "nested|far more"),
        ("(" * 50 + "3, 4" + ")" * 50, "nested"),
        ("3 " + "9" * 500_000, "not the number"),
        ('{"jumps": {"3": ' + "9" * 5000 + "}}", "too large"),
        ("3 24\n" * 200_000, "far more"),
        (" " * (2**20 + 1), "1 MB"),
    ],
    ids=lambda value: value[:30],
)
def test_what_cannot_be_accounted_for_is_refused(text, named):
    with pytest.raises(InputError, match=named):
        read_text(text)


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ("size: 30\n3 24", (30, 6)),
        ("A 5x6 board\n3 24", (30, 5)),
        ("36 squares\n3 24", (36, 6)),
        ("BOARD_SIZE = 64\nladders = {3: 24}", (64, 8)),
        ('{"rows": 6, "cols": 5, "ladders": [[3, 24]]}', (30, 5)),
        ("size = (5, 6)\njumps = {3: 24}", (30, 5)),
        ("from,to,board size\n3,24,49", (49, 7)),
    ],
)
def test_a_size_in_the_text_is_used_unless_overridden(text, size):
    board = read_text(text).board
    assert (board.squares, board.columns, board.jumps) == (*size, {3: 24})
    assert read_text(text, squares=400).board.columns == 20


def test_rules_that_stand_loose_in_json_are_kept():
    for rules in ({"finish": "exact"}, {"Rules": {"finish": "exact"}}):
        assert read_text(json.dumps({"jumps": JUMPS, **rules})).board.rules == Rules(finish="exact")


def test_yaml_keeps_its_name_and_rules():
    rules = "  players: 3\n  start: 1\n  finish: exact\n  dice: [1, 2]"
    text = f"name: Room 12\nrules:\n{rules}\njumps:\n  3: 24"
    board = read_text(text).board
    assert (board.name, board.jumps) == ("Room 12", {3: 24})
    assert board.rules == Rules(players=3, start=1, finish="exact", dice="d2")


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"]
)
def test_encodings_and_line_ends_make_no_difference(encoding, line_end, tmp_path):
    text = "Café board\n\n" + each("{a} – {b}")
    (tmp_path / "board.dat").write_bytes(text.replace("\n", line_end).encode(encoding))
    with pytest.warns(UserWarning, match="Line 1: passed over Café board"):
        assert load(tmp_path / "board.dat", squares=100).jumps == JUMPS


@pytest.mark.parametrize(
    ("content", "named"),
    [
        (b"PK\x03\x04 3 24", "damaged workbook"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR 3 24", "not plain"),
        (bytes(99), "not plain"),
    ],
)
def test_binary_files_are_refused(content, named):
    with pytest.raises(InputError, match=named):
        text_of(content)


@settings(max_examples=150)
@given(
    boards(most_squares=1024), st.text(max_size=30), st.sampled_from(["{}-{}", "{},{}", "- {}: {}"])
)
def test_what_is_written_reads_back_the_same(board, name, pattern):
    board = replace(board, name=name, seconds_per_turn=7.5)
    assert read_text(decode(board_text(board).encode())).board == board
    if board.jumps:
        text = "\n".join(pattern.format(*jump) for jump in board.jumps.items())
        assert read_text(text, board.squares).board.jumps == board.jumps


MARKS = "0 1 2 3 24 58 100 1,000 2.5 1e9 5x6 ² ٣ -> [ ] { } ( ) : = , ; - # // /* \" ' | . x"
WORDS = "from to top bottom snake ladders size rows columns id name rules players jumps and null"
PIECES = [*MARKS.split(), *WORDS.split(), '"jumps"', '"rules"', "  ", *" \n\n\t\ud800"]
JSON_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 120) | st.floats() | st.sampled_from(PIECES),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from([*KEYS, *RULE_NAMES, "3", "rows"]), inner, max_size=4)
    ),
)


@settings(max_examples=800)
@given(
    st.lists(st.sampled_from(PIECES), max_size=16).map("".join)
    | st.lists(st.sampled_from(PIECES), max_size=10).map(" ".join)
    | st.text(max_size=30)
    | JSON_VALUES.map(json.dumps)
)
def test_no_text_raises_anything_but_the_readers_error(text):
    try:
        board = read_text(text).board
    except InputError as error:
        refusal = str(error)
        assert 10 < len(refusal) < 600
    else:
        assert read_text(board_text(board)).board == board


@pytest.mark.parametrize("text", [text for text in QUIET if "e+" not in text.lower()])
def test_losing_one_number_is_never_silent(text):
    numbers = re.finditer(r"\d+(\.0)?", text)
    for lost in (match for match in numbers if float(match[0]) in (24, 30, 58, 77, 12, 95, 61)):
        with contextlib.suppress(InputError):
            reading = read_text(text[: lost.start()] + text[lost.end() :])
            assert reading.warnings
            assert reading.board.jumps.items() < JUMPS.items()
