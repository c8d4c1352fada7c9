"""Speed, memory and baselines. Run them on an idle machine."""

import os
import platform

from experiments import RESULTS

BENCHMARKS = RESULTS / "benchmarks"


def machine() -> str:
    # Only the `benchmark` extra has it, and the pages that read the results do without.
    import cpuinfo

    return f"{cpuinfo.get_cpu_info()['brand_raw']}, {os.cpu_count()} cores, Python {platform.python_version()}"
