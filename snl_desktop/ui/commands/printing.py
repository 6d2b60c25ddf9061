"""Printing a board, or saving it as a PDF or a picture: from choices, to pages, to output."""

import sys
from collections.abc import Callable
from dataclasses import replace

import shiboken6
from PySide6.QtGui import QPageLayout
from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrinterInfo

from snl_desktop.art.printing.job import (
    Pages,
    PrintJob,
    document_name,
    export_steps,
    page_layout,
    print_steps,
)
from snl_desktop.art.printing.layouts import pages_of
from snl_desktop.game.checks import InputError
from snl_desktop.game.print_settings import Layout
from snl_desktop.i18n import tr
from snl_desktop.ui.commands.command import Context
from snl_desktop.ui.commands.export import PICTURES, ask_where, write_file
from snl_desktop.ui.dialogs import messages
from snl_desktop.ui.dialogs.messages import FileKind, run_with_progress
from snl_desktop.ui.dialogs.print_board import PrintDialog
from snl_desktop.ui.dialogs.print_choices import LAYOUT_TITLES, PrintChoices
from snl_desktop.ui.state.storage import update_settings
from snl_desktop.ui.state.task import close_tasks

PDF = FileKind(tr("PDF to print"), ".pdf")


def print_or_save(ctx: Context, *, saving: bool, layout: Layout | None) -> None:
    """The look and the words that are chosen stay with the board, printed or not."""
    board, results = ctx.pages.current.showing().board, ctx.lab.results.current
    heat_map = results.overlay.heat_map if board.plays_like(results.board) else None
    choices = PrintChoices(board, heat_map, with_answers=ctx.with_answers)
    if layout is not None:
        choices.choose_layout(layout)
    dialog = PrintDialog(ctx.window, choices, saving=saving)
    while dialog.exec() and dialog.proof is not None:  # until the output is not cancelled
        output = _save if dialog.to_file else _print
        if output(ctx, dialog.proof.job, dialog.proof.pages):
            _offer_more(ctx, dialog.proof.job, output)
            break
    close_tasks(dialog)
    dialog.deleteLater()
    update_settings(paper=dialog.job.paper)
    if (settings := dialog.job.board.print_settings) != board.print_settings:
        ctx.lab.document.edit(
            replace(ctx.lab.board, print_settings=settings), tr("change the look")
        )


def _save(ctx: Context, job: PrintJob, pages: Pages) -> bool:
    kinds = [*PICTURES, PDF] if job.layout is Layout.PICTURE else [PDF, *PICTURES]
    names = {Layout.WORKSHEET: tr("worksheet"), Layout.KEY: tr("key"), Layout.CARDS: tr("cards")}
    about = names.get(job.layout, "")
    sheets = len(pages.drawings)
    path = ask_where(ctx, LAYOUT_TITLES[job.layout], about, kinds if sheets == 1 else [PDF])
    return path is not None and write_file(ctx, path, export_steps(job, pages, path), sheets)


def _offer_more(
    ctx: Context, job: PrintJob, output: Callable[[Context, PrintJob, Pages], bool]
) -> None:
    """Offer what goes with a print: a worksheet's key, or a game's cards."""
    if job.layout is Layout.WORKSHEET and ctx.with_answers:
        layout, question, yes = Layout.KEY, tr("Make their answer key too?"), tr("Make the key")
    elif job.layout.is_for_playing and job.board.cards:
        layout, question, yes = Layout.CARDS, tr("Make its cards too?"), tr("Make the cards")
    else:
        return
    if messages.ask(ctx.window, question, "", yes=yes, cancel=tr("Not now")):
        more = replace(job, layout=layout)
        if pages := messages.wait_for(ctx.window, tr("Working it out…"), pages_of, more):
            output(ctx, more, pages)


def _print(ctx: Context, job: PrintJob, pages: Pages) -> bool:
    if not QPrinterInfo.availablePrinterNames():  # the system's dialog may not even open
        advice = tr("You can save a PDF, and print that on another computer.")
        agreed = messages.ask(
            ctx.window, tr("No printer was found."), advice, yes=tr("Save as PDF…")
        )
        return bool(agreed) and _save(ctx, job, pages)
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setDocName(document_name(job))
    _set_paper(printer, job, pages)
    picker = QPrintDialog(printer, ctx.window)
    picker.setOption(QPrintDialog.PrintDialogOption.PrintPageRange, False)
    accepted = bool(picker.exec())
    shiboken6.delete(picker)  # now, while its printer still exists
    if sys.platform == "linux":  # where the dialog has put the queue's own paper back
        _set_paper(printer, job, pages)
    if job.layout is Layout.POSTER:
        printer.setDuplex(QPrinter.DuplexMode.DuplexNone)
    try:
        steps = print_steps(job, pages, printer, _unprintable(printer))
        return accepted and run_with_progress(
            ctx.window, tr("Printing…"), steps, len(pages.drawings)
        )
    except InputError as error:
        messages.tell(ctx.window, tr("Nothing was printed."), error.reason)
        return False


def _set_paper(printer: QPrinter, job: PrintJob, pages: Pages) -> None:
    printer.setFullPage(True)
    printer.setPageSize(job.page_size)
    printer.setPageOrientation(page_layout(job, pages).orientation())


def _unprintable(printer: QPrinter) -> float:
    """Return the widest edge that a printer cannot reach, in millimetres."""
    layout = printer.pageLayout()
    layout.setUnits(QPageLayout.Unit.Millimeter)
    edges = layout.minimumMargins()
    return max(edges.left(), edges.top(), edges.right(), edges.bottom())
