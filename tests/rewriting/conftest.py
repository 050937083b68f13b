from dataclasses import replace

import pytest

from skgtool import Settings, Workspace
from skgtool.backends import DEFAULT_MODEL
from skgtool.rewriting import checker
from skgtool.rewriting.checker import Verdict
from tests.models import Scripted


@pytest.fixture
def verdicts(monkeypatch):
    """A scripted checker. A rewrite with one of these words is wrong, or unfinished."""
    script = {"wrong": set(), "unfinished": set()}

    def verdict(rewrite):
        words = set(rewrite.replace(".", " ").split()) or {"(nothing)"}
        return Verdict(*(0.9 if words & script[kind] else 0.02 for kind in script))

    monkeypatch.setattr(checker, "check", lambda pairs, *_: [verdict(new) for _, new in pairs])
    return script


@pytest.fixture
def guided(starters, verdicts):
    """Rewrites with a model that gives these answers in turn, and then the last again.

    Returns the rewrite and the requests. With `adapter`, the model passes for the default one.
    """

    def run(text, *answers, to="formal", adapter=True, db=starters, on_text=None, **choices):
        def reply(request):
            answer = answers[min(len(model.requests), len(answers)) - 1]
            return answer(request) if callable(answer) else answer

        model = Scripted(reply)
        if adapter:
            model.info = replace(model.info, name=DEFAULT_MODEL, takes_adapters=True)
        with Workspace(db, backend=model) as workspace:
            rewriter = workspace.rewriter(to, Settings(**choices))
            return rewriter.rewrite(text, on_text=on_text), model.requests

    return run
