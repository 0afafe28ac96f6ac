"""Importing, sampling and browsing tables."""
