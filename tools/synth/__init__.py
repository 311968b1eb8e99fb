"""Simulated puzzles, pages and cameras, for training, benchmarks, samples and tests."""
