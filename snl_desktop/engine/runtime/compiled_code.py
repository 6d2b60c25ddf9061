"""Finds compiled code on disk, and has another process make whatever is missing.

The compiler holds the GIL for long spells and cannot be interrupted, so it runs elsewhere. Numba's
own cache will not do: it misses changes in a file that a kernel calls into, and it runs whatever it
finds, so that a damaged file crashes every start. Here a file is named after all the compiled
source and its target, and begins with a digest of its content.
"""

import atexit
import contextlib
import hashlib
import os
import pickle
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from functools import cache
from pathlib import Path
from typing import NamedTuple

import platformdirs

from snl_desktop.engine.runtime.batches import HEARTBEAT_SECONDS, Steps, checkpoint

PACKAGE = Path(__file__).parents[2]
SHIPPED_FOLDER = PACKAGE / "compiled"  # only in a bundle
COMPILED_LAYERS = ("game", "engine", "studies")
COMPILER_MODULE = "snl_desktop.engine.runtime.compiler"
COMPILER_FLAG = "--compile"  # makes a bundle's program run that module
DIGEST_BYTES = hashlib.sha256().digest_size

loaded: dict[str, bytes] = {}
"""Each kernel's serialised code, by its name and signature."""
_AVX2_NEEDS = {"avx", "avx2", "bmi", "bmi2", "f16c", "fma", "lzcnt", "movbe", "xsave"}
_AVX512_NEEDS = {f"avx512{name}" for name in ("f", "bw", "cd", "dq", "vl", "vbmi", "vbmi2")}


class Target(NamedTuple):
    """A kind of processor, in LLVM's words. There are few, so that a bundle can ship them all."""

    cpu: str
    features: str = ""


# Left to itself, LLVM keeps to vectors of 256 bits.
AVX512 = Target("x86-64-v4", "+avx512vbmi,+avx512vbmi2,-prefer-256-bit")
AVX2 = Target("x86-64-v3")
GENERIC = Target("generic")


@cache
def current_target() -> Target:
    """Return the fastest that this computer can run, unless numba's own variables name one."""
    if cpu := os.environ.get("NUMBA_CPU_NAME"):
        return Target(cpu, os.environ.get("NUMBA_CPU_FEATURES", ""))

    from llvmlite import binding

    if not binding.get_process_triple().startswith("x86_64"):
        return GENERIC
    present = {name for name, is_present in binding.get_host_cpu_features().items() if is_present}
    if not present >= _AVX2_NEEDS:
        return GENERIC
    return AVX512 if present >= _AVX512_NEEDS else AVX2


class Compiling(NamedTuple):
    share_done: float


class CompiledCode:
    """The kernels that one job needs, which `module.compile_kernels()` names."""

    def __init__(self, module: str) -> None:
        self.module = module
        self._ready = False
        self._share = 0.0
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()

    def is_ready(self) -> bool:
        """Say whether the kernels can be called at once, and start compiling them if not."""
        with self._lock:
            if self._ready:
                return True
            if self._process is not None:
                if self._process.poll() is None:
                    return False
                self._load()  # if the process failed, numba compiles each kernel when it is called
            elif not self._load():
                with contextlib.suppress(OSError):
                    self._process = start_compiler(self.module, cache_folder(), current_target())
                    return False
            self._ready = True
            return True

    def wait_steps(self) -> Steps[Compiling]:
        while not self.is_ready():
            checkpoint()
            yield Compiling(self._share_done())
            time.sleep(HEARTBEAT_SECONDS)

    def wait(self) -> None:
        for _ in self.wait_steps():
            pass

    def stop_compiling(self) -> None:
        """End the process, which would otherwise finish its file even after this program ends."""
        with self._lock:
            if self._process is not None:
                self._process.kill()
                self._process.wait()
                self._process = None

    def _share_done(self) -> float:
        with contextlib.suppress(OSError, ValueError):  # not begun, or just being written
            self._share = float(progress_path(cache_folder() / file_name(self.module)).read_text())
        return self._share

    def _load(self) -> bool:
        name = file_name(self.module)
        code = read_code(SHIPPED_FOLDER / name) or read_code(cache_folder() / name)
        loaded.update(code)
        return bool(code)


def start_compiler(module: str, folder: Path, target: Target) -> "subprocess.Popen[bytes]":
    if getattr(sys, "frozen", False):
        program = [sys.executable, COMPILER_FLAG]
    else:
        program = [sys.executable, "-m", COMPILER_MODULE]
    return subprocess.Popen(
        [*program, module, *target],
        cwd=folder,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


@cache
def cache_folder() -> Path:
    """Return the user's cache or, if that cannot be written, a folder for this run alone."""
    folder = platformdirs.user_cache_path("snl-desktop", False)
    with contextlib.suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    if not os.access(folder, os.W_OK):
        folder = Path(tempfile.mkdtemp(prefix="snl-desktop-"))
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder


@cache
def fingerprint() -> str:
    """Return a digest of everything that the compiled code depends on."""
    from importlib import metadata  # slow to import

    digest = hashlib.sha256(f"{metadata.version('numba')} {sys.version}".encode())
    digest.update(repr(current_target()).encode())
    for layer in COMPILED_LAYERS:
        for source in sorted((PACKAGE / layer).rglob("*.py")):
            digest.update(source.read_bytes())
    return digest.hexdigest()[:16]


def file_name(module: str) -> str:
    return f"{module}-{fingerprint()}.code"


def progress_path(path: Path) -> Path:
    return path.with_suffix(".progress")


def read_code(path: Path) -> dict[str, bytes]:
    """Return nothing for a file that is missing or damaged."""
    try:
        stored = path.read_bytes()
    except OSError:
        return {}
    digest, content = stored[:DIGEST_BYTES], stored[DIGEST_BYTES:]
    return pickle.loads(content) if digest == _digest(path, content) else {}


def write_code(path: Path, code: dict[str, bytes]) -> None:
    """Write in place: to a reader, half a file is just a damaged one."""
    content = pickle.dumps(code)
    path.write_bytes(_digest(path, content) + content)


def _digest(path: Path, content: bytes) -> bytes:
    return hashlib.sha256(path.name.encode() + content).digest()
