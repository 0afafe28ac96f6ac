"""Table and cell features as arrays."""
