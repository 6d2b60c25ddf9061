"""Keeps compiled code for the next start.

Numba's own cache will not do. It misses changes in a file that a kernel calls into, and it runs
whatever it finds on disk, so that a damaged file crashes every start. Here a folder is named after
all the compiled source, and each file begins with a digest of its content.
"""

import contextlib
import hashlib
import pickle
import secrets
import sys
from functools import cache
from pathlib import Path
from typing import Any

import numba
import platformdirs
from numba.core import caching, compiler, serialize

from snl_desktop.engine.runtime.compile_process import Compilers, Request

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

    def __init__(self, module: str, name: str) -> None:
        self.code: dict[Any, bytes] = {}  # by signature, serialised
        self._module, self._name = module, name

    def fetch(self, signature: Any, codegen: Any) -> None:
        """From the disk, or else from a compile process if there are any."""
        code = self.code.get(signature) or _read(self._path(signature, codegen))
        if code is None and (compilers := Compilers.current) is not None:
            code = compilers.compiled(Request(self._module, self._name, signature))
        if code is not None:
            self.code[signature] = code

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        if signature not in self.code:
            return None
        return compiler.CompileResult._rebuild(context, *pickle.loads(self.code[signature]))

    def save_overload(self, signature: Any, compiled: Any) -> None:
        self.code[signature] = serialize.dumps(compiled._reduce())
        with contextlib.suppress(OSError):
            _write(self._path(signature, compiled.codegen), self.code[signature])

    def _path(self, signature: Any, codegen: Any) -> Path:
        """Each signature and each kind of processor has a file of its own."""
        key = hashlib.sha256(repr((signature, codegen.magic_tuple())).encode())
        return cache_folder() / f"{self._module}.{self._name}-{key.hexdigest()[:16]}.code"


def _read(path: Path) -> bytes | None:
    try:
        stored = path.read_bytes()
    except OSError:
        return None
    digest, content = stored[:DIGEST_BYTES], stored[DIGEST_BYTES:]
    return content if digest == _digest(path, content) else None


def _write(path: Path, content: bytes) -> None:
    draft = path.with_suffix(f".{secrets.token_hex(6)}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(_digest(path, content) + content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _digest(path: Path, content: bytes) -> bytes:
    return hashlib.sha256(path.name.encode() + content).digest()
