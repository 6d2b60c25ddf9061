"""The entry point of both programs in the bundle, which tell themselves apart by name."""

import sys
from pathlib import Path

if Path(sys.executable).stem == "snl":
    from snl_desktop.cli import main as command_line

    command_line()
else:
    from snl_desktop.__main__ import main as window

    window()
