import pytest

from tests.tui.writer import writing


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture(autouse=True)
def own_desk(tmp_path, monkeypatch):
    """Each test has its own folder and preferences, and leaves the desktop's clipboard alone."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("skgtool.tui.preferences.data_folder", lambda: tmp_path / "data")
    monkeypatch.setattr("skgtool.tui.write.result.copy_to_desktop", lambda text: True)
    monkeypatch.delenv("NO_COLOR", raising=False)


@pytest.fixture
async def writer(workspace, db):
    async with writing(db) as writer:
        yield writer
