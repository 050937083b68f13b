"""A real Ollama, whose model has a chat template and settings of its own."""

import os
import shutil
import socket
import subprocess
from dataclasses import replace

import pytest

from skgtool import Monitor, SkgError
from skgtool.backends.base import Completion, Decoding, Request
from tests.backends.conftest import once_loaded
from tests.backends.watching import Listener, load, texts

pytestmark = pytest.mark.model

COUNTING = Request("1, 2, 3, 4, 5,", max_tokens=9)
MODELFILE = '''FROM {}
TEMPLATE """<|im_start|>user
{{{{ .Prompt }}}}<|im_end|>
<|im_start|>assistant
"""
PARAMETER stop "7"
PARAMETER repeat_penalty 5
PARAMETER num_ctx 512
PARAMETER num_thread 1
'''


@pytest.fixture(scope="module")
def backend(request, tmp_path_factory):
    if not shutil.which("ollama"):
        pytest.skip("ollama is not on PATH")
    home = tmp_path_factory.mktemp("ollama")
    (home / "Modelfile").write_text(MODELFILE.format(request.getfixturevalue("gguf")))
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"http://127.0.0.1:{free.getsockname()[1]}"
    own = {"HOME": home, "OLLAMA_HOST": address, "OLLAMA_NO_CLOUD": "1"}
    options = {"env": {"PATH": os.environ["PATH"], **own}, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(["ollama", "serve"], stdout=subprocess.DEVNULL, **options) as server:
        try:
            once_loaded(address, "api/version")
            subprocess.run(["ollama", "create", "smol"], cwd=home, check=True, **options)
            yield load(f"{address}#smol")
        finally:
            server.terminate()  # so that it stops its runner too


def test_a_prompt_is_continued_and_not_answered(backend):
    answers = backend.generate([COUNTING, replace(COUNTING, stop=(", 8",))], Monitor())
    assert answers == [Completion(" 6, 7, 8,", finished=False), Completion(" 6, 7")]


def test_seeds_and_the_repetition_penalty_are_honoured(backend):
    story = Request("Once upon a time", 6, decoding=Decoding(1.0, 0.95))
    texts(backend, [story])  # a prompt that it has cached is rounded differently
    first, other, again = (texts(backend, [replace(story, seed=seed)]) for seed in (1, 2, 1))
    assert first == again != other
    listener = Listener()
    penalised = replace(COUNTING, decoding=Decoding(repetition_penalty=5))
    assert backend.generate([penalised], listener)[0].text != " 6, 7, 8,"
    assert listener.warnings == []


def test_a_prompt_that_is_too_long_is_refused_and_not_cut(backend):
    with pytest.raises(SkgError, match=r"too long.*reads 512 tokens"):
        texts(backend, [Request("so " * 600)])


def test_a_model_that_loops_gives_an_unfinished_answer(backend):
    looping = Request("0000", max_tokens=60, decoding=Decoding(repetition_penalty=0.01))
    [answer] = backend.generate([looping], Monitor())
    assert set(answer.text) == {"0"} and len(answer.text) < 60 and not answer.finished
