"""Starting the app: the command, the Qt application, and reporting what goes wrong."""

import os

# Before NumPy loads. No matrix here is large enough to share out, and its idle threads spin on other cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
