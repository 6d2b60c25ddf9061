"""The pages, the dialog that shows them, and `snl export`, which makes the same."""

import json
import random
import re
import sys
from collections import Counter
from dataclasses import replace
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from click.testing import CliRunner
from pypdf import PdfReader
from PySide6.QtCore import QLocale, QRectF, QSize
from PySide6.QtGui import QImage, QPageSize
from PySide6.QtPrintSupport import QPrintDialog, QPrinterInfo
from PySide6.QtWidgets import QWidget

from snl_desktop import Board, Rules, analyze, load, save
from snl_desktop.art.board import paint_board
from snl_desktop.art.geometry import Geometry
from snl_desktop.art.labels import LABEL_BOX, PICTURE_BOX, label_steps
from snl_desktop.art.pictures import image_of
from snl_desktop.art.printing.job import PrintJob, page_layout, print_steps
from snl_desktop.art.printing.layouts import pages_of
from snl_desktop.art.printing.poster import poster
from snl_desktop.art.printing.sheet import sheet_in
from snl_desktop.art.strokes import inset, point
from snl_desktop.art.theme import board_theme
from snl_desktop.cli import main
from snl_desktop.files.loading import read_text
from snl_desktop.game.print_settings import PALETTES, Exercise, Layout, PrintSettings
from snl_desktop.studies.tidy import with_tidy_jumps
from user import answering, pixels, press_button, share_of_colour

LABELS = {1: "Crème", 2: "<b>&amp;", 3: "שלום", 4: "office", 5: "7 × 8"}
WORDY = Board({3: 14, 27: 11}, squares=30, name="Words", labels=LABELS, specials={9: "miss"})


@pytest.fixture
def export(qapp, tmp_path):
    def run(board, name, flags="", *, status=0):
        save(board, tmp_path / "a.snl")
        line = ["export", str(tmp_path / "a.snl"), "--out", str(tmp_path / name), *flags.split()]
        result = CliRunner().invoke(main, line, catch_exceptions=False)
        assert result.exit_code == status, result.output
        run.said = result.stderr
        return tmp_path / name

    return run


def text_in(pdf):
    return "".join("".join(page.extract_text().split()) for page in PdfReader(pdf).pages)


def test_labels_are_real_plain_text(export):
    texts = {node.text for node in ElementTree.parse(export(WORDY, "a.svg")).findall(".//{*}text")}
    assert texts >= {*LABELS.values(), "Miss a turn"}
    text = text_in(export(WORDY, "a.pdf"))
    assert [each for each in ("Crème", "<b>&amp;", "office", "7×8") if each not in text] == []
    assert export.said == ""


@pytest.mark.parametrize("label", ["W" * 80, "several words " * 5, "🐍" * 80, "שלום " * 16])
def test_a_label_fits_its_square_whole(qapp, label):
    ((_, text, _),) = filter(None, label_steps(Geometry(Board(labels={5: label}))))
    assert text.width <= LABEL_BOX.width() + 0.5
    assert text.height <= PICTURE_BOX.height()
    assert "".join(line.text for line in text.lines).replace(" ", "") == label.replace(" ", "")


def test_what_will_not_print_well_is_pointed_out(export):
    export(Board(squares=400, labels={7: "a\u0378", 8: "word " * 16}), "a.pdf")
    assert "(U+0378), so a box will be printed instead. See square 7." in export.said
    assert "8 will be too small to read" in export.said


def test_the_instructions_agree_with_the_picture(export):
    text = text_in(export(Board({3: 8}, squares=9, rules=Rules(players=4, start=1)), "a.pdf"))
    assert ("Beginonsquare1" in text, "ladder:" in text) == (True, True)
    assert ("players" in text, "snake's" in text) == (False, False)
    assert text.count("Start") == 1
    assert "SnakesandLadders" in text_in(export(Board(), "a.pdf"))
    own = replace(WORDY, print_settings=PrintSettings(title="", instructions="Spell it."))
    text = text_in(export(own, "a.pdf"))
    assert ("Spellit." in text, "Words" in text, "Begin" in text) == (True, False, False)


