"""Lays a board out on pages. Lengths here are in tenths of a millimetre."""
