"""The default build alone, for its growth: `python -m benchmarks 10000 100000 --only build`."""

from benchmarks import end_to_end
from benchmarks.harness import Comparison

COMPARISONS = [Comparison("`build`", end_to_end.build)]