@pytest.mark.parametrize(("columns", "rows"), [(3, 3), (6, 5), (32, 32), (20, 4), (2, 16)])
def test_the_board_fills_the_paper_and_nothing_overlaps(qapp, columns, rows):
    job = PrintJob(Board(squares=columns * rows, columns=columns), paper="Letter", counters=True)
    pages = pages_of(job)
    width, height = pages.size.toTuple()
    assert max(pages.square * columns / width, pages.square * rows / height) > 0.64
    if abs(columns - rows) > 1:
        assert (width > height) == (columns > rows)
    room = QRectF(0, 0, width, height)
    sheet = sheet_in(job, room)
    geometry = Geometry(job.board, tight=True)
    parts = map(geometry.fitted(sheet.board).mapRect, (geometry.grid, geometry.pad))
    boxes = [sheet.title, *parts, *(box for _, box in sheet.panels)]
    assert all(room.adjusted(-1, -1, 1, 1).contains(box) for box in boxes)
    assert not any(one.intersects(other) for one, other in combinations(boxes, 2))


def test_the_extras(export):
    assert "Counterstocutout" in text_in(export(WORDY, "a.pdf", "--counters"))
    text = text_in(export(load("classic"), "a.pdf", "--boards 6"))
    assert (text.count("Tally"), text.count("GameTallyTurns1234")) == (6, 6)
    poster = export(WORDY, "a.pdf", "--sheets 6")
    assert (len(PdfReader(poster).pages), "Sheet6of6" in text_in(poster)) == (6, True)
    one, four = (pages_of(PrintJob(WORDY, layout)) for layout in (Layout.GAME, Layout.POSTER))
    assert four.square > 1.5 * one.square
    text = text_in(export(load("classic"), "a.pdf", "--layout report"))
    assert ("36.2turnsonaverage" in text, "areexact" in text) == (True, True)
    text = text_in(export(WORDY, "a.pdf", "--layout report --players 2 --capture swap"))
    assert ("areestimates" in text, "areexact" in text) == (True, False)
    assert "neverends" in text_in(
        export(Board({2: 1}, squares=4), "a.pdf", "--layout report --dice d1")
    )
    svg = export(WORDY, "a.svg", "--heat-map spread --turn 1").read_text(encoding="utf-8")
    assert ("after 1 turn" in svg, svg.count(">16.7%<")) == (True, 7)  # one is the legend's


@pytest.mark.parametrize(
    ("name", "flags", "cause"),
    [
        ("a.png", "--sheets 4", "must be a .pdf"),
        ("a.pdf", "--layout report --counters", "--counters does not go"),
        ("a.pdf", "--boards 2 --sheets 2", "--sheets goes with"),
        ("a.csv", "--counters", "is for a board as .pdf"),
    ],
)
def test_flags_that_do_not_go_together(export, name, flags, cause):
    assert not export(WORDY, name, flags, status=2).exists()
    assert cause in export.said


def test_commands_that_write_a_board_keep_its_words_and_look(export, tmp_path):
    copy = export(WORDY, "b.snl", "--palette garden")
    assert load(copy) == replace(WORDY, print_settings=PrintSettings(palette="garden"))
    flags = "--fastest --snakes 1 --ladders 1 --time-limit 0.1 --out"
    CliRunner().invoke(main, ["design", str(copy), *flags.split(), str(tmp_path / "c.snl")])
    designed = load(tmp_path / "c.snl")
    assert (designed.labels, designed.print_settings.palette) == (LABELS, "garden")


def test_the_palettes_differ_and_line_art_has_no_colour(qapp):
    def picture(palette):
        board = replace(WORDY, print_settings=PrintSettings(palette=palette))
        room, theme = QRectF(0, 0, 300, 300), board_theme(board)
        return pixels(image_of(lambda on: paint_board(on, board, room, theme), QSize(300, 300)))

    assert len({picture(palette).tobytes() for palette in PALETTES}) == len(PALETTES)
    red, blue = (picture("line-art") >> shift & 255 for shift in (16, 0))
    assert abs(red.astype(int) - blue).max() < 12
    assert red.mean() > 220


