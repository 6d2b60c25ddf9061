"""Plays the pickled boards on standard input with code compiled for AVX2, and prints the runs.

With the argument `emulated`, it takes the AVX-512 route instead, with its two instructions written
as plain loops. That code is compiled here and never stored, since it is not what users run.
"""

import pickle
import sys
from dataclasses import replace

from llvmlite import ir
from numba.core import cgutils

from snl_desktop import simulate
from snl_desktop.engine.simulation import avx512
from snl_desktop.engine.simulation.run import GAME_CODE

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


assert not avx512.AVAILABLE
if sys.argv[1] == "emulated":
    GAME_CODE.is_ready = lambda: True
    avx512.AVAILABLE = True
    avx512._permute = lambda builder, *given: call(builder, "permute", permute, *given)
    avx512._compress = lambda builder, *given: call(
        builder, f"compress_{given[0].type.element}", compress, *given
    )
GAME_CODE.wait()

boards, settings = pickle.load(sys.stdin.buffer)
pickle.dump(
    [replace(simulate(board, **settings), seconds=0) for board in boards], sys.stdout.buffer
)
