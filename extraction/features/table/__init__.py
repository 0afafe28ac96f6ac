"""Features of whole tables, computed for a batch at once. No row depends on its batch."""