@pytest.mark.qt_log_ignore("non-native printers", extend=True)  # on Windows with no real one
def test_the_dialog_prints_and_saves_what_the_command_does(
    open_window, export, pick_file, tmp_path, monkeypatch
):
    user = open_window(WORDY)

    def to_file(picker):
        picker.printer().setOutputFileName(str(tmp_path / "printed.pdf"))
        if sys.platform == "linux":  # as the real dialog does there
            picker.printer().setPageSize(QPageSize(QPageSize.PageSizeId.A4))
        return QPrintDialog.DialogCode.Accepted

    def choose_and_print(dialog):
        dialog.findChild(QWidget, "print_paper").setCurrentText("A3")
        dialog.findChild(QWidget, "palette_garden").click()
        user.type_into(dialog.findChild(QWidget, "print_title"), "Ours")
        user.until(lambda: dialog.preview.proof)
        assert share_of_colour(dialog.preview.proof.image, dialog.job.theme.squares[1]) > 0.05
        press_button(dialog, "Print…")

    def just_save(dialog):
        user.until(lambda: dialog.preview.proof)
        press_button(dialog, "Save as PDF or picture…")

    monkeypatch.setattr(QPrintDialog, "exec", to_file)
    monkeypatch.setattr(QPrinterInfo, "availablePrinterNames", lambda: ["Office"])
    monkeypatch.setattr("snl_desktop.ui.dialogs.messages.UNNOTICED", 60)
    with answering(choose_and_print):
        user.menu("file_print")
    assert user.board.print_settings == PrintSettings(palette="garden", title="Ours", paper="A3")
    pick_file(tmp_path / "saved")
    with answering(just_save):
        user.menu("export_board")
    files = (
        tmp_path / "printed.pdf",
        tmp_path / "saved.pdf",
        export(user.board, "a.pdf", ""),
    )
    printed, saved, exported = (PdfReader(file).pages[0] for file in files)
    assert saved.get_contents().get_data() == exported.get_contents().get_data()
    assert (printed.extract_text(), printed.mediabox) == (saved.extract_text(), saved.mediabox)
    user.menu("edit_undo")
    assert user.board == WORDY


def test_without_a_printer_the_pdf_is_offered(user, pick_file, tmp_path, monkeypatch):
    def just_print(dialog):
        user.until(lambda: dialog.preview.proof)
        press_button(dialog, "Print…")

    monkeypatch.setattr(QPrinterInfo, "availablePrinterNames", list)
    monkeypatch.setattr("snl_desktop.ui.dialogs.messages.UNNOTICED", 60)
    pick_file(tmp_path / "board")
    with answering(just_print, "Save as PDF…") as said:
        user.menu("file_print")
    assert said[1].startswith("No printer was found.")
    assert "Classic" in PdfReader(tmp_path / "board.pdf").pages[0].extract_text()


@pytest.mark.parametrize("layout", list(Layout))
@pytest.mark.parametrize("unprintable", [0, 20])
def test_no_ink_comes_near_the_edge(qapp, layout, unprintable):
    board = replace(load("good-day"), cards=[("7 × 8", "56")] * 18)
    job = PrintJob(board, layout, counters=layout.is_for_playing)
    pages = pages_of(job)
    size = page_layout(job, pages).fullRectPixels(127).size()  # five pixels to a millimetre
    paper = QImage(size, QImage.Format.Format_Grayscale8)
    paper.setDotsPerMeterX(5000)
    paper.setDotsPerMeterY(5000)
    paper.fill(255)
    paper.newPage = lambda: True
    list(print_steps(job, pages, paper, unprintable))
    ink = np.array(paper.constBits()).reshape(size.height(), -1)[:, : size.width()] < 250
    edge = 5 * max(15, unprintable)
    assert ink[edge:-edge, edge:-edge].sum() == ink.sum() > 0


