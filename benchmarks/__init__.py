"""Time textwake beside its peers: `python -m benchmarks --help`."""
