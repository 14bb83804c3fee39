"""What both sides of a comparison share."""

import os
import re
import time
from pathlib import Path

import numpy as np

ON_CPU_TIME = "THETALAB_BENCH_CPU"  # set in the environment by `bench.py --cpu-time`
CLOCK = time.process_time if ON_CPU_TIME in os.environ else time.perf_counter


def made_up(m, seed=7):
    rng = np.random.default_rng(seed)
    x = rng.uniform(1, 9, m)
    return x, 2 + 0.7 * x + rng.normal(0, 0.9, m)


def first_frame():
    """What a process reports once it has painted."""
    return {"at": time.time(), "cpu": time.process_time(), "megabytes": peak_megabytes()}


def peak_megabytes():
    """Linux only. `ru_maxrss` would include the peak of the process that started this one."""
    return int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024
