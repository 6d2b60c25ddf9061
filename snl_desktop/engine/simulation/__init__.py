"""Games really played, each from its own dice."""
