"""The tablegold command."""
