"""What a survey keeps of each board's simulated games."""

import numpy as np

SIMULATED_COLUMNS = ("min", "max", "simulated_mean", "unfinished")
SIMULATED = np.dtype([(column, float) for column in SIMULATED_COLUMNS])
