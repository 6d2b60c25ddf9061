"""The search for a board made to order."""
