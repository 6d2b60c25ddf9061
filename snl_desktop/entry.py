"""Where the two programs begin. It imports nothing slow until Ctrl-C can end them quietly."""

import os
import signal


def snl() -> None:
    _exit_on_ctrl_c()
    from snl_desktop.cli import main

    main(prog_name="snl")


def window() -> None:
    _exit_on_ctrl_c()
    from snl_desktop.window_command import main

    main()


def _exit_on_ctrl_c() -> None:
    """Exit at once, until the program has something to lose and installs its own handler."""
    signal.signal(signal.SIGINT, lambda *_: os._exit(128 + signal.SIGINT))
