"""The entry point of both programs in the bundle, which tell themselves apart by name."""

import sys
from pathlib import Path

from snl_desktop import entry

if Path(sys.executable).stem == "snl":
    entry.snl()
else:
    entry.window()
