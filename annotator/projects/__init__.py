"""Projects, members and permissions."""
