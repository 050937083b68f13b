import gc
import os
import shutil
import subprocess
import sys

import pytest
from hypothesis import settings

from skgtool import Corpus, Example, Workspace
from skgtool.graph.parts import BuildOptions
from tests import encoder
from tests.forking import run_forked

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60)
settings.load_profile("seeded")

PAIRS = [
    ("the food was bad", "the food was good"),
    ("a bad room and a dirty bed", "a good room and a clean bed"),
    ("the dirty towels smelled awful", "the clean towels smelled lovely"),
    ("we hate the slow service", "we love the fast service"),
    ("the slow waiter was rude", "the fast waiter was polite"),
    ("i hate this awful place", "i love this lovely place"),
    ("the rude driver had a bad day", "the polite driver had a good day"),
]


def pytest_collection_finish():
    """Spares the garbage collector from going over the imported libraries again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def scripted_encoder(request):
    """Only a test that is marked as needing a model gets the real encoder."""
    with pytest.MonkeyPatch.context() as patch:
        if not any(map(request.node.get_closest_marker, ("model", "default_model"))):
            encoder.install(patch.setattr)
            patch.setenv(encoder.VARIABLE, "1")
        yield


@pytest.fixture
def db(tmp_path):
    return tmp_path / "test.db"


@pytest.fixture(scope="session")
def reviews():
    return Corpus(("sour", "sweet"), tuple(Example(*pair) for pair in PAIRS))


@pytest.fixture(scope="session")
def _built(tmp_path_factory, reviews):
    path = tmp_path_factory.mktemp("built") / "reviews.db"
    with Workspace(path) as opened:
        opened.build("reviews", reviews, BuildOptions(keep=1))
    return path


@pytest.fixture
def workspace(db, _built):
    """A database with the small graph `reviews`, from sour to sweet."""
    assert not db.exists(), "Ask for `workspace` before any fixture that opens `db`."
    shutil.copyfile(_built, db)
    with Workspace(db) as opened:
        yield opened


@pytest.fixture
def skgtool(db):
    """Runs the real command line on the test's database.

    Python and the libraries read some variables only once, so `env` starts a new interpreter.
    """

    def run(*arguments, stdin=b"", status=0, env=None):
        arguments = list(map(str, arguments))
        given = stdin.encode() if isinstance(stdin, str) else stdin
        environment = {**os.environ, "SKGTOOL_DB": str(db), **(env or {})}
        if env is None:
            done = run_forked(arguments, environment, given)
        else:
            command = [sys.executable, "-m", "skgtool", *arguments]
            done = subprocess.run(command, input=given, capture_output=True, env=environment)
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        return done

    return run


@pytest.fixture(scope="session")
def starters(tmp_path_factory):
    """One database for the starter graphs, so that each is built once."""
    return tmp_path_factory.mktemp("starters") / "starters.db"
