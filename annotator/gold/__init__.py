"""Consensus and adjudication."""
