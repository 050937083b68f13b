"""A replaced file is still the same file."""

import os
import stat
import sys

import pytest

from skgtool.files import replacing

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions")


@pytest.fixture
def path(tmp_path):
    (tmp_path / "a.txt").write_text("old text")
    return tmp_path / "a.txt"


def replace(path, text="new"):
    with replacing(path) as scratch:
        scratch.write_text(text)
        assert stat.S_IMODE(scratch.stat().st_mode) == 0o600
    assert path.read_text() == text and not list(path.parent.glob(".*"))


def test_the_scratch_is_private_and_the_mode_is_kept(path):
    path.chmod(0o640)
    os.utime(path, (0, 0))
    replace(path)
    assert stat.S_IMODE(path.stat().st_mode) == 0o640 and path.stat().st_mtime > 0


@pytest.mark.parametrize("text", ["new", "a text that is longer"])
def test_hard_links_stay_one_file(path, text):
    link = path.with_name("b.txt")
    link.hardlink_to(path)
    replace(path, text)
    assert link.samefile(path)


@pytest.mark.skipif(sys.platform == "win32" or os.geteuid(), reason="needs root")
def test_the_owner_is_kept(path):
    os.chown(path, 1234, 5678)
    replace(path)
    assert (path.stat().st_uid, path.stat().st_gid) == (1234, 5678)


def test_extended_attributes_are_kept(path):
    try:
        os.setxattr(path, "user.tag", b"red")
    except (AttributeError, OSError):
        pytest.skip("needs extended attributes")
    replace(path)
    assert os.getxattr(path, "user.tag") == b"red"
