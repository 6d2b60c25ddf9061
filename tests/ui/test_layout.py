"""Everything fits a laptop's screen, whatever the size of the system's font."""

import pytest
from PySide6.QtCore import QPoint, QRect, QSize
from PySide6.QtGui import QFont, QScreen
from PySide6.QtWidgets import QApplication, QToolButton

from samples import with_rules
from snl_desktop import load
from snl_desktop.ui.pages.stack import PAGES
from snl_desktop.ui.widgets.theme import theme_manager
from snl_desktop.ui.window import MainWindow
from user import answering

LAPTOP = QSize(1366, 728)  # less a task bar
WINDOW = QSize(1280, 684)  # less its frame


@pytest.fixture(params=[8, 11], ids="{} points".format)
def laptop(request, qapp, open_window, monkeypatch):
    """A user of a window with many players and a warning, which both take room."""
    usual = qapp.font()
    font = QFont(usual)
    font.setPointSize(request.param)
    qapp.setFont(font)
    theme_manager().restyle()
    monkeypatch.setattr(QScreen, "availableSize", lambda _: LAPTOP)
    user = open_window(with_rules("classic", players=8, capture="swap", finish="bounce"))
    user.window.resize(WINDOW)
    yield user
    qapp.setFont(usual)
    theme_manager().restyle()


def is_in_sight(widget):
    """Whether all of it is."""
    QApplication.processEvents()
    holder = widget
    while (holder := holder.parentWidget()) is not None:
        if not holder.rect().contains(QRect(widget.mapTo(holder, QPoint()), widget.size())):
            return False
    return widget.isVisible()


def test_both_plots_stay_in_sight_and_the_tabs_stay_put(laptop):
    def place_of_tabs():
        for plot in (laptop["histogram"], laptop["cdf"]):
            assert (is_in_sight(plot), plot.height() >= 120) == (True, True)
        assert laptop.window.size() == WINDOW
        return laptop["tabs"].mapTo(laptop.window, QPoint())

    laptop.settle()
    places = [place_of_tabs()]
    laptop.menu("simulate_billion")
    laptop.until(lambda: laptop.lab.run.played)
    laptop.click("watch_button")
    assert (laptop.drawer.is_open, laptop["cdf"].y() > 0) == (False, True)
    laptop.click("board_pin_button")
    for name in laptop.drawer.names:
        laptop.open_tab(name)
        places.append(place_of_tabs())
    laptop.open_rules()
    assert [*places, place_of_tabs()] == [places[0]] * (len(places) + 1)


def test_no_page_outgrows_the_window(laptop):
    for page in PAGES:
        laptop.window.pages.show_page(page.name)
        for name in {"design": ["design_more"], "play": ["play_real_dice"]}.get(page.name, []):
            laptop.click(name)
        laptop.settle()
        assert laptop.window.size() == WINDOW
        if page.all_answers:
            assert is_in_sight(laptop[f"{page.name}_start"])
    laptop.window.pages.show_board_page()
    assert all(is_in_sight(laptop[f"page_{name}_button"]) for name in ("board", "survey"))
    assert not laptop.window.findChild(QToolButton, "qt_toolbar_ext_button").isVisible()


@pytest.mark.parametrize(
    "command", ["file_print", "edit_list", "edit_paste", "simulate_custom", "help_guide"]
)
def test_no_dialog_outgrows_the_window(laptop, command):
    def measure(dialog):
        sizes.append(dialog.size())
        dialog.reject()

    sizes = []
    QApplication.clipboard().setText("1 38\n16 6")
    with answering(measure):
        laptop.menu(command)
    assert QRect(QPoint(), WINDOW).contains(QRect(QPoint(), sizes[0]))


@pytest.mark.parametrize(
    ("screen", "window"),
    [((1280, 672), (1272, 628)), ((1366, 728), (1280, 684)), ((1920, 1040), (1625, 847))],
)
def test_the_first_window_suits_the_screen(monkeypatch, qapp, screen, window):
    monkeypatch.setattr(QScreen, "availableSize", lambda _: QSize(*screen))
    first = MainWindow(load("classic"))
    first.pages.board_page.show_rules()
    first.show()
    size = first.size().toTuple()
    first.hide()
    first.close()
    first.deleteLater()
    assert size == window
