"""From roles to a table's type, key column and records."""
