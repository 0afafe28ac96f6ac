"""The parts of the benchmark `load`: a team at work on a real installation."""
