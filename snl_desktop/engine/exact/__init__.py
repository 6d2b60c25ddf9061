"""Results worked out from the Markov chain."""
