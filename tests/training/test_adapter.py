"""Adapter training, on a tiny model with random weights."""

import random
from dataclasses import replace

import pytest

from skgtool import Cancelled, Monitor, SkgError
from skgtool.backends.base import ModelOptions, Request
from skgtool.rewriting.prompts import AdapterPrompt

pytestmark = pytest.mark.model

PROMPT = AdapterPrompt("terse")
TEXTS = [("a long way round", "far"), ("at this point in time", "now"), ("yes indeed", "yes")]


@pytest.fixture
def pairs():
    from skgtool.training.packing import TrainingPair

    return [TrainingPair(PROMPT, *each) for each in TEXTS]


def test_a_packed_row_has_the_loss_of_its_pairs_alone(tiny, pairs):
    from skgtool.backends.pretrained import load_pretrained
    from skgtool.training.packing import packed_rows

    loaded = load_pretrained(str(tiny), "AutoModelForCausalLM", Monitor(), device="cpu")

    def loss(some):
        (row,) = packed_rows(some, loaded.tokenizer, random.Random(0))
        return row.loss(loaded.model, "cpu").item()

    assert loss(pairs) == pytest.approx(sum(loss([pair]) for pair in pairs), rel=1e-4)


def test_edits_weigh_more_than_copies():
    from skgtool.training.packing import target_weights

    assert target_weights([1, 2, 3, 4, 5], [1, 9, 3, 5]) == [1, 2, 1, 2]


def test_the_back_end_applies_an_adapter_as_peft_does_and_only_on_request(tiny, pairs, tmp_path):
    import peft
    import torch

    from skgtool.backends import huggingface
    from skgtool.backends.pretrained import load_pretrained
    from skgtool.training.adapter import AdapterTrainer
    from skgtool.training.loop import Schedule

    trainer = AdapterTrainer(str(tiny), "cpu", Monitor())
    trainer.train(pairs, 20, Schedule(0.01), seed=0)
    trainer.save(tmp_path)
    plain = Request(PROMPT.instruction + "Message:", 8, shared=len(PROMPT.instruction))
    backend = huggingface.load(str(tiny), ModelOptions("cpu"), Monitor())
    (before,) = backend.generate([plain], Monitor())
    tuned, after = backend.generate([replace(plain, adapter=tmp_path), plain], Monitor())

    loaded = load_pretrained(str(tiny), "AutoModelForCausalLM", Monitor(), device="cpu")
    tokens = torch.tensor([loaded.tokenizer.encode(plain.prompt)])
    written = peft.PeftModel.from_pretrained(loaded.model, tmp_path).generate(
        tokens, max_new_tokens=8
    )
    assert tuned.text == backend.decode(written[0, tokens.shape[1] :]) != before.text == after.text


def test_an_interrupted_training_goes_on_to_the_same_weights(tiny, pairs, tmp_path, monkeypatch):
    from skgtool.training import loop
    from skgtool.training.adapter import AdapterTrainer

    class Interrupting(Monitor):
        def show(self, task, done, total):
            if task == "Training" and done > 0.4:
                self.cancel()

    def weights(name, monitor):
        trainer = AdapterTrainer(str(tiny), "cpu", monitor)
        trainer.train(pairs, 12, loop.Schedule(0.01, checkpoint=tmp_path / f"{name}.pt"), seed=0)
        trainer.save(tmp_path / name)
        return (tmp_path / name / "adapter_model.safetensors").read_bytes()

    monkeypatch.setattr(loop, "_CHECKPOINT_SECONDS", 0)
    with pytest.raises(Cancelled):
        weights("resumed", Interrupting())
    assert weights("resumed", Monitor()) == weights("whole", Monitor())


def test_a_loss_that_overflows_is_an_error():
    import torch

    from skgtool.training.loop import Schedule, optimise

    model = torch.nn.Linear(1, 1)
    with pytest.raises(SkgError, match="overflowed"):
        optimise(model, [[lambda: model.weight.sum() * float("inf")]], Schedule(1), Monitor())
