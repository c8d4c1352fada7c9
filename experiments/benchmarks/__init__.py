"""Speed, memory and baselines. Run them on an idle machine."""

import os
import platform

from experiments import RESULTS

BENCHMARKS = RESULTS / "benchmarks"


def machine() -> str:
    """A virtual machine may give only the maker's name, so the family and the model follow it."""
    # Only the `benchmark` extra has it.
    import cpuinfo

    about = cpuinfo.get_cpu_info()
    numbers = ", ".join(f"{key} {about[key]}" for key in ("family", "model") if key in about)
    processor = about["brand_raw"] + (f" ({numbers})" if numbers else "")
    return f"{processor}, {os.cpu_count()} cores, Python {platform.python_version()}"
