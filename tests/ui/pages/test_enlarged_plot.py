import pytest

from snl_desktop.ui.pages.stack import PAGES
from snl_desktop.ui.state.storage import load_settings


def test_a_plot_fills_the_window_stays_live_and_goes_back(user):
    user.keys("Ctrl+3", "F11")
    assert user.window.isFullScreen()
    user.keys("F11")
    assert not user.window.isFullScreen()
    user.add_class_games(31, 18)
    user.click("collect_1")
    user.settle()
    plot = user["collected"]
    place = plot.parentWidget(), plot.geometry()
    user.keys("F9", "2")
    user.settle()
    assert (plot.width() > 0.9 * user.window.width(), len(plot.data.values)) == (True, 11)
    user.keys("Tab", "Tab", "Tab")
    assert plot.hasFocus()
    user.keys("F9")
    assert user.window.pages.enlarged is user["played"]
    user.keys("Escape")
    user.until(lambda: (plot.parentWidget(), plot.geometry()) == place)
    assert (user.window.pages.enlarged, user["played"].isVisible()) == (None, True)


def test_every_plot_on_show_can_be_enlarged_and_a_change_of_page_puts_it_back(user):
    pages = user.window.pages
    for entry in PAGES:
        plots = [plot for plot in pages.show_page(entry.name).plots() if plot.isVisible()]
        parents = [plot.parentWidget() for plot in plots]
        for plot in plots:
            pages.enlarge(plot)
            user.until(lambda plot=plot: plot.height() > 0.8 * pages.height())
            pages.show_page(entry.name)
            assert [each.parentWidget() for each in plots] == parents
            assert all(each.isVisible() for each in plots)


def test_the_largest_text_is_remembered_and_fits_a_small_projector(user):
    names = "headline_mean", "statistics", "histogram"
    user.open_tab("statistics")
    before = [user[name].font().pointSizeF() for name in names]
    row = user["statistics"].rowHeight(0)
    user.keys("Ctrl+=", "Ctrl+=")
    after = [user[name].font().pointSizeF() for name in names]
    assert [size / 1.4 for size in after] == pytest.approx(before, rel=0.01)
    assert (user["statistics"].rowHeight(0) > row, load_settings().text_size) == (True, 140)
    user.simulate()
    for entry in PAGES:
        user.window.pages.show_page(entry.name)
    user.settle()
    assert user.window.size().toTuple() == (1280, 720)
