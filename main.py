"""Starts Theta Lab from a checkout, installed or not."""

import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path[:0] = [str(Path(__file__).resolve().parent / root) for root in ("engine", "gui", "resources")]
    from thetalab_gui.startup.launch import main

    sys.exit(main())
