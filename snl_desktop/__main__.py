"""`python -m snl_desktop [BOARD]` opens the window."""

from snl_desktop.entry import window

if __name__ == "__main__":
    window()
