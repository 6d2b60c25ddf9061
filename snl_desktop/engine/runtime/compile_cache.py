"""Keeps compiled code for the next start.

Numba's own cache will not do. It misses changes in a file that a kernel calls into, and it runs
whatever it finds on disk, so that a damaged file crashes every start. Here a folder is named after
all the compiled source, and each file begins with a digest of its content.
"""

import contextlib
import hashlib
import os
import pickle
import secrets
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numba
import platformdirs
from numba.core import caching, compiler, serialize

COMPILED_LAYERS = ("game", "engine", "studies")
DIGEST_BYTES = hashlib.sha256().digest_size


@cache
def cache_folder() -> Path:
    package = Path(__file__).parents[2]
    digest = hashlib.sha256(f"{numba.__version__} {sys.version}".encode())
    for layer in COMPILED_LAYERS:
        for source in sorted((package / layer).rglob("*.py")):
            digest.update(source.read_bytes())
    return platformdirs.user_cache_path("snl-desktop", False) / digest.hexdigest()[:16]


class CheckedCache(caching.NullCache):  # type: ignore[misc]
    """One function's. A file that cannot be read or written costs a compilation, and no more."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._name = f"{function.__module__}.{function.__qualname__}"

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        path = self._path(signature, context.codegen())
        try:
            stored = path.read_bytes()
        except OSError:
            return None
        digest, content = stored[:DIGEST_BYTES], stored[DIGEST_BYTES:]
        if digest != _digest(path, content):
            return None
        return compiler.CompileResult._rebuild(context, *pickle.loads(content))

    def save_overload(self, signature: Any, compiled: Any) -> None:
        path, content = self._path(signature, compiled.codegen), serialize.dumps(compiled._reduce())
        draft = path.with_suffix(f".{os.getpid()}-{secrets.token_hex(4)}")
        with contextlib.suppress(OSError):
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                draft.write_bytes(_digest(path, content) + content)
                draft.replace(path)
            finally:
                draft.unlink(missing_ok=True)

    def _path(self, signature: Any, codegen: Any) -> Path:
        """Each signature and each kind of processor has a file of its own."""
        key = hashlib.sha256(repr((signature, codegen.magic_tuple())).encode())
        return cache_folder() / f"{self._name}-{key.hexdigest()[:16]}.code"


def _digest(path: Path, content: bytes) -> bytes:
    return hashlib.sha256(path.name.encode() + content).digest()
