"""Figures worked out from the Markov chain."""
