"""What the window shows, with no widget: the document, its answers, the run and the game."""
