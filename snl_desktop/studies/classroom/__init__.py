"""The statistics of a lesson: a class's own games, sample means, and the chain's matrices."""
