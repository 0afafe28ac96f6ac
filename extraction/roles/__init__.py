"""Label-or-value estimators."""
