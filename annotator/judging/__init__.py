"""Rounds, the queue, leases and judgments."""
