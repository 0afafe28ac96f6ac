"""Agreement statistics and judge quality."""
