"""Writes vectors of 64 bytes in LLVM's own language, which any processor can run."""

import inspect
from collections.abc import Callable
from typing import Any

import numba
from llvmlite import ir
from numba.extending import intrinsic

from snl_desktop.engine.runtime.compiling import inlined

VECTOR = 64
BYTES = ir.VectorType(ir.IntType(8), VECTOR)


def vector_intrinsic(result: Any) -> Callable[[Callable[..., Any]], Any]:
    """Make `write(builder, *arguments)` callable from kernels. It is given arrays as pointers."""

    def decorate(write: Callable[..., Any]) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            values = [
                context.make_array(kind)(context, builder, value).data
                if isinstance(kind, numba.types.Array)
                else value
                for kind, value in zip(signature.args, arguments, strict=True)
            ]
            return write(builder, *values)

        def typed(context: Any, *kinds: Any) -> Any:
            return result(*map(numba.types.unliteral, kinds)), generate

        typed.__signature__ = inspect.signature(write)  # type: ignore[attr-defined]
        typed.__name__ = write.__name__
        return intrinsic(typed)

    return decorate


@inlined
def padded(lanes: int) -> int:
    """Round up to whole vectors, which spares a loop its slow last few lanes."""
    return (lanes + VECTOR - 1) // VECTOR * VECTOR


def every_byte(value: int) -> Any:
    return BYTES([value] * VECTOR)


def load(builder: Any, array: Any, lane: Any, offset: int, kind: Any = BYTES) -> Any:
    return builder.load(_address(builder, array, lane, offset, kind), align=1)


def store(builder: Any, vector: Any, array: Any, lane: Any, offset: int) -> None:
    builder.store(vector, _address(builder, array, lane, offset, vector.type), align=1)


def _address(builder: Any, array: Any, lane: Any, offset: int, kind: Any) -> Any:
    item = builder.gep(array, [builder.add(lane, lane.type(offset))])
    return builder.bitcast(item, kind.as_pointer())


@vector_intrinsic(numba.uint64)
def matches(builder: Any, values: Any, lane: Any, wanted: Any) -> Any:
    """Return a bit for each of the 64 bytes from `lane` on that equals `wanted`."""
    zero = ir.IntType(32)(0)
    first = builder.insert_element(BYTES(None), builder.trunc(wanted, BYTES.element), zero)
    every = builder.shuffle_vector(first, first, ir.VectorType(zero.type, VECTOR)(None))
    equal = builder.icmp_unsigned("==", load(builder, values, lane, 0), every)
    return builder.bitcast(equal, ir.IntType(VECTOR))


@vector_intrinsic(numba.int64)
def count_ones(builder: Any, bits: Any) -> Any:
    return builder.ctpop(bits)
