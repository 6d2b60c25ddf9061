"""The Explore menu: the pages."""

from snl_desktop.ui.commands.command import SEPARATOR, Command, Context, Menu
from snl_desktop.ui.pages.catalogue import PAGES, PageEntry
from snl_desktop.ui.pages.job_page import JobPage


def _page_command(page: PageEntry) -> Command:
    return Command(
        f"page_{page.name}",
        page.menu_text,
        lambda ctx: ctx.pages.show_page(page.name),
        keys=page.keys,
        button_text=page.title,
        checked=lambda ctx: ctx.pages.current_name == page.name,
        group="page",
    )


def _reproduce(ctx: Context) -> None:
    page = ctx.pages.show_page("study")
    assert isinstance(page, JobPage)
    page.start()


MENU = Menu(
    "explore",
    "E&xplore",
    [
        *map(_page_command, PAGES),
        SEPARATOR,
        Command("study_reproduce", "&Reproduce the study", _reproduce),
    ],
)
