"""The entry point of both programs in the bundle, which tell themselves apart by name."""

import sys
from pathlib import Path

from snl_desktop import entry

if sys.argv[1:2] == ["--compile"]:  # see compiled_code.start_compiler
    from snl_desktop.engine.runtime import compiler

    compiler.main(*sys.argv[2:])
elif Path(sys.executable).stem == "snl":
    entry.snl()
else:
    entry.window()
