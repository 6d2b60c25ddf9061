"""Questions, messages and dialogs."""
