"""What both sides of a comparison share."""

import re
from pathlib import Path

import numpy as np


def made_up(m, seed=7):
    rng = np.random.default_rng(seed)
    x = rng.uniform(1, 9, m)
    return x, 2 + 0.7 * x + rng.normal(0, 0.9, m)


def peak_megabytes():
    """Linux only. `ru_maxrss` would include the peak of the process that started this one."""
    return int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024
