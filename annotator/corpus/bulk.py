"""Moved."""

from annotator.models.sql import chunks as chunks
from annotator.models.sql import insert_rows as insert_rows
