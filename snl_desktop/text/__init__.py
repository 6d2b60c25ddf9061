"""Boards, moves and figures in words, the same in the window, on paper and in a terminal."""
