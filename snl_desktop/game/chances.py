"""Keeps rounding from making a chance certain or impossible when it is neither."""

ALMOST_CERTAIN = 1 - 2.0**-53  # the last float below 1
ALMOST_NEVER = 1e-300  # stands for any chance that is too small to work out
ROUNDING = 1e-13  # a smaller difference between two chances may be only that


def uncertain(chance: float) -> float:
    """For something that is known to be possible, and known not to be sure."""
    return min(max(chance, ALMOST_NEVER), ALMOST_CERTAIN)


def complement(chance: float) -> float:
    """1 - chance, which is 0 or 1 only if `chance` is."""
    if chance in (0, 1):
        return 1 - chance
    return uncertain(1 - chance) if 1 - chance > ROUNDING else ALMOST_NEVER
