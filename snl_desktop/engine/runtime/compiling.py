"""Compiles hot loops with numba. Importing this is slow, so only kernel modules do.

This file alone uses numba's private API, which is why pyproject.toml caps its version.
"""

import pickle
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import caching, compiler, event, serialize
from numba.extending import register_jitable

from snl_desktop.engine.runtime.compiled_code import loaded

Function = TypeVar("Function", bound=Callable[..., Any])

# Unsigned indices spare numba its check for negative ones. Typed Any, since numba's arithmetic is
# not numpy's.
U64: Any = np.uint64
U32: Any = np.uint32
U16: Any = np.uint16
I64: Any = np.int64  # around a constant, which would have a kernel compiled again just for it

used: dict[str, bytes] = {}
"""The code that this process has called for, whether it was loaded or compiled."""

_declared: set[Callable[..., Any]] = set()


def kernel(function: Function) -> Function:
    """Mark a function that Python calls. It releases the GIL while it runs."""
    _declared.add(function)
    compiled = numba.njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True)(function)
    compiled._cache = _Cache(f"{function.__module__}.{function.__name__}")
    return cast(Function, compiled)


def subroutine(function: Function) -> Function:
    """Mark a function that only kernels call, which makes it far quicker to compile."""
    _declared.add(function)
    return cast(Function, register_jitable(error_model="numpy", no_cfunc_wrapper=True)(function))


def leaf(function: Function) -> Function:
    """Mark a subroutine that makes no array, so that it need not count references to any."""
    _declared.add(function)
    options = {"error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}
    return cast(Function, register_jitable(**options)(function))


def inlined(function: Function) -> Function:
    """Mark a subroutine so small that a call would cost more than it does."""
    return cast(Function, numba.njit(inline="always", error_model="numpy")(function))


def compile_for(compiled: Any, *examples: Any) -> Any:
    """Compile a kernel for such arguments, and return the type of its result.

    Nothing is run, since the target may be another processor. So an example may also be a type
    that this function returned.
    """
    signature = tuple(
        example if isinstance(example, numba.types.Type) else numba.typeof(example)
        for example in examples
    )
    compiled.compile(signature)
    return compiled.overloads[signature].signature.return_type


def reporting(report: Callable[[float], object]) -> AbstractContextManager[None]:
    """Within this block, report the share of the imported functions that have been compiled."""
    return cast(
        AbstractContextManager[None], event.install_listener("numba:compile", _Tally(report))
    )


class _Tally(event.Listener):  # type: ignore[misc]
    def __init__(self, report: Callable[[float], object]) -> None:
        self._report = report
        self._compiled: set[Callable[..., Any]] = set()

    def on_start(self, began: Any) -> None:
        pass

    def on_end(self, ended: Any) -> None:
        if (function := ended.data["dispatcher"].py_func) in _declared:
            self._compiled.add(function)
            self._report(len(self._compiled) / len(_declared))


class _Cache(caching.NullCache):  # type: ignore[misc]
    def __init__(self, name: str) -> None:
        self._name = name

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        key = f"{self._name}{signature}"
        if key not in loaded:
            return None
        used[key] = loaded[key]
        return compiler.CompileResult._rebuild(context, *pickle.loads(loaded[key]))

    def save_overload(self, signature: Any, compiled: Any) -> None:
        used[f"{self._name}{signature}"] = serialize.dumps(compiled._reduce())
