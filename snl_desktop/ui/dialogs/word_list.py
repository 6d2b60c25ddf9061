"""Makes a game of a list: its words on the squares, its cards, and a board of the right length."""

import random
from contextlib import suppress
from dataclasses import replace

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QCheckBox, QDialog, QPlainTextEdit, QWidget

from snl_desktop.files.tables.cells import TAB, text_sheet
from snl_desktop.files.tables.words import WORDS
from snl_desktop.files.word_list import as_labels, cut_short_note, placed_as_before, spread_words
from snl_desktop.game.board import Board, Card
from snl_desktop.game.checks import InputError
from snl_desktop.game.rules import MAX_PLAYERS, Rules
from snl_desktop.i18n import tr, trn
from snl_desktop.studies.fitting import FittedBoard, fitted_board
from snl_desktop.text.numbers import number
from snl_desktop.text.wording import counted, pace_text, rule_phrases, sentence_case
from snl_desktop.ui.board.canvas import BoardPicture
from snl_desktop.ui.dialogs.cards import QuestionsChoice
from snl_desktop.ui.dialogs.table_chooser import TableChooser, choose_table
from snl_desktop.ui.state.document import is_users_own
from snl_desktop.ui.state.task import Task, close_tasks, once
from snl_desktop.ui.widgets.accessibility import named, sentences
from snl_desktop.ui.widgets.buttons import button
from snl_desktop.ui.widgets.fields import spin_box
from snl_desktop.ui.widgets.labels import label, refusal_notice
from snl_desktop.ui.widgets.layouts import SPRING, Stretched, form, hbox, padded, vbox

PROMPT = tr(
    "Type or paste words or sums, one a line, or cells from a spreadsheet. For a quiz, give "
    "answers too: 7 × 8 = 56."
)
USUAL_MINUTES, MOST_MINUTES = 10, 120


