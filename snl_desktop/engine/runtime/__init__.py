"""How long work runs: compiled, in batches on threads, and interruptibly."""
