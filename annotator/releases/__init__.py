"""Exports and frozen releases."""
