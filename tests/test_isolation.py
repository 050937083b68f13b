import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
PROBE = """
from skgtool.files import cache_folder, default_database

def test_writing(tmp_path):
    (cache_folder("events") / "written").touch()
    assert not (cache_folder() / "kept").exists()
    assert default_database().name == "skgtool.db"
    default_database().parent.mkdir(exist_ok=True)
    default_database().touch()
"""


def test_a_test_run_leaves_the_users_folders_alone(tmp_path):
    user = tmp_path / "user"
    user.mkdir()
    (user / "kept").touch()
    (tmp_path / "test_probe.py").write_text(PROBE)
    folders = {"SKGTOOL_CACHE": user, "SKGTOOL_DATA": user, "SKGTOOL_DB": user / "mine.db"}
    subprocess.run(
        [sys.executable, "-m", "pytest", "-p", "tests.isolation", "--basetemp=scratch"],
        cwd=tmp_path,
        env={**os.environ, **folders, "PYTHONPATH": ROOT, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
        check=True,
    )
    assert list(user.iterdir()) == [user / "kept"]
