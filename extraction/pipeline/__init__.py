"""The stages put together: extract, fit and evaluate."""
