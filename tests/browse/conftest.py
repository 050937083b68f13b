import asyncio
import shutil
from contextlib import closing

import pytest
from datasette.app import Datasette

from skgtool.store.database import Database
from tests.browse.sample import fill
from tests.browse.serving import browsing


@pytest.fixture(scope="session")
def sample(tmp_path_factory):
    """Tests only read it. Its path has every character that a URI gives a meaning."""
    path = tmp_path_factory.mktemp("browse") / "odd #1?%20" / "my #1?.db"
    with closing(Database(path)) as database:
        fill(database)
    return path


@pytest.fixture
def database(db):
    with closing(Database(db)) as opened:
        yield opened


@pytest.fixture
def datasette():
    """Makes a plain Datasette in this process, and gives a function that gets its pages."""
    with asyncio.Runner() as runner:

        def start(*paths, **options):
            client = Datasette([str(path) for path in paths], **options).client
            return lambda address: runner.run(client.get(address))

        yield start


@pytest.fixture(scope="session")
def origin(sample):
    with browsing(sample) as server:
        yield server.origin


@pytest.fixture(scope="module")
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        pytest.skip("Chromium is not on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def page(chromium, origin):
    """The home page. A console error, a dialog or a request to another host fails the test."""
    faults = []
    with chromium.new_context(viewport={"width": 1280, "height": 900}) as context:
        page = context.new_page()
        page.on("console", lambda said: said.type == "error" and faults.append(said.text))
        page.on("pageerror", faults.append)
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda sent: sent.url.startswith(origin) or faults.append(sent.url))
        page.goto(f"{origin}/-/skg")
        yield page
    assert faults == []
