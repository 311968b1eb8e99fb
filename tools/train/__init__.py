"""Train the built-in network: `python -m tools.train --help`."""
