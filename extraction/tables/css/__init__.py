"""As much of CSS as decides what text a reader sees."""