@pytest.mark.parametrize(
    ("locale", "paper"), [("es_CL", "Letter"), ("en_US", "Letter"), ("es_AR", "A4")]
)
def test_the_paper_is_the_countrys(export, monkeypatch, locale, paper):
    monkeypatch.setattr(QLocale, "system", lambda: QLocale(locale))
    usual = PdfReader(export(WORDY, "a.pdf", "")).pages[0].mediabox
    assert usual == PdfReader(export(WORDY, "b.pdf", f"--paper {paper}")).pages[0].mediabox


def test_a_drawings_font_has_a_fallback(export):
    svg = export(WORDY, "a.svg", "").read_text(encoding="utf-8")
    (family,) = set(re.findall('font-family="([^"]*)"', svg))
    assert family.endswith(", sans-serif")


def test_a_key_has_the_answers_to_the_same_boards_and_a_sheet_has_none(tmp_path, qapp):
    found = {}
    for layout in ("worksheet", "key"):
        path = tmp_path / f"{layout}.pdf"
        line = ["export", "--out", str(path), "--layout", layout, "--groups", "3", "--json"]
        found[layout] = json.loads(CliRunner().invoke(main, line).stdout)["boards"], text_in(path)
    (boards, sheets), (same_boards, key) = found.values()
    assert (boards, len(boards), sheets.count("Names")) == (same_boards, 3, 3)
    for record in boards:
        mean = f"{analyze(read_text(json.dumps(record)).board).mean:.2f}"
        assert (mean in key, mean in sheets) == (True, False)


@pytest.mark.parametrize("seed", range(4))
def test_jumps_go_round_the_words_which_are_mostly_of_one_size(qapp, seed):
    words = dict.fromkeys(range(1, 43), "school")
    geometry = Geometry(with_tidy_jumps(Board(squares=42, labels=words), random.Random(seed)))
    placed = list(filter(None, label_steps(geometry)))
    points = np.concatenate([geometry.spine(*jump).points for jump in geometry.board.jumps.items()])
    for _, text, box in placed:
        (line,) = text.places(box)
        assert not any(inset(line, -8).contains(point(at)) for at in points)
    assert Counter(text.size for _, text, _ in placed).most_common(1)[0][1] > 0.7 * 42


def test_a_wide_board_fills_half_its_page(qapp):
    pages = pages_of(PrintJob(Board(squares=60, columns=10)))
    assert 60 * pages.square**2 > 0.5 * pages.size.width() * pages.size.height()


@pytest.mark.parametrize("sheets", [2, 4, 6, 9])
def test_a_poster_is_cut_between_squares(qapp, sheets):
    board = Board(squares=35, columns=5)
    sheet, across, down = (
        poster(PrintJob(board, Layout.POSTER, count=sheets)).drawings[0].__self__.whole
    )
    geometry = Geometry(board, tight=True)
    grid = geometry.fitted(sheet.board).mapRect(geometry.grid)
    for cuts, start, count in ((across, grid.left(), 5), (down, grid.top(), 7)):
        places = (cuts - sheet.zoom * start) / sheet.square
        within = places[(places > 0) & (places < count)]
        assert within == pytest.approx(within.round())


def test_cards_are_printed_apart_from_their_answers(export, tmp_path):
    (tmp_path / "quiz.csv").write_text(
        "Question,Answer\nCapital of Peru?,Lima\n<b>7 × 8,56", "utf-8"
    )
    path = export(Board(), "a.pdf", f"--layout cards --cards {tmp_path / 'quiz.csv'}")
    cards, answers = (page.extract_text() for page in PdfReader(path).pages)
    assert ("Peru" in cards, "<b>7" in cards, "Lima" in cards, "Lima" in answers) == (
        True,
        True,
        False,
        True,
    )
    export(Board(), "b.pdf", "--layout cards", status=2)
    assert "no cards" in export.said


def test_every_page_of_a_worksheet_names_its_group(export):
    board = replace(load("classic"), print_settings=PrintSettings(exercises=tuple(Exercise)))
    pages = PdfReader(export(board, "a.pdf", "--groups 2")).pages
    assert [re.search(r"group\s(\d)", page.extract_text())[1] for page in pages] == [*"1122"]
