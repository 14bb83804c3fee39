"""The parts of the portable build's recipe that can be tried without building it."""

import importlib
import plistlib
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest


@pytest.fixture
def recipe(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).resolve().parents[1] / ".bundle")
    return importlib.import_module


def test_the_mac_app_owns_the_type_that_it_declares_for_our_files(recipe):
    from thetalab.saving import SUFFIX

    plist = plistlib.loads(plistlib.dumps(recipe("descriptions").info_plist()))
    (declared,) = plist["UTExportedTypeDeclarations"]
    assert declared["UTTypeTagSpecification"]["public.filename-extension"] == [SUFFIX[1:]]
    owned = [each for each in plist["CFBundleDocumentTypes"] if each["LSHandlerRank"] == "Owner"]
    assert [each["LSItemContentTypes"] for each in owned] == [[declared["UTTypeIdentifier"]]]


def test_the_oldest_macos_is_that_of_the_most_demanding_wheel(recipe):
    wheels = [
        "Tag: py3-none-any",
        "Tag: cp315-cp315-macosx_10_9_x86_64\nTag: cp315-cp315-macosx_26_0_arm64",
        "Tag: cp310-abi3-macosx_15_0_universal2",
    ]
    assert recipe("descriptions").oldest_macos(wheels) == "15.0"


@pytest.mark.parametrize(
    ("library", "covered"),
    [
        *[(name, True) for name in ("python311.dll", "DLLs/_bz2.pyd", "libffi-8.dll", "liblzma.5.dylib")],
        *[(name, False) for name in ("DLLs/libcrypto-3.dll", "libzstd.so.1", "libpng16.dll")],
    ],
)
def test_only_pythons_own_libraries_are_covered_by_its_notices(recipe, library, covered):
    assert recipe("notices").is_pythons_own(Path(library)) == covered


@pytest.mark.skipif(not shutil.which("gio"), reason="needs GLib's launcher")
@pytest.mark.skipif(sys.platform != "linux", reason="desktop entries are Linux's")
def test_a_registered_build_is_started_with_the_file_wherever_it_is(recipe, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    folder, given = tmp_path / 'my "lab" $HOME \\ 100%', tmp_path / "given"
    folder.mkdir()
    (folder / "start.sh").write_text(f'echo "$1" >{given}.part; mv {given}.part {given}')
    entry, lecture = tmp_path / "data/applications/thetalab.desktop", tmp_path / "week 3.thetalab"
    recipe("file_type").register(folder)
    subprocess.run(["gio", "launch", entry, lecture], check=True, timeout=60)
    for _ in range(600):
        if given.exists():
            break
        time.sleep(0.05)
    assert given.read_text() == f"{lecture}\n"
    recipe("file_type").unregister(folder)
    assert list((tmp_path / "data").rglob("*thetalab*")) == []
