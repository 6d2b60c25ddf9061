"""A job that compiles in a moment."""

from snl_desktop.engine.runtime.compiling import compile_for, kernel


@kernel
def double(number):
    return 2 * number


def compile_kernels():
    compile_for(double, 1)
