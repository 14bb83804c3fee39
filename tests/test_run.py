"""run.py and main.py as a user meets them, in a small checkout whose pip only takes notes."""

import json
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses shell scripts and Linux's displays")

NOTING_PIP = """
import os, sys
print("pip", *sys.argv[1:], "in", os.getcwd())
print(os.environ.get("PIP_SAYS", ""), file=sys.stderr)
sys.exit(int(os.environ.get("PIP_STATUS", 0)))
"""
ECHOING_APP = """
import json, os, sys
print(json.dumps([os.getcwd(), *sys.argv[1:]]))
sys.exit(int(os.environ.get("APP_STATUS", 0)))
"""


class Checkout:
    def __init__(self, folder):
        self.folder = folder
        venv.create(folder / ".venv", symlinks=True)
        self.add_module("pip", NOTING_PIP)
        self.add_module("pytest", "import os; print(os.environ['PYTHONPATH'])")
        shutil.copy(ROOT / "run.py", folder)
        (folder / "main.py").write_text(ECHOING_APP)
        self.require("numpy>=1")

    def add_module(self, name, program):
        package = next(self.folder.glob(".venv/lib/*/site-packages")) / name
        package.mkdir(exist_ok=True)
        (package / "__main__.py").write_text(program)

    def require(self, requirement):
        (self.folder / "pyproject.toml").write_text(
            f'[project]\ndependencies = ["{requirement}"]\n'
            'optional-dependencies = {test = ["pytest"], lint = ["ruff"]}'
        )

    def run(self, *arguments, **variables):
        command = [sys.executable, self.folder / "run.py", *arguments]
        # With no PATH there is no apt-get to change this machine.
        options = {"env": {"PATH": "", **variables}, "cwd": self.folder.parent, "timeout": 60}
        return subprocess.run(command, capture_output=True, text=True, **options)

    def installs(self, *arguments):
        return "pip install" in self.run(*arguments).stderr


@pytest.fixture
def checkout(tmp_path):
    return Checkout(tmp_path / "theta lab")


def test_the_app_gets_the_arguments_the_folder_and_stdout_to_itself(checkout):
    result = checkout.run("fit", "../my data.csv", "--x", "", APP_STATUS="2")
    assert json.loads(result.stdout) == [str(checkout.folder.parent), "fit", "../my data.csv", "--x", ""]
    assert "Setting up" in result.stderr
    assert result.returncode == 2


def test_each_set_of_requirements_is_installed_once(checkout):
    tasks = ("test", "fit", "lint", "test", "lint")
    assert [checkout.installs(task) for task in tasks] == [True, False, True, False, False]


def test_a_changed_requirement_is_installed_and_so_is_a_change_back(checkout):
    for requirement in ("numpy<2", "numpy>=2", "numpy<2"):
        checkout.require(requirement)
        assert checkout.installs()


NO_RELEASE = "ERROR: No matching distribution found for PySide6-Essentials<6.13,>=6.12.1"


@pytest.mark.parametrize(
    ("pip_says", "advice"),
    [
        (f"WARNING: Retrying after connection broken by 'NewConnectionError'\n{NO_RELEASE}", "the network"),
        (NO_RELEASE, "found no PySide6-Essentials for Python 3."),
        ("ERROR: [Errno 28] No space left on device", "message above"),
    ],
)
def test_a_failed_install_names_its_cause_starts_nothing_and_is_tried_again(checkout, pip_says, advice):
    result = checkout.run(PIP_STATUS="1", PIP_SAYS=pip_says)
    assert (result.returncode, result.stdout) == (1, "")
    assert pip_says in result.stderr
    last = result.stderr.splitlines()[-1]
    assert advice in last
    assert ("network" in last) == ("network" in advice)
    assert checkout.installs()


def test_pip_is_not_given_a_folder_name_that_it_would_read_as_extras(tmp_path):
    folder = tmp_path / "lab [2027]"
    assert f" -e .[test] in {folder}\n" in Checkout(folder).run("test").stderr


def test_a_moved_checkout_needs_no_network_and_tests_its_own_code(checkout):
    checkout.run("test")
    checkout.folder = checkout.folder.rename(checkout.folder.with_name("moved"))
    result = checkout.run("test")
    assert result.stderr == ""
    assert result.stdout.startswith(str(checkout.folder / "engine"))


def test_one_failing_linter_fails_the_task_and_the_rest_still_run(checkout):
    checkout.add_module("ruff", "")
    checkout.add_module("mypy", "print('mypy ran')")
    checkout.add_module("importlinter", "")
    linter = next(checkout.folder.glob(".venv/lib/*/site-packages/importlinter"))
    (linter / "cli.py").write_text("def lint_imports_command(): pass")
    assert checkout.run("lint").returncode == 0
    checkout.add_module("ruff", "raise SystemExit(1)")
    result = checkout.run("lint")
    assert (result.returncode, result.stdout) == (1, "mypy ran\n")


@pytest.fixture
def launcher(monkeypatch):
    monkeypatch.syspath_prepend(ROOT)
    import run

    return run


def test_a_venv_made_by_too_old_a_python_counts_as_broken(launcher, checkout, monkeypatch):
    monkeypatch.setattr(launcher, "PYTHON", checkout.folder / ".venv/bin/python")
    monkeypatch.setattr(launcher, "OLDEST_PYTHON", (3, sys.version_info.minor + 1))
    assert not launcher.venv_works()


def test_a_venv_that_lost_its_python_or_its_packages_counts_as_broken(launcher, checkout, monkeypatch):
    python = checkout.folder / ".venv/bin/python"
    monkeypatch.setattr(launcher, "PYTHON", python)
    assert launcher.venv_works()
    shutil.rmtree(checkout.folder / ".venv/lib")
    assert not launcher.venv_works()
    python.unlink()
    assert not launcher.venv_works()


@pytest.mark.parametrize(
    ("user", "typed", "installer"),
    [(0, None, "env"), (1000, "y\n", "sudo"), (1000, "\n", None), (1000, "\x04", None), (1000, None, None)],
)
def test_only_root_or_a_yes_installs_system_packages(
    launcher, tmp_path, monkeypatch, capfd, user, typed, installer
):
    for program in ("apt-get", "env", "sudo"):
        (tmp_path / program).write_text(f'#!/bin/sh\necho "ran {program} $*"')
        (tmp_path / program).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(os, "geteuid", lambda: user)
    keyboard_end, program_end = os.openpty()
    with os.fdopen(keyboard_end, "wb", buffering=0) as keyboard, os.fdopen(program_end) as terminal:
        if typed:
            keyboard.write(typed.encode())
            monkeypatch.setattr(sys, "stdin", terminal)
        launcher.install_system_packages(["libegl1"])
    printed, said = capfd.readouterr()
    last = said.splitlines()[-1]
    assert printed == ""
    assert last.startswith(f"ran {installer} " if installer else "An administrator")
    assert " install " in last and last.endswith(" libegl1")


@pytest.mark.parametrize("platform", ["", "xcb", "no-such-platform"])
def test_with_no_display_the_app_says_so_in_one_line(tmp_path, platform):
    variables = {"XDG_RUNTIME_DIR": str(tmp_path), "QT_QPA_PLATFORM": platform, "LANG": "C.UTF-8"}
    command = [sys.executable, ROOT / "main.py"]
    result = subprocess.run(command, env=variables, capture_output=True, text=True, timeout=60)
    assert result.returncode == 1
    (line,) = result.stderr.splitlines()
    assert line.startswith("thetalab: There is no display")
