"""Benchmarks: `python -m tools.bench --help`. Each compares two things in one run."""
