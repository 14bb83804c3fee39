"""Keeping the display awake."""

import ctypes
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest

from thetalab_gui.presenting.awake import display_awake


@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("dbus-monitor"), reason="needs D-Bus")
def test_on_a_bus_of_its_own_it_asks_and_then_leaves(app, tmp_path, monkeypatch, qtbot):
    address, log = f"unix:path={tmp_path}/bus", tmp_path / "log"
    rules = '<allow send_destination="*" eavesdrop="true"/><allow eavesdrop="true"/><allow own="*"/>'
    config = tmp_path / "bus.conf"
    config.write_text(
        f'<busconfig><listen>{address}</listen><policy context="default">{rules}</policy></busconfig>'
    )
    monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", address)
    with subprocess.Popen(["dbus-daemon", f"--config-file={config}"]) as bus, log.open("w") as output:
        try:
            qtbot.waitUntil((tmp_path / "bus").exists)
            monitor = subprocess.Popen(["dbus-monitor", "--address", address], stdout=output)
            qtbot.waitUntil(lambda: "NameLost" in log.read_text())
            with display_awake():
                qtbot.waitUntil(lambda: "org.freedesktop.ScreenSaver; member=Inhibit" in log.read_text())
                assert log.read_text().count("NameLost") == 1
            qtbot.waitUntil(lambda: log.read_text().count("NameLost") == 2)
        finally:
            bus.terminate()
    monitor.wait()


def test_windows_is_asked_and_released(monkeypatch):
    states = []
    kernel = SimpleNamespace(SetThreadExecutionState=lambda flags: states.append(flags.value))
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setattr(sys, "platform", "win32")
    with display_awake():
        assert states == [0x80000003]
    assert states == [0x80000003, 0x80000000]


def test_a_missing_tool_is_passed_over(monkeypatch):
    asked = []

    def missing(command):
        asked.append(command[0])
        raise FileNotFoundError

    monkeypatch.setattr(subprocess, "Popen", missing)
    monkeypatch.setattr(sys, "platform", "darwin")
    with display_awake():
        assert asked == ["/usr/bin/caffeinate"]
