"""Marks a test by the fixtures that it uses, for `make test-quick`, and runs long files first."""

import pytest

MARKERS = {
    "tiny": "model",
    "gguf": "model",
    "llama_extra": "model",
    "llama_server": "server",
    "x_server": "server",
    "resident": "server",
    "origin": "server",
    "chromium": "browser",
    "terminal": "terminal",
    "neovim": "editor",
    "anyio_backend": "terminal",  # only tests that drive the Textual app are async
}


def pytest_itemcollected(item):
    for fixture in MARKERS.keys() & set(item.fixturenames):
        item.add_marker(getattr(pytest.mark, MARKERS[fixture]))


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Files are handed out whole, so a long one that came last would leave the other cores idle."""
    marks = {"slow", *MARKERS.values()}
    long = {item.path for item in items if any(map(item.get_closest_marker, marks))}
    items.sort(key=lambda item: item.path not in long)
