"""Solving Ising problems with Ocean samplers."""
