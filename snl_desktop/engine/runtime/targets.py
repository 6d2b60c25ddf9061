"""The kinds of processor that code is compiled for. They are few, so that a bundle can ship it."""

import os
from functools import cache
from typing import NamedTuple


class Target(NamedTuple):
    """In LLVM's words."""

    cpu: str
    features: str = ""


# Left to itself, LLVM keeps to vectors of 256 bits.
AVX512 = Target("x86-64-v4", "+avx512vbmi,+avx512vbmi2,-prefer-256-bit")
AVX2 = Target("x86-64-v3")
GENERIC = Target("generic")

_AVX2_NEEDS = {"avx", "avx2", "bmi", "bmi2", "f16c", "fma", "lzcnt", "movbe", "xsave"}
_AVX512_NEEDS = {f"avx512{name}" for name in ("f", "bw", "cd", "dq", "vl", "vbmi", "vbmi2")}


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
