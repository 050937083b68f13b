import shutil

import pytest

from tests.promises.interface import FIXTURES


@pytest.fixture
def old_db(db, tmp_path, monkeypatch):
    """A copy of the database that release 0.1.0 wrote, in an empty working folder."""
    monkeypatch.chdir(tmp_path)
    return shutil.copyfile(FIXTURES / "format-1.db", db)
