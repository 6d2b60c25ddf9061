"""The page for playing a game at the screen."""
