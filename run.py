"""Sets up what is missing, then runs Theta Lab.

python3 run.py [ARGUMENTS]    the app, or `fit`, `export` and `questions`
python3 run.py test [...]     the tests
python3 run.py lint           ruff, mypy and import-linter
python3 run.py bench [...]    the benchmarks
python3 run.py bundle         a portable build, in dist/
"""

from __future__ import annotations  # so that an old Python gets as far as being told it is old

import ctypes
import importlib.util
import os
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

OLDEST_PYTHON = (3, 15)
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
    "bundle": ("bundle", [[".bundle/make.py"]]),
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


def succeeds(*command: str | Path) -> bool:
    return subprocess.call(command, stdout=sys.stderr) == 0


def loads(library: str) -> bool:
    try:
        return bool(ctypes.CDLL(library))
    except OSError:
        return False


def agrees(question: str) -> bool:
    if not (sys.stdin and sys.stdin.isatty()):
        return False
    say(f"{question} [y/N]")
    return sys.stdin.readline().strip().lower() in ("y", "yes")


def install_system_packages(packages: list[str]) -> None:
    if sys.platform != "linux" or not (packages and shutil.which("apt-get")):
        return
    say(f"Theta Lab needs these system packages: {' '.join(packages)}")
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    if sudo and not (shutil.which("sudo") and agrees("Install them now with sudo?")):
        say(f"An administrator can install them with: apt-get install {' '.join(packages)}")
        return
    apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    succeeds(*apt, "update")
    succeeds(*apt, "install", "-y", "--no-install-recommends", *packages)


def missing_for_bundle() -> list[str]:
    """PyInstaller needs objdump, and Python as a library, which Debian packages apart."""
    library = f"libpython3.{sys.version_info.minor}"
    present = {
        "binutils": shutil.which("objdump"),
        library: sys.base_prefix != "/usr" or loads(f"{library}.so.1.0"),
    }
    return [package for package, found in present.items() if not found]


def venv_works() -> bool:
    """Not if it is half made, or if the Python that made it is too old or has since been removed."""
    check = f"import pip, sys; sys.exit(sys.version_info < {OLDEST_PYTHON})"
    try:
        return subprocess.call([PYTHON, "-I", "-c", check], stderr=subprocess.DEVNULL) == 0
    except OSError:
        return False


def install(extra: str) -> None:
    # Named as ".", because pip would read brackets in the folder's name as extras. An older release with a
    # wheel is better than a newer one that must be compiled.
    pip = [
        str(PYTHON),
        "-m",
        "pip",
        "install",
        "-q",
        "--prefer-binary",
        "-e",
        f".[{extra}]" if extra else ".",
    ]
    output = ""
    with subprocess.Popen(
        pip, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace"
    ) as process:
        for line in process.stdout or ():
            say(line.rstrip())
            output += line
    if process.returncode:
        sys.exit(f"Could not install the dependencies. {advice_after(output)}")


def advice_after(pip_output: str) -> str:
    # Asked first, since with no network pip also says that it found no release.
    if re.search(r"connection broken|ConnectionError|[Ff]ailed to connect|timed out", pip_output):
        return "Check the network and run this again."
    if missing := re.search(r"No matching distribution found for ([\w.-]+)", pip_output):
        system = f"Python {platform.python_version()} on {sysconfig.get_platform()}"
        return f"pip found no {missing[1]} for {system}. docs/install.md lists the systems that will do."
    return "Its cause is in the message above."


def prepare_venv(extra: str) -> None:
    """A record lists the requirements already met, so that an up-to-date launch touches no network."""
    import tomllib

    if not venv_works():
        if not importlib.util.find_spec("ensurepip"):
            install_system_packages([f"python3.{sys.version_info.minor}-venv"])
        if not succeeds(sys.executable, "-m", "venv", "--clear", VENV):
            sys.exit("Could not create .venv: see the message above.")
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = project["optional-dependencies"]
    wanted = {*project["dependencies"], *extras.get(extra, ())}
    record = VENV / "requirements-met.txt"
    met = set(record.read_text(encoding="utf-8").splitlines() if record.exists() else ())
    if wanted <= met:
        return
    say("Setting up .venv. This needs the network once and takes a minute or two.")
    install(extra)
    still_met = met & wanted.union(*extras.values())  # one that was replaced may no longer be
    record.write_text("\n".join(sorted(wanted | still_met)), encoding="utf-8")


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Theta Lab needs Python {}.{} or later.".format(*OLDEST_PYTHON))
    task = arguments[0] if arguments else ""
    extra, commands = TASKS.get(task, ("", []))
    if task not in ("fit", "lint"):
        install_system_packages([package for library, package in LIBRARIES.items() if not loads(library)])
    if task == "bundle":
        install_system_packages(missing_for_bundle())
    prepare_venv(extra)
    if not commands:
        app = [str(PYTHON), str(ROOT / "main.py"), *arguments]
        # Becoming the app lets signals reach it. Windows has no true exec.
        return subprocess.call(app) if os.name == "nt" else os.execv(PYTHON, app)
    # The .venv of a moved or copied checkout still points at the old place.
    os.environ["PYTHONPATH"] = os.pathsep.join(str(ROOT / root) for root in ("engine", "gui", "resources"))
    statuses = [subprocess.call([PYTHON, *command, *arguments[1:]], cwd=ROOT) for command in commands]
    return int(any(statuses))


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
