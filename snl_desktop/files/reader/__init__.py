"""Finds the jumps in any ordinary text. Nothing is evaluated.

A board is one shape, repeated with different numbers in it. Text, JSON and XML all become `tokens`,
which `shapes` cuts into `rows` of numbers; `text` does so for a table. `pairs` tells each start
from its end, `groups` decides by their names which rows are the board, and `doubts` what is open.
"""
