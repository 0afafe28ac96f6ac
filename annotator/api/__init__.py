"""REST views, a file per stage."""
