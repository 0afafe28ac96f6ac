"""Files, folders, archives and gold JSONL, read as pages."""
