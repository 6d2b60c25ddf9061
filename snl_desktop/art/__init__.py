"""Paints a board with QPainter, for screen, picture and print alike."""
