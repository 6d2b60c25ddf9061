"""The page for boards made to order."""
