"""Speed, memory and baselines. Run them on an idle machine."""

from experiments import RESULTS

BENCHMARKS = RESULTS / "benchmarks"
