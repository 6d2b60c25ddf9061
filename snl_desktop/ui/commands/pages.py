"""The commands that turn to a page."""

from snl_desktop.i18n import tr
from snl_desktop.ui.commands.command import Command, Context, Menu
from snl_desktop.ui.pages.catalogue import BAR_PAGES, PAGES, PageEntry
from snl_desktop.ui.pages.job_page import JobPage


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
