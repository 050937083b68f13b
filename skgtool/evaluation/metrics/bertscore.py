"""BERTScore F1 (Zhang et al. 2020) against a row's best reference: no idf, not rescaled."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from skgtool.evaluation.batches import encode
from skgtool.evaluation.metrics.base import Instruments, Metric, Numbers, Texts

if TYPE_CHECKING:
    from skgtool.backends.pretrained import Pretrained

# The layers that the metric's authors chose. Any other model gives its last.
_LAYERS = {"roberta-base": 10, "roberta-large": 17, "distilroberta-base": 5}
_ROWS_A_BATCH = 16


class _BertScore(Metric):
    title = "BERTScore"
    needs_references = True

    def signature(self, texts: Texts, instruments: Instruments) -> str:
        name = instruments.options.bertscore_model
        loaded = instruments.model(name, "AutoModel")
        return f"model:{name}@{loaded.revision}|layer:{_layer(name, loaded)}|idf:no|rescaled:no"

    def statistics(self, texts: Texts, instruments: Instruments) -> list[Numbers]:
        name = instruments.options.bertscore_model
        loaded = instruments.model(name, "AutoModel")
        rows = list(zip(texts.outputs, texts.references, strict=True))
        statistics: list[Numbers] = []
        for start in range(0, len(rows), _ROWS_A_BATCH):
            instruments.monitor.progress("Measuring BERTScore", start, len(rows))
            batch = rows[start : start + _ROWS_A_BATCH]
            distinct = sorted({text for output, others in batch for text in (output, *others)})
            vectors = _vectors(loaded, _layer(name, loaded), distinct)
            for output, references in batch:
                scores = [_f1(vectors[output], vectors[other]) for other in references]
                statistics.append((100 * max(scores), 1) if scores else (0, 0))
        instruments.monitor.show("Measuring BERTScore", len(rows), len(rows))
        return statistics


def _layer(name: str, loaded: "Pretrained") -> int:
    return _LAYERS.get(name.rpartition("/")[2]) or int(loaded.model.config.num_hidden_layers)


def _vectors(loaded: "Pretrained", layer: int, texts: Sequence[str]) -> dict[str, Any]:
    """Unit vectors for each text's tokens, the opening and the closing one included."""
    import torch

    # After a space, RoBERTa reads a first word as it reads any other.
    lead = " " if loaded.model.config.model_type == "roberta" else ""
    batch = encode(loaded, [lead + text.strip() if text.strip() else "" for text in texts])
    with torch.inference_mode():
        states = loaded.model(**batch, output_hidden_states=True).hidden_states[layer]
    units = torch.nn.functional.normalize(states.float(), dim=-1)
    masks = batch["attention_mask"].bool()
    return {text: units[at][masks[at]] for at, text in enumerate(texts)}


def _f1(output: Any, reference: Any) -> float:
    """Greedy-matching F1. The opening and closing tokens may be matched, but are not scored."""
    if min(len(output), len(reference)) <= 2:
        return 0.0
    similarity = output @ reference.T
    precision = similarity[1:-1].amax(dim=1).mean().item()
    recall = similarity[:, 1:-1].amax(dim=0).mean().item()
    return float(2 * precision * recall / (precision + recall)) if precision * recall > 0 else 0.0


BERTSCORE = _BertScore()
