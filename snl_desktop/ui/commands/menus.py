"""The menu bar."""

from snl_desktop.ui.commands import board, edit, file, game, help, pages, simulate, view

_BEFORE_HELP = (
    file.MENU,
    edit.MENU,
    board.MENU,
    game.MENU,
    simulate.MENU,
    pages.BUTTONS,
    view.MENU,
)
MENUS = (*_BEFORE_HELP, help.help_menu(_BEFORE_HELP))
