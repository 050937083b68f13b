import os
import subprocess
import sys
from contextlib import ExitStack

import pytest

from skgtool.resident import record
from tests.scripted_server import scripted_server


@pytest.fixture
def resident(workspace, db, tmp_path, monkeypatch):
    """The folder of a resident process that is this test's alone, and is ended after it."""
    monkeypatch.delenv("SKGTOOL_RESIDENT")
    monkeypatch.setenv("SKGTOOL_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("SKGTOOL_DB", str(db))
    yield record.private_folder()
    record.stop()


@pytest.fixture
def model():
    with scripted_server() as served:
        yield served


@pytest.fixture
def start(resident, model):
    """Starts a rewrite of a text by the scripted model, as a terminal would."""
    with ExitStack() as stack:

        def run(text, *options, cwd=None, **variables):
            command = [sys.executable, "-m", "skgtool", "rewrite", text, "--to", "sweet"]
            job = subprocess.Popen(
                [*command, *model.options, *options],
                cwd=cwd,
                env=os.environ | variables,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                text=True,
                process_group=0,
            )
            stack.enter_context(job)
            stack.callback(job.kill)
            return job

        yield run
