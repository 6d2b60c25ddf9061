"""The main page, and the panels that only it uses."""
