"""The tool bar and the status bar."""

from PySide6.QtCore import QSize, QTimer
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QSizePolicy, QSpinBox, QStatusBar, QToolBar, QWidget

from snl_desktop.game.rules import MAX_PLAYERS
from snl_desktop.i18n import tr
from snl_desktop.ui.pages.catalogue import BAR_PAGES
from snl_desktop.ui.state.document import Document
from snl_desktop.ui.widgets.actions import Actions
from snl_desktop.ui.widgets.buttons import tool_button
from snl_desktop.ui.widgets.fields import spin_box
from snl_desktop.ui.widgets.labels import ElidedLabel, label
from snl_desktop.ui.widgets.layouts import hbox, holder, padded
from snl_desktop.ui.widgets.naming import named
from snl_desktop.ui.widgets.speech import announce
from snl_desktop.ui.widgets.text_size import keep_usual_size

MESSAGE_MS = 6000


def tool_bar(actions: Actions, document: Document) -> QToolBar:
    bar = named(QToolBar(tr("Tools")), "tool_bar", tr("Tools"))
    bar.setMovable(False)
    keep_usual_size(bar)
    bar.ensurePolished()  # so that it measures by that size
    bar.setIconSize(QSize(18, 18))
    bar.toggleViewAction().setVisible(False)
    for group in (("file_open", "file_save", "file_print"), ("edit_undo", "edit_redo")):
        bar.addActions([actions[name] for name in group])
        bar.addSeparator()
    bar.addWidget(holder(padded(hbox(label(tr("Players"))), 2, 0)))
    bar.addWidget(_players_box(document))
    board_only = _add_board_buttons(bar, actions)
    actions["page_board"].toggled.connect(board_only.setVisible)
    spring = QWidget()
    spring.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
    bar.addWidget(spring)
    for page in BAR_PAGES:
        button = tool_button(actions[f"page_{page.name}"])
        keys = button.defaultAction().shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        button.defaultAction().setToolTip(f"{page.description} ({keys})")
        bar.addWidget(button)
    return bar


def _add_board_buttons(bar: QToolBar, actions: Actions) -> QAction:
    """They lead to the Board page, so on any other they would only be in the way."""
    watch = tool_button(actions["game_play"], words=True)
    watch.setObjectName("watch_button")
    watch.setProperty("outlined", True)
    simulate = tool_button(actions["simulate_million"])
    simulate.setProperty("primary", True)
    pause, stop = (tool_button(actions[name]) for name in ("pause", "stop"))
    return bar.addWidget(holder(padded(hbox(watch, simulate, pause, stop, gap=5), 14, 0)))


def _players_box(document: Document) -> QSpinBox:
    box = spin_box("players", tr("Players"), 1, MAX_PLAYERS, document.board.rules.players)
    box.valueChanged.connect(document.set_players)
    document.changed.connect(lambda: box.setValue(document.board.rules.players))
    return box


class StatusBar(QStatusBar):
    """Says what a click will do now, or a passing message."""

    def __init__(self) -> None:
        super().__init__()
        self._hint = ""
        self._words = named(ElidedLabel("muted"), "status_hint", tr("Hint"))
        self._message = QTimer(self, interval=MESSAGE_MS, singleShot=True)
        self._message.timeout.connect(lambda: self.set_hint(self._hint))
        self.setSizeGripEnabled(False)
        self.addPermanentWidget(holder(padded(hbox(self._words), 8, 0)), stretch=1)

    def set_hint(self, hint: str) -> None:
        self._hint = hint
        if not self._message.isActive():
            self._words.setText(hint)

    def say(self, message: str) -> None:
        self._words.setText(message)
        self._message.start()
        announce(self, message)
