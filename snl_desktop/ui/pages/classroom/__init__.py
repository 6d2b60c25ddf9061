"""The Classroom page: collecting games, sample means, and the Markov chain."""
