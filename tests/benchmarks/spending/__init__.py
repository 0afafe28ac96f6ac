"""The parts of the benchmark `learning`."""
