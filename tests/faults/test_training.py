import signal

import pytest

from skgtool.backends.hub import model_folder
from skgtool.monitor import Monitor
from skgtool.rewriting.trained import trained_folder
from tests.faults.process import run
from tests.models import ENCODER_DECODER

pytestmark = pytest.mark.model


@pytest.fixture
def train(workspace, db, tmp_path, monkeypatch):
    """Trains a real T5 of half a million weights once, and gives the command to do so again."""
    from transformers import AutoTokenizer, T5Config, T5ForConditionalGeneration

    AutoTokenizer.from_pretrained(model_folder(ENCODER_DECODER, Monitor())).save_pretrained(
        tmp_path
    )
    config = T5Config(d_model=16, d_kv=8, d_ff=16, num_layers=1, num_heads=1)
    config.decoder_start_token_id = 0
    T5ForConditionalGeneration(config).save_pretrained(tmp_path)
    monkeypatch.setenv("SKGTOOL_CACHE", str(tmp_path / "cache"))
    workspace.train("reviews", "sweet", minutes=0.001, model=str(tmp_path), device="cpu")
    command = ["train", "reviews", "--to=sweet", "--minutes=0.001", "--device=cpu", "--db", db]
    return lambda **fault: run(*command, "--model", tmp_path, watch=tmp_path / "cache", **fault)


def test_a_kill_or_a_full_disk_leaves_the_model_that_was_trained_before(train, workspace):
    def in_use():
        folder = trained_folder(workspace.direction("sweet"))
        return folder.name, {file.name: file.read_bytes() for file in folder.iterdir()}

    old = in_use()
    assert train(stop_at="os.rename").status == -signal.SIGKILL
    assert in_use() == old
    full = train(largest_file=100_000)
    assert full.status == 1 and "space" in full.last_line
    assert in_use() == old
