"""Fits the head that tells bare abuse from a rude point. It holds for one encoder only."""

from pathlib import Path
from typing import Any

import torch
from safetensors.torch import save
from torch.nn.functional import softplus

from skgtool.corpus.passages import cell_sentences
from skgtool.corpus.starter_styles import STARTERS
from skgtool.monitor import Monitor
from skgtool.scoring import encoder
from skgtool.scoring.abuse import HEAD, sentence_vectors
from skgtool.training.data import DATA
from skgtool.training.style_rows import pairs_of

_PENALTY = 0.03
_REPEATS = 3  # of the rows that were written for this head


def train_abuse_head(monitor: Monitor) -> None:
    """Writes it beside the shipped encoder, whose vectors it reads."""
    bare, pointed = _sentences()
    vectors = torch.from_numpy(sentence_vectors([*bare, *pointed], monitor))
    signs = torch.tensor([-1.0] * len(bare) + [1.0] * len(pointed))
    importance = torch.where(signs < 0, len(pointed) / len(bare), 1.0)
    head = torch.zeros(vectors.shape[1] + 1, requires_grad=True)
    solver = torch.optim.LBFGS([head], max_iter=100, line_search_fn="strong_wolfe")

    def loss() -> Any:
        solver.zero_grad()
        total = softplus(signs * (vectors @ head[:-1] + head[-1])) @ importance
        total += _PENALTY * head[:-1].square().sum()
        total.backward()
        return total

    solver.step(loss)
    data = save({"head": head.detach()}, {"encoder": encoder.identity()})
    (encoder.SHIPPED / HEAD).write_bytes(data)


def _sentences() -> tuple[list[str], list[str]]:
    """A sentence that has a neutral rewrite makes a point."""
    bare, pointed = (_lines(DATA / "abuse" / name) for name in ("bare.txt", "pointed.txt"))
    abusive = [text for text in _lines(DATA / "styles/abuse.txt") if text not in pointed]
    pairs = pairs_of(next(each for each in STARTERS if each.name == "neutral"))
    rewritten = sorted({old for old, new in pairs if old != new and len(cell_sentences(old)) == 1})
    return abusive + bare * _REPEATS, rewritten + pointed * _REPEATS


def _lines(file: Path) -> list[str]:
    return file.read_text("utf-8").splitlines()
