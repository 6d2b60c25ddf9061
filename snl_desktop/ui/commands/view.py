"""The View menu, and the commands that turn to a page."""

import sys
from functools import partial

from PySide6.QtCore import QLocale, QProcess, Qt
from PySide6.QtWidgets import QMenu

from snl_desktop.i18n import language, languages, nearest_language, speaking, tr
from snl_desktop.ui.commands.command import SEPARATOR, Command, Context, Menu
from snl_desktop.ui.dialogs import messages
from snl_desktop.ui.pages.page import JobPage
from snl_desktop.ui.pages.stack import BAR_PAGES, PAGES, PageEntry
from snl_desktop.ui.state.overlay import OverlayKind
from snl_desktop.ui.state.storage import load_settings, update_settings
from snl_desktop.ui.widgets.theme import TEXT_SIZES, text_size, theme_manager


def _overlay(kind: OverlayKind, text: str) -> Command:
    def choose(ctx: Context) -> None:
        ctx.lab.results.choose_overlay(kind)
        ctx.lab.spreading.set_paused(kind is not OverlayKind.SPREAD)
        ctx.pages.show_board_page()

    return Command(
        f"overlay_{kind}",
        text,
        choose,
        enabled=lambda ctx: kind is OverlayKind.NONE or ctx.with_answers,
        checked=lambda ctx: ctx.lab.results.current.overlay.kind is kind,
        group="overlay",
    )


def _theme(choice: str, text: str) -> Command:
    def choose(ctx: Context) -> None:
        theme_manager().choose(choice)
        update_settings(theme=choice)

    return Command(
        f"theme_{choice}",
        text,
        choose,
        checked=lambda ctx: theme_manager().choice == choice,
        group="theme",
    )


def _list_languages(ctx: Context, menu: QMenu) -> None:
    chosen = load_settings().language
    for code, name in {"": tr("Follow the &system"), **languages()}.items():
        action = menu.addAction(name, partial(_choose_language, ctx, code))
        action.setCheckable(True)
        action.setChecked(code == chosen)


def _choose_language(ctx: Context, code: str) -> None:
    """The window's words are fixed as it loads, so it must start again."""
    update_settings(language=code)
    new = code or nearest_language(QLocale.system().uiLanguages())
    if new == language():
        return
    with speaking(new):
        question = tr("The language changes at the next start.")
        now, later = tr("Start again now"), tr("Later")
    if messages.ask(ctx.window, question, "", yes=now, cancel=later) and ctx.window.close():
        program = [] if getattr(sys, "frozen", False) else ["-m", "snl_desktop"]
        path = ctx.lab.document.path
        QProcess.startDetached(sys.executable, [*program, *([str(path)] if path else [])])


def _reset_zoom(ctx: Context) -> None:
    for plot in ctx.pages.current.plots():
        plot.zoom_to(None)


def _toggle_full_screen(ctx: Context) -> None:
    """Flip only that flag, so that a maximised window comes back as one."""
    ctx.window.setWindowState(ctx.window.windowState() ^ Qt.WindowState.WindowFullScreen)


def _resize_text(steps: int, ctx: Context) -> None:
    text_size().step(steps)
    update_settings(text_size=text_size().percent)
    ctx.say(tr("Text is at {percent}% of its usual size.", percent=text_size().percent))


def _enlarge_a_plot(ctx: Context) -> None:
    if not ctx.pages.enlarge():
        ctx.say(tr("No plot is on show here."))


_OVERLAYS = Menu(
    "overlay",
    tr("&Show on the board"),
    [
        _overlay(OverlayKind.NONE, tr("&Just the board")),
        _overlay(OverlayKind.VISITS, tr("Expected &visits")),
        _overlay(OverlayKind.TURNS_LEFT, tr("Expected &turns left")),
        _overlay(OverlayKind.SPREAD, tr("&Where a token is after n turns")),
        _overlay(OverlayKind.SHORTEST_GAME, tr("The shortest game's &route")),
    ],
)
_THEMES = Menu(
    "theme",
    tr("&Theme"),
    [
        _theme("system", tr("Follow the &system")),
        _theme("light", tr("&Light")),
        _theme("dark", tr("&Dark")),
    ],
)
MENU = Menu(
    "view",
    tr("&View"),
    [
        _OVERLAYS,
        Command(
            "view_hide_exact",
            tr("&Hide exact answers"),
            lambda ctx: ctx.lab.results.hide_or_reveal(),
            keys="Ctrl+Shift+H",
            checked=lambda ctx: not ctx.with_answers,
        ),
        Command(
            "view_minutes",
            tr("Plots in &minutes"),
            lambda ctx: ctx.lab.options.set_in_minutes(not ctx.lab.options.in_minutes),
            keys="Ctrl+T",
            checked=lambda ctx: ctx.lab.options.in_minutes,
        ),
        Command(
            "view_log",
            tr("&Log scale"),
            lambda ctx: ctx.lab.options.set_logarithmic(not ctx.lab.options.logarithmic),
            keys="Ctrl+L",
            checked=lambda ctx: ctx.lab.options.logarithmic,
        ),
        Command("view_reset", tr("Reset &zoom"), _reset_zoom, keys="Ctrl+0"),
        SEPARATOR,
        Command(
            "view_full_screen",
            tr("&Full screen"),
            _toggle_full_screen,
            keys="F11",
            checked=lambda ctx: ctx.window.isFullScreen(),
        ),
        Command("view_enlarge", tr("Fill the window with a &plot"), _enlarge_a_plot, keys="F9"),
        Command(
            "text_larger",
            tr("La&rger text"),
            partial(_resize_text, 1),
            keys="Ctrl++; Ctrl+=",
            enabled=lambda ctx: text_size().percent < TEXT_SIZES[-1],
        ),
        Command(
            "text_smaller",
            tr("S&maller text"),
            partial(_resize_text, -1),
            keys="Ctrl+-",
            enabled=lambda ctx: text_size().percent > TEXT_SIZES[0],
        ),
        _THEMES,
        Menu("language", tr("L&anguage"), fill=_list_languages),
    ],
)


def _page_command(page: PageEntry) -> Command:
    names = [each.name for each in PAGES if page.name in (each.name, each.reached_from)]
    return Command(
        f"page_{page.name}",
        page.description,
        lambda ctx: ctx.pages.show_page(page.name),
        keys=page.keys,
        button_text=page.title,
        checked=lambda ctx: ctx.pages.current_name in names,
        group="page",
    )


def _job_command(page: PageEntry) -> Command:
    """Opens the page with its job already running."""

    def start(ctx: Context) -> None:
        shown = ctx.pages.show_page(page.name)
        assert isinstance(shown, JobPage)
        if not shown.job.busy:
            shown.start()

    return Command(f"page_{page.name}", page.description, start, keys=page.keys)


BUTTONS = Menu("pages", tr("Pages"), [*map(_page_command, BAR_PAGES)], in_bar=False)
STUDIES = [_job_command(page) for page in PAGES if page.reached_from]
