"""The Tablegold web app."""
