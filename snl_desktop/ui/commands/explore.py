"""The Explore menu: the pages."""

from snl_desktop.ui.commands.command import SEPARATOR, Command, Context, Menu
from snl_desktop.ui.pages.catalogue import BAR_PAGES, PAGES, PageEntry
from snl_desktop.ui.pages.job_page import JobPage


def _page_command(page: PageEntry) -> Command:
    names = [each.name for each in PAGES if page.name in (each.name, each.reached_from)]
    return Command(
        f"page_{page.name}",
        page.menu_text,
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
        if not shown.worker.busy:
            shown.start()

    return Command(f"page_{page.name}", page.menu_text, start, keys=page.keys)


MENU = Menu(
    "explore",
    "E&xplore",
    [
        *map(_page_command, BAR_PAGES),
        SEPARATOR,
        *(_job_command(page) for page in PAGES if page.reached_from),
    ],
)
