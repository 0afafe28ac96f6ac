"""Computed styles and screenshots, from Chromium."""
