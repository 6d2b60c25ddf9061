"""Compiles hot loops with numba. Importing this is slow, so only kernel modules do."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.extending import register_jitable

from snl_desktop.engine.runtime.compile_cache import CheckedCache

Function = TypeVar("Function", bound=Callable[..., Any])

# Unsigned indices spare numba its check for negative ones. Typed Any, since numba's arithmetic is
# not numpy's.
U64: Any = np.uint64
U32: Any = np.uint32
I64: Any = np.int64  # around a constant, which would have a kernel compiled again just for it


def kernel(function: Function, *, module: str = "") -> Function:
    """Compile on first use, release the GIL while running, and keep the code for next time.

    `module` is the one that holds the kernel, if that is not the function's own.
    """
    compiled = numba.njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True)(function)
    cache = compiled._cache = CheckedCache(module or function.__module__, function.__name__)
    compile_or_load = compiled.compile

    def fetch_first(signature: Any) -> Any:
        # Before numba takes its one lock, or a wait for one kernel would hold up all others.
        cache.fetch(signature, compiled.targetctx.codegen())
        return compile_or_load(signature)

    compiled.compile = fetch_first
    return cast(Function, compiled)


def subroutine(function: Function) -> Function:
    """Called only by kernels, which makes it far quicker to compile."""
    return cast(Function, register_jitable(error_model="numpy", no_cfunc_wrapper=True)(function))


def inlined(function: Function) -> Function:
    """A subroutine so small that a call would cost more than it does."""
    return cast(Function, numba.njit(inline="always", error_model="numpy")(function))
