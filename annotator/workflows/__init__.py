"""Use cases that span stages."""
