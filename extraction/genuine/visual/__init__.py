"""Genuine or layout from screenshots, after Bühler and Paulheim. Needs the `visual` extra."""
