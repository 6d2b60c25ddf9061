"""The board on screen: editing, overlays and the watched game."""
