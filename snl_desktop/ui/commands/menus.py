"""The menu bar."""

from snl_desktop.ui.commands import board, edit, explore, file, game, help, simulate, view

_BEFORE_HELP = (file.MENU, edit.MENU, board.MENU, game.MENU, simulate.MENU, explore.MENU, view.MENU)
MENUS = (*_BEFORE_HELP, help.help_menu(_BEFORE_HELP))