class WordListDialog(QDialog):
    def __init__(self, parent: QWidget, board: Board, text: str, seed: int) -> None:
        super().__init__(parent)
        named(self, "list_dialog", tr("Word list"))
        self.setWindowTitle(tr("Word list"))
        self.board = board  # as the list would leave it
        self._before = board
        self._seed = seed
        self._text = named(QPlainTextEdit(), "list_text", tr("The list"))
        self._text.setPlainText(text or "\n".join(board.labels.values()))
        self._text.setTabChangesFocus(True)
        self._text.textChanged.connect(self._read_text)
        self._chooser = TableChooser("list_table", WORDS)
        self._chooser.changed.connect(self._take_table)
        self._cards: list[Card] = []
        self._refusal = ""
        self._wanted: tuple[Board, int, float, int] | None = None  # of a new board
        self._fitting = Task(self, lambda: self._wanted, lambda key: once(fitted_board, *key))
        self._fitting.changed.connect(self._show)
        self._players = spin_box(
            "list_players", tr("Players"), 1, MAX_PLAYERS, max(board.rules.players, 2)
        )
        self._minutes = spin_box("list_minutes", tr("Minutes"), 1, MOST_MINUTES, USUAL_MINUTES)
        self._questions = QuestionsChoice("list_questions", board.rules.questions)
        self._another = button(tr("Another"), "list_another", self._draw_another)
        is_preset = bool(board.name) and not is_users_own(board.name)
        is_spare = not board.labels and (is_preset or not (board.jumps or board.specials))
        self._fit = self._option("list_fit", tr("Make a new board for"), on=is_spare)
        self._write = self._option("list_write", tr("Write them on the squares"), on=True)
        self._shuffle = self._option("list_shuffle", tr("At random, not in order"))
        self._repeat = self._option(
            "list_repeat", tr("Repeat them until the squares are full"), on=self._fit.isChecked()
        )
        self._plain = self._option("list_plain", tr("Skip squares with a snake, ladder or sign"))
        self._summary = named(label(wrap=True), "list_summary", tr("What will happen"))
        self._problem = refusal_notice("list_problem")
        self._fitting.refused.connect(self._problem.setText)
        self._picture = BoardPicture()
        self._use = button(tr("Use the list"), "list_use", self.accept, primary=True)
        self._use.setDefault(True)
        self._lay_out()
        for box in (self._players, self._minutes):
            box.valueChanged.connect(self._refresh)
        self._questions.currentIndexChanged.connect(self._refresh)
        self.resize(min(1040, parent.width() - 40), min(680, parent.height() - 40))
        self._read_text()

    def done(self, result: int) -> None:
        close_tasks(self)
        super().done(result)

    def _lay_out(self) -> None:
        top = hbox(
            Stretched(label(PROMPT, wrap=True)), button(tr("Open…"), "list_open", self._open)
        )
        players = self._players, label(tr("players")), self._minutes, label(tr("minutes"))
        questions = form((self._questions.accessibleName(), self._questions))
        placing = self._write, self._shuffle, self._repeat, self._plain
        options = vbox(hbox(self._fit, *players, SPRING, gap=5), questions, *placing, gap=3)
        left = vbox(top, Stretched(self._text), Stretched(self._chooser, 3))
        sides = hbox(Stretched(left), Stretched(vbox(Stretched(self._picture), options)), gap=16)
        cancel = button(tr("Cancel"), "list_cancel", self.reject)
        buttons = hbox(Stretched(self._summary), self._another, cancel, self._use)
        self.setLayout(padded(vbox(Stretched(sides), self._problem, buttons)))

    def _option(self, name: str, text: str, *, on: bool = False) -> QCheckBox:
        box = named(QCheckBox(text), name)
        box.setChecked(on)
        box.toggled.connect(self._refresh)
        return box

    def _draw_another(self) -> None:
        self._seed += 1
        self._refresh()

    def _open(self) -> None:
        if sheets := choose_table(self, tr("Open a list")):
            with QSignalBlocker(self._text):
                self._text.setPlainText(sheets[0].text)
            self._chooser.show()
            self._chooser.show_sheets(sheets)

    def _read_text(self) -> None:
        text = self._text.toPlainText()
        lines = [line.strip() for line in text.splitlines() if line.strip()]
        is_own = TAB not in text and not {*lines}.isdisjoint(self._before.labels.values())
        try:
            if is_own or not lines:  # the board's labels are no table, whatever commas they have
                self._chooser.hide()
                self._take([Card(line) for line in lines])
            else:
                self._chooser.show_sheets([text_sheet(text)])
                chosen = self._chooser.selection
                self._chooser.setVisible(chosen.sheet.width > 1 or len(self._cards) != len(lines))
        except InputError as error:
            self._take([], error.reason)

    def _take_table(self) -> None:
        try:
            self._take(self._chooser.read())
        except InputError as error:
            self._take([], error.reason)

    def _take(self, cards: list[Card], refusal: str = "") -> None:
        is_new_quiz = _have_answers(cards) and not _have_answers(self._cards)
        self._cards, self._refusal = cards, refusal
        if is_new_quiz and self._questions.chosen == "none":
            self._questions.choose("jumps")
        self._refresh()

    def _refresh(self) -> None:
        is_new, writes = self._fit.isChecked(), self._write.isChecked()
        for control in (self._players, self._minutes, self._another):
            control.setEnabled(is_new)
        for box in (self._shuffle, self._repeat, self._plain):
            box.setEnabled(writes)
        self._wanted = None
        with suppress(InputError):  # which is reported when the board is shown
            if is_new and self._cards:
                least = round(len(self._cards) * writes * (1.7 if self._plain.isChecked() else 1))
                rules = replace(self._rules(), players=self._players.value())
                like = Board(rules=rules, seconds_per_turn=self._before.seconds_per_turn)
                self._wanted = like, least, self._minutes.value(), self._seed
        self._fitting.follow()
        self._show()

    def _rules(self) -> Rules:
        return self._before.rules.changed("questions", self._questions.chosen)

    def _show(self) -> None:
        fit, self.board = self._fitting.result, self._before
        if self._wanted is not None and fit is None:
            self._use.setEnabled(False)
            self._summary.setText(tr("Working it out…"))
            return
        try:
            if self._cards:
                self.board = self._filled(fit)
            problem, is_usable = self._refusal or self._problem_with(fit), bool(self._cards)
        except InputError as error:
            problem, is_usable = error.reason, False
        self._use.setEnabled(is_usable)
        self._problem.setText(problem)
        self._summary.setText(self._what_happens(fit) if is_usable else "")
        self._picture.show_board(self.board)

    def _filled(self, fit: FittedBoard | None) -> Board:
        before = self._before
        if fit is None:
            board = replace(before, rules=self._rules())
        else:
            board = replace(fit.board.with_look_of(before), name=before.name, labels={})
        are_asked = board.rules.questions != "none" and not self._is_own_list
        if _have_answers(self._cards) or are_asked:
            board = replace(board, cards=self._cards)
        return replace(board, labels=self._labels(board)) if self._write.isChecked() else board

    @property
    def _is_own_list(self) -> bool:
        return not set(as_labels(self._cards)).isdisjoint(self._before.labels.values())

    def _labels(self, board: Board) -> dict[int, str]:
        words, options = (
            as_labels(self._cards),
            (self._fit, self._shuffle, self._repeat, self._plain),
        )
        if not any(box.isChecked() for box in options) and (kept := placed_as_before(words, board)):
            return kept
        taken = {*board.jumps, *board.jumps.values(), *board.specials, board.squares}
        skipped = taken if self._plain.isChecked() else set()
        squares = [square for square in range(1, board.squares + 1) if square not in skipped]
        shuffler = random.Random(self._seed) if self._shuffle.isChecked() else None
        return spread_words(words, squares, shuffler, repeat=self._repeat.isChecked())

    def _problem_with(self, fit: FittedBoard | None) -> str:
        remedy = fit.remedy if fit else ""
        if not self._write.isChecked():
            return remedy
        if (spare := len(self._cards) - len(self.board.labels)) > 0:
            return tr(
                "There is no square for {spare} of the {count} items.",
                spare=number(spare),
                count=number(len(self._cards)),
            )
        return remedy or cut_short_note(self._cards)

    def _what_happens(self, fit: FittedBoard | None) -> str:
        board, before, said = self.board, self._before, []
        if fit is not None:
            minutes = self._minutes.value() if not fit.remedy else max(round(fit.minutes), 1)
            said.append(
                trn("A game takes about {n} minute.", "A game takes about {n} minutes.", minutes)
            )
            assumed = pace_text(board), rule_phrases(board.rules).get("right_answers", "")
            said.append(sentence_case(", ".join(filter(None, assumed))))
        if board.labels:
            count, squares = number(len(board.labels)), counted(board.squares, "square")
            said.append(tr("Words on {count} of {squares}.", count=count, squares=squares))
        if board.cards != before.cards:
            said.append(counted(len(board.cards), "card"))
        if (before.labels and board.labels != before.labels) or (
            before.cards and board.cards != before.cards
        ):
            said.append(tr("They replace the words there now."))
        return sentences(*said)


def _have_answers(cards: list[Card]) -> bool:
    return any(card.answer for card in cards)
