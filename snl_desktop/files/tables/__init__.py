"""Reads people's tables: `cells` makes rows of anything, and a `Selection` says which are meant."""
