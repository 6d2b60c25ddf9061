"""The controls of the print dialog, which together say what the job is."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QRectF, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QIcon, QPainter, QPixmap, QShowEvent
from PySide6.QtWidgets import (
    QButtonGroup,
    QCheckBox,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QToolButton,
    QWidget,
)

from snl_desktop.art.board import paint_board
from snl_desktop.art.heat import HeatMap
from snl_desktop.art.printing.job import PrintJob, local_paper
from snl_desktop.art.theme import board_theme, palette_title
from snl_desktop.game.board import Board
from snl_desktop.game.checks import MAX_SEED
from snl_desktop.game.print_settings import (
    COUNTS,
    DEFAULT_COUNT,
    MAX_GROUPS,
    PALETTES,
    PAPERS,
    Exercise,
    Layout,
    PrintSettings,
)
from snl_desktop.game.rules import Rules
from snl_desktop.i18n import N_, language, languages, speaking, tr
from snl_desktop.studies.exercises import TITLES, suitable
from snl_desktop.text.wording import how_to_play
from snl_desktop.ui.state.storage import load_settings
from snl_desktop.ui.widgets.accessibility import named
from snl_desktop.ui.widgets.buttons import button
from snl_desktop.ui.widgets.fields import spin_box
from snl_desktop.ui.widgets.labels import label
from snl_desktop.ui.widgets.layouts import SPRING, Scrolling, Stretched, form, hbox, holder, vbox

LAYOUT_TITLES = {
    Layout.GAME: tr("A game to play"),
    Layout.CLASS: tr("Small boards, with tally tables"),
    Layout.POSTER: tr("A poster over several sheets"),
    Layout.CARDS: tr("Question cards, and their answers"),
    Layout.WORKSHEET: tr("Worksheets"),
    Layout.KEY: tr("The worksheets' answer key"),
    Layout.REPORT: tr("A report with figures and plots"),
    Layout.PICTURE: tr("Just a picture of the board"),
}
COUNT_UNITS = {Layout.CLASS: N_("{count} to a page"), Layout.POSTER: N_("{count} sheets")}
SWATCH = 58  # pixels
_SAMPLE = Board({3: 8, 7: 2}, squares=9, rules=Rules(start=1))


def _swatch(palette: str) -> QIcon:
    board = replace(_SAMPLE, print_settings=PrintSettings(palette=palette))
    picture = QPixmap(3 * SWATCH, 3 * SWATCH)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        paint_board(painter, board, QRectF(picture.rect()), board_theme(board))
    return QIcon(picture)


class ExerciseChoices(QWidget):
    changed = Signal()

    def __init__(self, board: Board) -> None:
        super().__init__()
        self._board, own = board, board.print_settings
        self._boxes = {
            each: named(QCheckBox(tr(TITLES[each])), f"exercise_{each}") for each in Exercise
        }
        self._own = named(QPlainTextEdit(own.own_exercises), "print_own", tr("Your own questions"))
        self._own.setPlaceholderText(tr("Your own questions, one a line"))
        self._own.setTabChangesFocus(True)
        self._own.textChanged.connect(self.changed)
        self._groups = spin_box("print_groups", tr("Groups"), 1, MAX_GROUPS, own.groups)
        self._groups.setToolTip(tr("With more than one, each group gets a board of its own"))
        self._groups.valueChanged.connect(self._take_groups)
        self._seed = own.seed
        self._again = button(tr("Other boards"), "print_other_boards", self._draw_others)
        self._again.setAutoDefault(False)
        self._again.setEnabled(own.groups > 1)
        for exercise, box in self._boxes.items():
            box.setChecked(exercise in own.exercises)
            box.toggled.connect(self.changed)
        groups = hbox(label(tr("Groups")), Stretched(self._groups), self._again)
        ticks = Scrolling(holder(vbox(*self._boxes.values(), SPRING, gap=3)))
        self.setLayout(vbox(groups, Stretched(ticks, 3), Stretched(self._own)))

    def showEvent(self, event: QShowEvent) -> None:
        """The board has to be solved to see what suits it, so that waits until now."""
        offered = suitable(self._board)
        for exercise, box in self._boxes.items():
            box.setVisible(exercise in offered)

    def settings(self) -> dict[str, Any]:
        return {
            "exercises": tuple(each.value for each, box in self._boxes.items() if box.isChecked()),
            "own_exercises": self._own.toPlainText(),
            "groups": self._groups.value(),
            "seed": self._seed,
        }

    def _take_groups(self, groups: int) -> None:
        self._again.setEnabled(groups > 1)
        self.changed.emit()

    def _draw_others(self) -> None:
        self._seed = (self._seed + 1) % MAX_SEED
        self.changed.emit()


class PrintChoices(QWidget):
    changed = Signal()

    def __init__(self, board: Board, heat_map: HeatMap | None, *, with_answers: bool) -> None:
        super().__init__()
        self._board = board
        self._heat_map = heat_map
        own = board.print_settings
        self._language = named(QComboBox(), "print_language", tr("Language"))
        for code, name in languages().items():
            self._language.addItem(name, code)
        self._language.setCurrentIndex(
            self._language.findData(PrintJob(board).language or language())
        )
        self._generated = self._instructions()
        self._layout = named(QComboBox(), "print_layout", tr("What to make"))
        for layout, title in LAYOUT_TITLES.items():
            is_hidden = layout.has_answers and not with_answers
            if not is_hidden and (board.cards or layout is not Layout.CARDS):
                self._layout.addItem(title, layout.value)
        self._count = named(QComboBox(), "print_count", tr("How many"))
        self._paper = named(QComboBox(), "print_paper", tr("Paper"))
        self._paper.addItems(PAPERS)
        remembered = load_settings().paper
        self._usual_paper = remembered if remembered in PAPERS else local_paper()
        self._paper.setCurrentText(own.paper or self._usual_paper)
        self._layout.setCurrentIndex(max(self._layout.findData(own.layout), 0))
        self._palettes = QButtonGroup(self)
        swatches = [self._palette_button(palette) for palette in PALETTES]
        self._has_title = self._option("print_has_title", tr("Title"), on=own.title != "")
        self._title = named(QLineEdit(own.title or ""), "print_title", tr("Title"))
        self._has_words = self._option(
            "print_has_instructions", tr("Instructions"), on=own.instructions != ""
        )
        self._words = named(QPlainTextEdit(), "print_instructions", tr("Instructions"))
        self._words.setPlainText(own.instructions or self._generated)
        self._words.setTabChangesFocus(True)
        self._reset = button(tr("Write them from the rules"), "print_reset", self._reset_words)
        self._reset.setAutoDefault(False)
        self._counters = self._option("print_counters", tr("Counters to cut out"), on=own.counters)
        self._heat = self._option("print_heat_map", tr("The heat map on show, with its legend"))

        self._exercises = ExerciseChoices(board)
        self._exercises.changed.connect(self._refresh)
        self._wording = holder(
            vbox(
                hbox(self._has_words, SPRING, self._reset),
                Stretched(self._words),
                self._counters,
                self._heat,
            )
        )
        self._form = form(
            (tr("Make"), self._layout),
            (tr("How many"), self._count),
            (tr("Paper"), self._paper),
            (tr("Language"), self._language),
        )
        self.setLayout(
            vbox(
                self._form,
                hbox(*swatches, gap=0),
                hbox(self._has_title, Stretched(self._title)),
                Stretched(self._wording),
                Stretched(self._exercises),
            )
        )
        self._heat.setVisible(heat_map is not None)
        self._layout.currentIndexChanged.connect(self._offer_counts)
        for box in (self._count, self._paper):
            box.currentIndexChanged.connect(self._refresh)
        self._language.currentIndexChanged.connect(self._translate)
        self._palettes.idToggled.connect(self._refresh)
        self._title.textChanged.connect(self._refresh)
        self._words.textChanged.connect(self._refresh)
        self._offer_counts()

    @property
    def chosen_layout(self) -> Layout:
        return Layout(self._layout.currentData())

    def choose_layout(self, layout: Layout) -> None:
        self._layout.setCurrentIndex(self._layout.findData(layout.value))

    def job(self) -> PrintJob:
        """Raises `InputError` if the words are too long."""
        words = self._words.toPlainText()
        instructions = None if words.strip() == self._generated else words
        paper, own = self._paper.currentText(), self._board.print_settings
        settings = PrintSettings(
            palette=PALETTES[self._palettes.checkedId()],
            title=(self._title.text() or None) if self._has_title.isChecked() else "",
            instructions=instructions if self._has_words.isChecked() else "",
            layout=self.chosen_layout.value,
            count=self._count.currentData() or own.count,
            counters=self._counters.isChecked(),
            paper=None if paper == self._usual_paper and own.paper is None else paper,
            language=self._other_language(),
            **self._exercises.settings(),
        )
        return PrintJob(
            replace(self._board, print_settings=settings),
            layout=self.chosen_layout,
            paper=paper,
            count=self._count.currentData() or DEFAULT_COUNT,
            counters=self._counters.isChecked() and self.chosen_layout.is_for_playing,
            heat_map=self._heat_map if self._heat.isChecked() else None,
        )

    def _other_language(self) -> str | None:
        code: str = self._language.currentData()
        return None if code == language() else code

    def _instructions(self) -> str:
        with speaking(self._other_language()):
            return "\n".join(line.text for line in how_to_play(self._board))

    def _translate(self) -> None:
        before, self._generated = self._generated, self._instructions()
        if self._words.toPlainText().strip() == before:
            self._words.setPlainText(self._generated)
        self._refresh()

    def _option(self, name: str, text: str, *, on: bool = False) -> QCheckBox:
        box = named(QCheckBox(text), name)
        box.setChecked(on)
        box.toggled.connect(self._refresh)
        return box

    def _palette_button(self, palette: str) -> QToolButton:
        made = named(
            QToolButton(),
            f"palette_{palette}",
            tr("{palette} look", palette=palette_title(palette)),
        )
        made.setText(palette_title(palette))
        made.setIcon(_swatch(palette))
        made.setIconSize(QSize(SWATCH, SWATCH))
        made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        made.setCheckable(True)
        made.setChecked(palette == self._board.print_settings.palette)
        self._palettes.addButton(made, PALETTES.index(palette))
        return made

    def _reset_words(self) -> None:
        self._words.selectAll()
        self._words.insertPlainText(self._generated)  # unlike setting the text, this can be undone

    def _offer_counts(self) -> None:
        layout = self.chosen_layout
        with QSignalBlocker(self._count):
            self._count.clear()
            for count in COUNTS.get(layout, ()):
                self._count.addItem(tr(COUNT_UNITS[layout], count=count), count)
            own = self._board.print_settings.count
            chosen = own if own in COUNTS.get(layout, ()) else DEFAULT_COUNT
            self._count.setCurrentIndex(self._count.findData(chosen))
        self._form.setRowVisible(self._count, layout in COUNTS)
        self._refresh()

    def _refresh(self) -> None:
        is_game = self.chosen_layout.is_for_playing
        untitled = replace(self._board, print_settings=PrintSettings())
        self._title.setPlaceholderText(PrintJob(untitled, self.chosen_layout).title)
        self._title.setEnabled(self._has_title.isChecked())
        has_words = self.chosen_layout not in (Layout.PICTURE, Layout.CARDS)
        self._wording.setVisible(not self.chosen_layout.has_exercises)
        self._exercises.setVisible(self.chosen_layout.has_exercises)
        self._has_words.setEnabled(has_words)
        self._counters.setEnabled(is_game)
        self._words.setEnabled(has_words and self._has_words.isChecked())
        is_own = self._words.toPlainText().strip() != self._generated
        self._reset.setEnabled(self._words.isEnabled() and is_own)
        self.changed.emit()
