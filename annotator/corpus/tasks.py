"""The corpus's tasks, where the worker looks for them."""

from annotator.corpus.rendering import render_tables as render_tables
