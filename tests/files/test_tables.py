"""Tables as people keep them: a class's games, and lists of words."""

import io
import json
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from samples import DATA
from snl_desktop import InputError
from snl_desktop.files.tables.cells import read_sheets, text_sheet
from snl_desktop.files.tables.lengths import LENGTHS
from snl_desktop.files.tables.words import WORDS
from snl_desktop.files.word_list import as_labels, cut_short_note
from snl_desktop.game.lesson import ClassGame

EXPECTED = json.loads((DATA / "tables/expected.json").read_bytes())


def read(kind, content, *columns):
    content = content.encode() if isinstance(content, str) else content
    return kind.read_sheets(read_sheets(content), columns)


def lengths(content, *columns):
    return [game.length for game in read(LENGTHS, content, *columns)]


def words(content, *columns):
    return [card.question for card in read(WORDS, content, *columns)]


def workbook(cells):
    """An .xlsx file with one sheet, whose row holds these cells."""
    main, office = "http://schemas.openxmlformats.org/", "officeDocument/2006/relationships"
    link = f'<Relationships xmlns="{main}package/2006/relationships"><Relationship Id="a" '
    link += f'Type="{main}{office}/%s" Target="%s"/></Relationships>'
    parts = {
        "_rels/.rels": link % ("officeDocument", "xl/workbook.xml"),
        "xl/_rels/workbook.xml.rels": link % ("worksheet", "s.xml"),
        "xl/workbook.xml": f'<workbook xmlns:r="{main}{office}"><sheets>'
        '<sheet name="A" sheetId="1" r:id="a"/></sheets></workbook>',
        "xl/s.xml": f"<worksheet><sheetData><row>{cells}</row></sheetData></worksheet>",
    }
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return file.getvalue()


@pytest.mark.parametrize("name", EXPECTED)
def test_each_sample_gives_what_is_expected(name):
    content, expected = (DATA / "tables" / name).read_bytes(), EXPECTED[name]
    if "words" in expected:
        assert words(content) == expected["words"]
    elif name == "lengths-spanish.csv":
        assert lengths(content, "Turnos") == expected["lengths"]
    elif expected["lengths"]:
        assert sorted(lengths(content)) == sorted(expected["lengths"])
    else:
        with pytest.raises(InputError, match=r"Monday.* or .*Score|Line 2: “4o”"):
            lengths(content)


@pytest.mark.parametrize(
    "text",
    [
        "23, 41, 117",
        "23,41,117",
        "23 41; 117.",
        "23\t41\t117",
        "Turns\r\n23\r\n\r\n41\r\n117.0\r\n",
        "Ann 23 turns\nP2 - 41\nMary-Jo,117",
        "Ann: 23, Bo: 41, Cy: 117",
        "Group 1: 23\nGroup 2: 41\nGroup 3: 117\nGroup 4:",
        "1,23\n2,41\n3,117",
        "1. 23\n2. 41\n3. 117",
        "game,turns,winner\n7,23,1\n8,41,2\n9,117,1",
        "Time\tAge\tHow many turns?\n1/2/2025 10:15\t9\t23\n\t9\t41\nx\t\t117",
        "Class 5, 2026\n\nName,Age,Turns\nA,11,23\n,,\nB,11,41\nC,12,117\nTotal,34,181\nMean,,60.3",
        "Year 7 results\n23\n41\n117",
        "NAME;TURNS;GUESS\nA;23;30,5\nB;41;\nC;117;20",
        "Name\tTurns\nAna\t23\nBen\t41\nMax\t117",
        "Name\tTurns\nAna\t23\nBen\t41\nCy\t117\n\t181",
        "Name\tTurns\nAna\t23\nBen\t41\nCy\t117\nMin\t23\nMax\t117",
        "Name,Turns\nAna,23\nDee,absent\nBen,41\nCy,117",
        "Name\tAna\tBen\tCy\nTurns\t23\t41\t117",
        "Game 1,Game 2,Game 3,Total\n23,41,117,181",
        "Name,Game 1,Game 2,Average\nAna,23,41,32\nBen,117,,117",
        "Game\tTally\tTurns\n1\t|||| |||\t23\n2\t\t41\n3\t\t117\n4\t\t",
        "Turns,Tally\n23,|\n30,\n41,|\n117,|",
        "Name,Turns missed,Turns\nAna,1,23\nBen,0,41\nCy,2,117",
        "sep=;\nName;Turns\nAna;23\nBen;41\nCy;117",
    ],
)
def test_lengths_are_read_however_they_come(text):
    assert lengths(text) == [23, 41, 117]


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("Name,Turns,Rolls\nAna,23,25\nBen,41,50", r"Turns.* or .*Rolls"),
        ("Ana,11,23\nBen,12,41\nCy,11,50", r"column 2 .* or 3"),
        ("12\t2\n15\t3\n22\t1", r"column 1 .* or 2"),
        ("31\n12.5\n18", "Line 2: “12.5”"),
        ("Turns\n31\n-3", "Line 3: “-3”"),
        ("Turns\n31\nforty\n18", "Line 3: “forty”"),
        ("Turns,Games\n1-10,3\n11-20,8", "Line 2: “1-10”"),
        ("Turns,Frequency\n12,99999999\n13,1", "10,000 games"),
        ("Ana\nBen", "No games"),
        ("", "No games"),
    ],
)
def test_what_is_open_or_wrong_is_named(text, named):
    with pytest.raises(InputError, match=named):
        lengths(text)


