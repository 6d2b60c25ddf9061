"""The figures and tabs beside the board."""
