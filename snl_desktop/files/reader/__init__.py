"""Reads a board from any ordinary text. Nothing is evaluated.

The principle: every number is used or accounted for, or else the text is refused, naming the line.
Under a heading that names its columns, `columns` reads the rows. All else is cut into `tokens`,
gathered into `runs` of numbers, and given meaning by `interpret` from the `vocabulary`.
"""
