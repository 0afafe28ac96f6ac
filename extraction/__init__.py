"""Tables from web pages: grids, verdicts, cell roles and records."""
