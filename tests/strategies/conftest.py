import pytest

from skgtool import Settings, Workspace
from tests.models import Scripted


@pytest.fixture(scope="session")
def starters(tmp_path_factory):
    """One database for the starter graphs, so that each is built once."""
    return tmp_path_factory.mktemp("starters") / "starters.db"


@pytest.fixture
def guided(starters):
    """Rewrites with a model that always gives `answer`. Returns the sentence and the requests."""

    def run(text, answer, to="formal", **choices):
        model = Scripted(answer if callable(answer) else lambda _: answer)
        with Workspace(starters, backend=model) as workspace:
            (result,) = workspace.rewriter(to, Settings(**choices)).rewrite_sentences([text])
        return result, model.requests

    return run
