"""The board on screen: painting it, and editing it by mouse and keyboard."""
