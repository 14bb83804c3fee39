"""Sets up what is missing, then runs Theta Lab.

python3 run.py [ARGUMENTS]    the app, or `fit` and `export`
python3 run.py test [...]     the tests
python3 run.py lint           ruff, mypy and import-linter
python3 run.py bench [...]    the benchmarks
"""

import ctypes
import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# What Qt needs from the system, with the Debian package that holds it.
LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-shape.so.0": "libxcb-shape0",
}
# Each task's extra from pyproject.toml, and its commands.
TASKS = {
    "test": ("test", [["-m", "pytest"]]),
    "bench": ("test", [["tests/benchmarks/bench.py"]]),
    "lint": (
        "lint",
        [
            ["-m", "ruff", "check"],
            ["-m", "ruff", "format", "--check"],
            ["-m", "mypy"],
            ["-c", "from importlinter.cli import lint_imports_command; lint_imports_command()"],
        ],
    ),
}


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def succeeds(*command: "str | Path") -> bool:
    return subprocess.call(command, stdout=sys.stderr) == 0


def loads(library: str) -> bool:
    try:
        return bool(ctypes.CDLL(library))
    except OSError:
        return False


def install_system_packages(packages: list[str]) -> None:
    if not packages:
        return
    say(f"Theta Lab needs these system packages: {' '.join(packages)}")
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    if sudo:
        say("Install them now with sudo apt-get? [y/N]")
        if not (shutil.which("sudo") and sys.stdin.isatty() and input().strip().lower().startswith("y")):
            return
    apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    succeeds(*apt, "update")
    succeeds(*apt, "install", "-y", "--no-install-recommends", *packages)


def prepare_venv(extra: str) -> None:
    """A stamp records what was installed, so that an up-to-date launch touches no network."""
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    wanted = repr([str(ROOT), project["dependencies"], project["optional-dependencies"].get(extra)])
    stamp = VENV / f"installed-{extra or 'app'}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text(encoding="utf-8") == wanted:
        return
    say("Setting up .venv. This needs the network once and takes a minute or two.")
    if not (PYTHON.exists() and list(VENV.glob("installed-*"))):
        if shutil.which("apt-get") and not importlib.util.find_spec("ensurepip"):
            install_system_packages([f"python3.{sys.version_info.minor}-venv"])
        if not succeeds(sys.executable, "-m", "venv", "--clear", VENV):
            sys.exit("Could not create .venv: see the message above.")
    if not succeeds(PYTHON, "-m", "pip", "install", "-q", "-e", f"{ROOT}[{extra}]" if extra else ROOT):
        sys.exit("Could not install the dependencies. Check the network and run this again.")
    stamp.write_text(wanted, encoding="utf-8")
    if extra:  # every extra brings the app's own dependencies with it
        (VENV / "installed-app").write_text(
            repr([str(ROOT), project["dependencies"], None]), encoding="utf-8"
        )


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is where an older Python finds out
        sys.exit("Theta Lab needs Python 3.11 or later.")
    task = arguments[0] if arguments else ""
    extra, commands = TASKS.get(task, ("", []))
    if shutil.which("apt-get") and task not in ("fit", "lint"):
        install_system_packages([package for library, package in LIBRARIES.items() if not loads(library)])
    prepare_venv(extra)
    if not commands:
        return subprocess.call([PYTHON, ROOT / "main.py", *arguments])
    return max(subprocess.call([PYTHON, *command, *arguments[1:]], cwd=ROOT) != 0 for command in commands)


if __name__ == "__main__":
    try:
        sys.exit(int(main(sys.argv[1:])))
    except KeyboardInterrupt:
        sys.exit(130)
