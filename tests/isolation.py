"""Gives each test run its own data and cache folders.

Only two downloads are shared with the user: Hugging Face models and NLTK's data.
"""

import os
import signal
import tempfile
from pathlib import Path

import pytest


@pytest.hookimpl(tryfirst=True)
def pytest_sessionstart(session):
    """Runs before collection, so that it also covers what test modules do on import."""
    import nltk
    from huggingface_hub import constants

    from skgtool import Monitor
    from skgtool.text import nltk_data

    # A shell's background job ignores Ctrl+C, and so would each process that a test interrupts.
    if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.default_int_handler)
    nltk_data.ensure(Monitor())
    scratch = tempfile.TemporaryDirectory(prefix="skgtool-tests-")
    environment = pytest.MonkeyPatch()
    session.config.add_cleanup(scratch.cleanup)
    session.config.add_cleanup(environment.undo)

    for name in list(os.environ):
        if name.startswith("SKGTOOL_") and not name.startswith("SKGTOOL_TEST_"):
            environment.delenv(name)
    environment.setenv("SKGTOOL_RESIDENT", "0")  # tests/resident starts and ends its own
    environment.setenv("NLTK_DATA", os.pathsep.join(nltk.data.path))
    environment.setenv("HF_HUB_CACHE", constants.HF_HUB_CACHE)
    for name in ("SKGTOOL_DATA", "SKGTOOL_CACHE", "XDG_CACHE_HOME", "XDG_CONFIG_HOME"):
        environment.setenv(name, str(Path(scratch.name, name.lower())))
    # Child processes import this checkout, whichever one is installed.
    environment.setenv("PYTHONPATH", str(session.config.rootpath))
