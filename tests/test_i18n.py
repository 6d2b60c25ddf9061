"""The catalogues are whole, and all that the window says is translated, and fits."""

import ast
import json
import subprocess
import sys
from string import Formatter

import pytest
from babel.messages.pofile import read_po
from click.testing import CliRunner
from pypdf import PdfReader

import catalogues
from samples import ROOT
from snl_desktop import load
from snl_desktop.cli import main
from snl_desktop.files.orders import with_orders_obeyed
from snl_desktop.files.tables.cells import text_sheet
from snl_desktop.files.tables.lengths import LENGTHS
from snl_desktop.game.board import Board
from snl_desktop.game.lesson import ClassGame
from snl_desktop.i18n import languages, nearest_language, speaking, tr
from snl_desktop.text.numbers import number, parse_count, parse_number, percent

TRANSLATED = [code for code in languages() if code != "en"]


def fields_of(text):
    return {(field, spec) for _, field, spec, _ in Formatter().parse(text) if field}


def forms(message):
    return [message] if isinstance(message, str) else list(message)


@pytest.fixture(scope="module")
def template():
    return catalogues.template()


def test_a_message_is_one_literal_and_is_given_just_its_fields():
    wrong, checked = [], 0
    for file, call, (*_, message) in catalogues.calls():
        given = {keyword.arg for keyword in call.keywords} - {"settings"}
        if isinstance(message, ast.JoinedStr | ast.BinOp):
            wrong.append(f"{file}:{call.lineno}")
        elif isinstance(message, ast.Constant) and given:
            named = {field for field, _ in fields_of(message.value)} - {"n"}
            wrong += [f"{file}:{call.lineno}"] * (named != given)
            checked += 1
    assert (wrong, checked > 300) == ([], True)


@pytest.mark.parametrize("code", TRANSLATED)
def test_a_catalogue_is_up_to_date_and_keeps_every_field(code, template):
    with (ROOT / f"resources/locale/{code}.po").open("rb") as file:
        catalogue = read_po(file)
    assert {message.id for message in catalogue} == {message.id for message in template}
    wrong = []
    for message in (each for each in catalogue if each.id):
        english, own = forms(message.id), forms(message.string)
        least, most = fields_of(english[0]), fields_of(english[-1])
        is_whole = all(text and least <= fields_of(text) <= most for text in own)
        if not is_whole or fields_of(own[-1]) != most or message.fuzzy:
            wrong.append(message.id)
    assert wrong == []


def test_nothing_is_left_in_english_or_clipped_in_a_longer_language(tmp_path):
    command = [sys.executable, ROOT / "tests/support/every_screen.py", tmp_path, "made-up"]
    found = json.loads(subprocess.check_output(command, timeout=200))
    with_words = {text for text in found["said"] if sum(map(str.isalpha, text)) > 1}
    assert len(with_words) > 400
    assert {text for text in with_words if "«" not in text} == {
        "English",
        "Export...",
    }  # pyqtgraph's
    assert found["clipped"] == []


@pytest.mark.parametrize(
    ("locales", "code"),
    [
        (["es-MX"], "es"),
        (["pt-PT"], "pt_BR"),
        (["fr-CH", "de-CH"], "de"),
        (["C"], "en"),
        (["en-IN", "hi"], "en"),
    ],
)
def test_the_nearest_language_is_taken(locales, code):
    assert nearest_language(locales) == code


@pytest.mark.parametrize(
    ("code", "count", "mean"),
    [("en", "1,234,567", "36.193"), ("de", "1.234.567", "36,193"), ("hi", "12,34,567", "36.193")],
)
def test_numbers_follow_the_locale_and_can_be_typed_back(code, count, mean):
    with speaking(code):
        assert (number(1234567), number(36.193, 3), percent(0.36193, 3)) == (
            count,
            mean,
            f"{mean}%",
        )
        assert (parse_count(count), parse_count(number(10_000)), parse_number(mean)) == (
            1234567,
            10_000,
            36.193,
        )
        assert tr("{most:,}", most=1234567) == count


@pytest.mark.parametrize("code", TRANSLATED)
def test_a_languages_own_headings_and_orders_are_understood(code):
    with speaking(code):
        table = "\t".join([tr("Name"), tr("Guess"), tr("Turns")]) + "\nAna\t20\t31\nBo\t25\t18"
        board, preset = Board(labels={5: tr("miss a turn"), 7: tr("roll again")}), load("good-day")
    assert LENGTHS.read_sheets([text_sheet(table)], ()) == [
        ClassGame("Ana", 31, 20),
        ClassGame("Bo", 18, 25),
    ]
    assert with_orders_obeyed(board)[0].specials == {5: "miss", 7: "again"}
    assert with_orders_obeyed(preset)[1] == []


def test_a_print_has_its_own_language_and_the_files_have_none(qapp, tmp_path):
    line = ["export", "good-day", "--language", "es", "--out"]
    for name in ("a.pdf", "a.snl"):
        assert CliRunner().invoke(main, [*line, str(tmp_path / name)]).stdout.startswith("Wrote")
    text = " ".join(PdfReader(tmp_path / "a.pdf").pages[0].extract_text().split())
    with speaking("es"):
        assert tr("A good day") in text
        assert tr("Start") in text
    assert [word for word in ("Start", "Finish", "Begin", "Sweet") if word in text] == []
    assert load(tmp_path / "a.snl").labels == load("good-day").labels
