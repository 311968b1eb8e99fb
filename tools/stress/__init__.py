"""The stress benchmark: `python -m tools.stress --help`."""
