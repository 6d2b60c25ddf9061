"""Board files, imported text and exported tables."""