def test_a_column_is_chosen_by_heading_or_number():
    text = "Name,Monday,Score\nAna,31,12\nBen,18,17"
    assert lengths(text, " monday") == lengths(text, "2") == [31, 18]
    with pytest.raises(InputError, match=r"no column 'Tuesday'.*Monday"):
        lengths(text, "Tuesday")


def test_names_and_guesses_come_with_the_games():
    text = 'Pupil,Guess,Game 1,Game 2\n"Lee, Ben",20,31,18\nZoë,25.5,,'
    games = [("Lee, Ben", 31, 20), ("Lee, Ben", 18), ("Zoë", None, 25.5)]
    assert read(LENGTHS, text) == [ClassGame(*game) for game in games]


@pytest.mark.parametrize(
    "text",
    [
        "cat\ndog\nhen",
        "cat, dog, hen",
        "cat\tdog\then",
        "1. cat\n2. dog\n3. hen",
        "Word\ncat\ndog\nhen",
        "Spellings for week 3\n\ncat\ndog\nhen",
        "No.,Word\n1,cat\n2,dog\n3,hen",
        "Animals,\nFront,Back\ncat,Katze\n,\ndog,Hund\nhen,Huhn",
        "English;German\ncat;Katze\ndog;Hund\nhen;Huhn",
        "cat - Katze\ndog - Hund\nhen - Huhn",
        "Meaning\tWord\nKatze\tcat\nHund\tdog\nHuhn\then",
        "#html:true\n<b>cat</b>\tKatze\ndog[sound:a.mp3]\tHund\nhen\tHuhn",
    ],
)
def test_words_are_read_however_they_come(text):
    assert words(text) == ["cat", "dog", "hen"]


def test_backs_are_answers_and_a_long_item_is_only_cut_short():
    cards = read(WORDS, f'7 × 8\t56\n"two\nlines"\t2\n{"b" * 81}\tlong')
    assert cards[:2] == [("7 × 8", "56"), ("two lines", "2")]
    assert (len(as_labels(cards)[2]), cut_short_note(cards)[:19]) == (80, "Item 3 is cut short")
    assert words("7 - 2\n9 - 4") == ["7 - 2", "9 - 4"]
    with pytest.raises(InputError, match="Which is meant"):
        words("cat\tred\tone\ndog\tblue\ttwo")


def test_a_workbook_past_a_limit_is_refused():
    assert lengths(workbook('<c r="A1"><v>31</v></c><c r="B1"><v>18</v></c>')) == [31, 18]
    for cells, named in (
        ('<c r="A1"><v>1</v></c><c r="XFD1048576"><v>1</v></c>', "20,000 rows"),
        (" " * 51 * 2**20, "unpacks to over 50 MB"),
    ):
        with pytest.raises(InputError, match=named):
            lengths(workbook(cells))
    with pytest.raises(InputError, match="damaged workbook"):
        lengths(workbook("")[:200])


PIECES = ["Name", "Turns", "Total", "Max", "Game 1", "Word", "1", "23", "4.5", "-", '"', "#", "|"]


@settings(max_examples=800)
@given(st.lists(st.sampled_from([*PIECES, *",;: \t\n\n\n"]), max_size=20).map("".join))
def test_no_text_raises_anything_but_an_input_error(text):
    for kind in (LENGTHS, WORDS):
        try:
            found = read(kind, text)
        except InputError as error:
            found = error.reason
        assert found


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("6 x 3 = 18\n1,5 + 1=2,5", [("6 x 3", "18"), ("1,5 + 1", "2,5")]),
        ("6 x 3 =\n7 x ? = 56", [("6 x 3 =", ""), ("7 x ? = 56", "")]),
    ],
)
def test_a_sum_typed_with_its_answer_does_not_give_it_away(text, cards):
    assert WORDS.read_sheets([text_sheet(text)], ()) == cards
