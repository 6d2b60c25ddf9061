"""Every message can be extracted and translated, and the window says nothing that cannot."""

import ast
import json
import subprocess
import sys
from pathlib import Path
from string import Formatter

import snl_desktop

PACKAGE = Path(snl_desktop.__file__).parent
# The functions that take a message, and its place among their arguments.
MESSAGE_AT = {
    "tr": 0,
    "trn": 1,
    "InputError": 0,
    "WriteError": 0,
    "LineError": 1,
    "at_line": 1,
    "remark": 1,
}

IN_A_MADE_UP_LANGUAGE = """
import gettext, json, pathlib, sys, platformdirs
platformdirs.user_config_path = platformdirs.user_state_path = lambda *_: pathlib.Path(sys.argv[1])
from snl_desktop import i18n

class Quoting(gettext.NullTranslations):
    def gettext(self, message):
        return f"«{message}»"
    def ngettext(self, singular, plural, n):
        return f"«{plural}»"

i18n.catalogue = Quoting()
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractButton, QLabel, QWidget
from snl_desktop import Board
from snl_desktop.ui.app import make_application
from snl_desktop.ui.pages.stack import PAGES
from snl_desktop.ui.window import MainWindow

app, window = make_application(), MainWindow(Board({3: 24, 77: 12}))
window.show()
window.pages.board_page.show_rules()
for name in window.pages.board_page.drawer.names:
    window.pages.board_page.drawer.open_tab(name)
for page in PAGES:
    window.pages.show_page(page.name)
qts_own = "qt_", "Scroll"
widgets = [w for w in window.findChildren(QWidget) if not w.objectName().startswith(qts_own)]
texts = [each.text() for each in widgets if isinstance(each, QLabel | QAbstractButton)]
texts += [text for each in widgets for text in (each.toolTip(), each.accessibleName())]
print(json.dumps(texts + [action.text() for action in window.findChildren(QAction)]))
window.shut_down()
"""


def messages():
    for path in PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call):
                name = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
                if name in MESSAGE_AT and path.parent.name != "cli":
                    yield f"{path.name}:{node.lineno}", node.args[MESSAGE_AT[name]], node.keywords


def test_a_message_is_one_literal_and_is_given_just_its_fields():
    wrong, checked = [], 0
    for place, message, keywords in messages():
        given = {keyword.arg for keyword in keywords} - {"settings"}
        if isinstance(message, ast.JoinedStr | ast.BinOp):
            wrong.append(place)
        elif isinstance(message, ast.Constant) and given:
            fields = {field for _, field, _, _ in Formatter().parse(message.value)} - {None, "n"}
            wrong += [place] * (fields != given)
            checked += 1
    assert (wrong, checked > 300) == ([], True)


def test_no_control_is_left_in_english(tmp_path):
    command = [sys.executable, "-c", IN_A_MADE_UP_LANGUAGE, tmp_path]
    texts = json.loads(subprocess.check_output(command))
    with_words = {text for text in texts if sum(map(str.isalpha, text)) > 1}
    assert len(with_words) > 300
    assert {text for text in with_words if "«" not in text} == {"Export..."}  # pyqtgraph's, unused
