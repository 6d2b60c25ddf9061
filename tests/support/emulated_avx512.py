"""Runs the AVX-512 kernel on any processor, with its two instructions written as plain loops.

Prints the runs of the pickled boards on standard input. It must be a process of its own, and have
no compile cache, since what it compiles is not what users run.
"""

import pickle
import sys
from dataclasses import replace

from llvmlite import ir
from numba.core import cgutils

from snl_desktop import simulate
from snl_desktop.engine.runtime.compile_cache import CheckedCache
from snl_desktop.engine.simulation import avx512
from snl_desktop.engine.simulation.kernels import kernel_for
from snl_desktop.game.contest import Contest

INDEX = ir.IntType(32)


def call(builder, name, write_body, *arguments):
    kind = ir.FunctionType(arguments[0].type, [argument.type for argument in arguments])
    function = cgutils.get_or_insert_function(builder.module, kind, name)
    if not function.blocks:
        function.linkage = "internal"
        function.attributes.add("noinline")
        inside = ir.IRBuilder(function.append_basic_block())
        result = cgutils.alloca_once_value(inside, function.args[0])
        items = inside.bitcast(result, kind.return_type.element.as_pointer())
        write_body(inside, items, *function.args)
        inside.ret(inside.load(result))
    return builder.call(function, arguments)


def permute(builder, items, low, indices, high):
    with cgutils.for_range(builder, INDEX(64)) as loop:
        index = builder.zext(builder.extract_element(indices, loop.index), INDEX)
        is_high = builder.icmp_unsigned("!=", builder.and_(index, INDEX(64)), INDEX(0))
        half = builder.select(is_high, high, low)
        item = builder.extract_element(half, builder.and_(index, INDEX(63)))
        builder.store(item, builder.gep(items, [loop.index]))


def compress(builder, items, values, chosen):
    count = cgutils.alloca_once_value(builder, INDEX(0))
    with (
        cgutils.for_range(builder, INDEX(values.type.count)) as loop,
        builder.if_then(builder.extract_element(chosen, loop.index)),
    ):
        place = builder.load(count)
        builder.store(builder.extract_element(values, loop.index), builder.gep(items, [place]))
        builder.store(builder.add(place, INDEX(1)), count)


CheckedCache.fetch = CheckedCache.save_overload = lambda *_: None
avx512.AVAILABLE = True
avx512._permute = lambda builder, *given: call(builder, "permute", permute, *given)
avx512._compress = lambda builder, *given: call(
    builder, f"compress_{given[0].type.element}", compress, *given
)

boards, settings = pickle.load(sys.stdin.buffer)
assert all(kernel_for(Contest.of(board), 1000).args[0].uses_avx512 for board in boards)
runs = [replace(simulate(board, **settings), seconds=0) for board in boards]
pickle.dump(runs, sys.stdout.buffer)
