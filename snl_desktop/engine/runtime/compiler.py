"""The program that compiles one job's kernels into its working directory: MODULE CPU FEATURES."""

import gc
import importlib
import os
from pathlib import Path
from sys import argv

from filelock import FileLock

from snl_desktop.engine.runtime import compiled_code


def main(module: str, cpu: str, features: str) -> None:
    os.environ.update(NUMBA_CPU_NAME=cpu, NUMBA_CPU_FEATURES=features)  # before numba loads
    gc.disable()  # it would take a tenth of the time
    path = Path(compiled_code.file_name(module))
    with FileLock(path.with_suffix(".lock")):  # several programs may want the same file at once
        if not compiled_code.read_code(path):
            _compile(module, path)


def _compile(module: str, path: Path) -> None:
    from snl_desktop.engine.runtime import compiling

    for other in Path().glob(compiled_code.file_name("*")):  # jobs share some kernels
        compiled_code.loaded.update(compiled_code.read_code(other))
    progress = compiled_code.progress_path(path)
    compile_kernels = importlib.import_module(module).compile_kernels
    with compiling.reporting(lambda share: progress.write_text(f"{share:.2f}")):
        compile_kernels()
    compiled_code.write_code(path, compiling.used)
    progress.unlink(missing_ok=True)


if __name__ == "__main__":
    main(*argv[1:])
