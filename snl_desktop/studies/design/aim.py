"""What a design search aims at, in the units that its kernel works in."""

import math
from typing import NamedTuple

FASTEST, SLOWEST, ANY_MEAN = 0.0, math.inf, -1.0  # in place of a mean


class Aim(NamedTuple):
    mean: float
    in_total_turns: bool  # rather than in rounds
    deadline: float  # in total turns; infinite for none
    late: float  # the share of games that may pass it
