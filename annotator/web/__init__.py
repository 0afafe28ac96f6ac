"""Pages, a file per stage."""
