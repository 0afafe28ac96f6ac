"""The table features of the published methods, rebuilt from their papers."""
