"""Compiles hot loops with numba. Importing this is slow, so only kernel modules do."""

import contextlib
import hashlib
import tempfile
import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
import platformdirs

Function = TypeVar("Function", bound=Callable[..., Any])

# Unsigned indices spare numba its check for negative ones. Typed Any, since numba's arithmetic is
# not numpy's.
U64: Any = np.uint64
U32: Any = np.uint32

_decorating = threading.Lock()


def kernel(function: Function) -> Function:
    """Compile on first use, release the GIL while running, and keep the code for next time."""
    folder = _cache_folder()
    with _decorating:
        usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, folder
        try:
            compiled = numba.njit(nogil=True, error_model="numpy", cache=bool(folder))(function)
        finally:
            numba.config.CACHE_DIR = usual
    # A full disk should cost the cache, not the run.
    saving = compiled._cache.save_overload
    compiled._cache.save_overload = _ignoring_disk_errors(saving)
    return cast(Function, compiled)


def inlined(function: Function) -> Function:
    """A small helper of kernels."""
    return cast(Function, numba.njit(inline="always", error_model="numpy")(function))


def _ignoring_disk_errors(save: Callable[..., None]) -> Callable[..., None]:
    def try_to_save(*args: object) -> None:
        with contextlib.suppress(OSError):
            save(*args)

    return try_to_save


@cache
def _cache_folder() -> str:
    """A writable folder named after all compiled source, or "".

    Numba notices changes only in a kernel's own file, and kernels call each other across files.
    """
    package = Path(__file__).parents[2]
    digest = hashlib.sha256(numba.__version__.encode())
    for layer in ("game", "engine", "studies"):
        for source in sorted((package / layer).rglob("*.py")):
            digest.update(source.read_bytes())
    folder = platformdirs.user_cache_path("snl-desktop", False) / digest.hexdigest()[:16]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return ""
    return str(folder)
