"""Runs, predictions and their comparison with gold."""
