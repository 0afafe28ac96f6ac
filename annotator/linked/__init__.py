"""Gold as linked data."""
