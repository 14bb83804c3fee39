"""Replacing a file keeps what the user has set on it."""

import os
import stat
import sys

import pytest

from thetalab.base.atomic_write import WriteError, replacing

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such thing")


def write(path):
    with replacing(path) as scratch:
        scratch.write_text("new")


@pytest.fixture
def path(tmp_path):
    (tmp_path / "a.txt").write_text("old")
    return tmp_path / "a.txt"


def test_a_read_only_file_is_left_alone(path):
    path.chmod(0o444)
    with pytest.raises(WriteError, match="”: it is read-only"):
        write(path)
    assert path.read_text() == "old"
    assert not list(path.parent.glob("*.part"))


def test_a_file_that_only_its_owner_may_write_is_left_alone(path, monkeypatch):
    monkeypatch.setattr(os, "access", lambda _, mode: mode != os.W_OK)  # as another user is answered
    with pytest.raises(WriteError, match="read-only"):
        write(path)
    assert path.read_text() == "old"


@posix_only
@pytest.mark.parametrize("mode", [0o600, 0o664, 0o755])
def test_the_mode_is_kept(path, mode):
    path.chmod(mode)
    write(path)
    assert (path.read_text(), stat.S_IMODE(path.stat().st_mode)) == ("new", mode)


@posix_only
def test_a_link_stays_a_link_and_its_file_is_written(path):
    link = path.with_name("link.txt")
    link.symlink_to(path)
    write(link)
    assert (link.is_symlink(), path.read_text()) == (True, "new")


@posix_only
def test_a_pipe_is_not_replaced_by_a_file(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(WriteError, match="not a file"):
        write(tmp_path / "pipe")
    assert (tmp_path / "pipe").is_fifo()


@posix_only
def test_the_file_is_synced_before_the_rename_and_its_folder_after(path, monkeypatch):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda file: synced.append((os.fstat(file).st_ino, path.read_text())))
    write(path)
    assert synced == [(path.stat().st_ino, "old"), (path.parent.stat().st_ino, "new")]
