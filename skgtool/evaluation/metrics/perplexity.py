"""Fluency. Whether a text's first token is scored differs by paper, and so by metric."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from skgtool.evaluation.batches import batches_by_length
from skgtool.evaluation.metrics.base import Instruments, Metric, Numbers, Texts

if TYPE_CHECKING:
    from skgtool.backends.pretrained import Pretrained

_CAUSAL = "AutoModelForCausalLM"


@dataclass
class _Perplexity(Metric):
    title: str
    model: str
    scores_first: bool = False  # by putting a start token before it
    pooled: bool = False
    lower_is_better = True

    def signature(self, texts: Texts, instruments: Instruments) -> str:
        name = instruments.options.ppl_model or self.model
        revision = instruments.model(name, _CAUSAL).revision
        over = "tokens" if self.pooled else "texts"
        first = "scored" if self.scores_first else "given"
        return f"model:{name}@{revision}|mean:{over}|first-token:{first}|empty:skipped"

    def statistics(self, texts: Texts, instruments: Instruments) -> list[Numbers]:
        name = instruments.options.ppl_model or self.model
        loaded = instruments.model(name, _CAUSAL)
        known = instruments.surprisals.setdefault((name, self.scores_first), {"": (0.0, 0)})
        outputs = [text.strip() for text in texts.outputs]
        due = [text for text in outputs if text not in known]
        for batch in batches_by_length(due, f"Measuring {self.title}", instruments.monitor, 1000):
            known.update(zip(batch, _surprisals(loaded, batch, self.scores_first), strict=True))
        rows = [known[text] for text in outputs]
        if self.pooled:
            return list(rows)
        return [(math.exp(loss / tokens), 1) if tokens else (0, 0) for loss, tokens in rows]

    def score(self, sums: Numbers) -> float | None:
        mean = super().score(sums)
        return math.exp(mean) if self.pooled and mean is not None else mean


def _surprisals(
    loaded: "Pretrained", texts: Sequence[str], scores_first: bool
) -> list[tuple[float, int]]:
    """Each text's negative log-likelihood, and how many tokens that is over."""
    import torch

    tokenizer = loaded.tokenizer
    start = tokenizer.eos_token_id if tokenizer.bos_token_id is None else tokenizer.bos_token_id
    window = getattr(loaded.model.config, "max_position_embeddings", 1024)
    encoded = tokenizer(list(texts), add_special_tokens=False)["input_ids"]
    rows = [([start, *row] if scores_first else row)[:window] for row in encoded]
    longest = max(map(len, rows))
    # Padding goes on the right, where a causal model's real tokens cannot see it.
    ids = torch.tensor([row + [start] * (longest - len(row)) for row in rows], device=loaded.device)
    counts = [max(0, len(row) - 1) for row in rows]
    with torch.inference_mode():
        logits = loaded.model(ids, attention_mask=torch.ones_like(ids), use_cache=False).logits
        losses = [
            torch.nn.functional.cross_entropy(
                logits[at, :count].float(), ids[at, 1 : count + 1], reduction="sum"
            ).item()
            for at, count in enumerate(counts)
        ]
    return list(zip(losses, counts, strict=True))


# As Hugging Face Evaluate's perplexity, which the SKG paper uses.
PPL = _Perplexity("PPL", "openai-community/gpt2", scores_first=True)
# As the scripts of Suzgun et al. (2022), whose figures the ECP paper compares with.
T_PPL = _Perplexity("t-PPL", "openai-community/gpt2-large", pooled=True)
S_PPL = _Perplexity("s-PPL", "openai-community/gpt2-large")
