"""Making the built-in weights of `quantum`: `python -m tests.benchmarks.role_weights`."""
