"""Visits every page and dialog in a language, and prints what is said and what is clipped.

Arguments: a scratch folder, and a language's code or `made-up`, whose words are 40% longer. Given a
third, a folder, it saves a picture of each screen there.
"""

import gettext
import json
import sys
from pathlib import Path

import platformdirs
from PySide6.QtCore import QTimer
from PySide6.QtGui import QAction, QFont
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QHeaderView,
    QLabel,
    QTabBar,
    QToolButton,
    QWidget,
)

from snl_desktop import i18n

SIZE = 1280, 720


class MadeUp(gettext.NullTranslations):
    def gettext(self, message):
        extra = max(round(0.4 * len(message)) - 2, 0)
        return f"«{message}{(' lorem ipsum' * extra)[:extra]}»"

    def ngettext(self, singular, plural, n):
        return self.gettext(plural)


def shown_texts(top):
    """Yield each text with its widget, and whether it has the room that it needs."""
    from snl_desktop.art.strokes import SMALLEST_FIT
    from snl_desktop.ui.widgets.labels import Aside, FittedLabel

    for widget in top.findChildren(QWidget):
        if not widget.isVisible() or widget.objectName().startswith(("qt_", "Scroll")):
            continue
        measure, seen = (
            widget.fontMetrics().horizontalAdvance,
            widget.visibleRegion().boundingRect(),
        )
        width = seen.width() or widget.width()  # it may be scrolled out of sight
        yield from ((text, True) for text in (widget.toolTip(), widget.accessibleName()))
        if isinstance(widget, QLabel) and widget.wordWrap():
            yield widget.text(), widget.heightForWidth(widget.width()) <= widget.height() + 2
        elif isinstance(widget, QLabel):
            least = {FittedLabel: SMALLEST_FIT, Aside: 0}.get(type(widget), 1)
            needed = max(map(measure, widget.text().split("\n")))
            yield widget.text(), least * needed <= width + 1
        elif isinstance(widget, QAbstractButton):
            has_words = (
                not isinstance(widget, QToolButton)
                or widget.toolButtonStyle().value
                or widget.icon().isNull()
            )
            yield widget.text(), not has_words or widget.sizeHint().width() <= width + 8
        elif isinstance(widget, QComboBox):
            yield widget.currentText(), measure(widget.currentText()) + 24 <= width
        elif isinstance(widget, QTabBar):
            for tab in filter(widget.isTabVisible, range(widget.count())):
                text, box = widget.tabText(tab), widget.tabRect(tab)
                yield (
                    text,
                    widget.tabSizeHint(tab).width() <= box.width() + 2 and box.right() <= width,
                )
        elif isinstance(widget, QHeaderView) and widget.model():
            for section in range(min(widget.count(), 12)):
                text = str(widget.model().headerData(section, widget.orientation()) or "")
                size = widget.sectionSize(section) if widget.orientation().value == 1 else width
                yield text, size == 0 or measure(text) <= size


def main(scratch, language, pictures=None):
    platformdirs.user_config_path = platformdirs.user_state_path = lambda *_: Path(scratch)
    if language == "made-up":
        i18n.catalogue = lambda code: MadeUp()
    else:
        i18n.set_language(language)

    from samples import with_rules
    from snl_desktop.game.lesson import ClassGame
    from snl_desktop.ui.app import make_application
    from snl_desktop.ui.state.task import Task
    from snl_desktop.ui.window import MainWindow

    app = make_application()
    app.setFont(QFont(app.font().family(), 9))
    window = MainWindow(with_rules("classic", players=2, questions="jumps"))
    window.resize(*SIZE)
    window.show()
    said, clipped = set(), set()

    def look(name, top=window):
        QTest.qWait(30)
        while any(task.busy for task in window.findChildren(Task)):
            QTest.qWait(10)
        QTest.qWait(400 if pictures else 30)
        for text, fits in shown_texts(top):
            said.add(text)
            clipped.update([] if fits or not text else [f"{name}: {text}"])
        if top.width() > SIZE[0] or top.height() > SIZE[1]:
            clipped.add(f"{name}: the window is {top.width()} by {top.height()}")
        if pictures:
            top.grab().save(f"{pictures}/{language}-{name}.png")

    def find(name):
        return window.findChild(QWidget, name)

    def look_at_dialog(name):
        look(name, QApplication.activeModalWidget())
        QApplication.activeModalWidget().done(0)

    page = window.pages.board_page
    window.lab.run.set_full_speed(True)
    window.commands["simulate_thousand"].trigger()
    for name in page.drawer.names:
        page.drawer.open_tab(name)
        look(name)
    page.show_rules()
    look("rules")
    window.pages.show_page("play")
    look("play")
    window.pages.show_page("classroom")
    window.lab.document.edit_class(tuple(ClassGame("", 9 + n, 20 + n) for n in range(20)), "", "")
    for view, adder in enumerate(("collect_100", "sample_100", None)):
        find("classroom_views").setCurrentIndex(view)
        if adder:
            find(adder).click()
        look(f"classroom-{view}")
    for name in ("design", "survey"):
        window.pages.show_page(name)
        if name == "survey":
            find("survey_boards").setText("500")
        find(f"{name}_start").click()
        look(name)
    window.commands["page_study"].trigger()
    find("study_stop").click()
    look("study")
    window.pages.show_board_page()
    QApplication.clipboard().setText("1 38\n16 6")
    for name in ("file_print", "edit_list", "edit_cards", "edit_paste", "simulate_custom"):
        QTimer.singleShot(0, lambda name=name: QTimer.singleShot(50, lambda: look_at_dialog(name)))
        window.commands[name].trigger()
    said.update(action.text() for action in window.findChildren(QAction))
    window.shut_down()
    print(json.dumps({"said": sorted(said), "clipped": sorted(clipped)}))


if __name__ == "__main__":
    main(*sys.argv[1:])
