"""Genuine-or-layout estimators."""
