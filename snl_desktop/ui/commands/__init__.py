"""The menus: a file for each, with what its commands do."""
