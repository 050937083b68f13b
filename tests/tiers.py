"""Marks a test by the fixtures that it uses, so that `make test-quick` leaves it out."""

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
