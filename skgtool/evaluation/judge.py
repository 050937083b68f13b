"""A classifier that says whether a text has the target style."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from skgtool.evaluation.batches import batches_by_length, encode
from skgtool.monitor import Monitor
from skgtool.text.tokens import bare_words

if TYPE_CHECKING:
    from skgtool.backends.pretrained import Pretrained

CLASSIFIER = "AutoModelForSequenceClassification"


def bare_text(text: str) -> str:
    """What a tuned judge reads. Shown case, spacing or apostrophes, it would learn those."""
    return " ".join(bare_words(text))


@dataclass(frozen=True)
class Judge:
    name: str  # with its digest or revision
    loaded: "Pretrained"
    label: int  # the target style's
    reads_bare: bool = False
    accuracy: float | None = None  # on rows that it never saw, 0 to 100

    @property
    def signature(self) -> str:
        label = self.loaded.model.config.id2label[self.label]
        return f"judge:{self.name}|label:{label}|text:{'bare' if self.reads_bare else 'as-is'}"

    def accepts(self, texts: Sequence[str], monitor: Monitor) -> list[bool]:
        """Whether each text is classified as the target style. An empty text never is."""
        import torch

        read = [bare_text(text) if self.reads_bare else text.strip() for text in texts]
        labels: dict[str, int] = {}
        for batch in batches_by_length(read, "Judging style", monitor):
            with torch.inference_mode():
                logits = self.loaded.model(**encode(self.loaded, batch)).logits
            labels.update(zip(batch, logits.argmax(dim=-1).tolist(), strict=True))
        return [bool(text) and labels[text] == self.label for text in read]

    def accuracy_on(
        self, sources: Sequence[str], targets: Sequence[str], monitor: Monitor
    ) -> float | None:
        """Balanced accuracy in per cent, so 50 is chance however many texts each style has."""
        if not sources or not targets:
            return None
        found = sum(self.accepts(targets, monitor)) / len(targets)
        mistaken = sum(self.accepts(sources, monitor)) / len(sources)
        return 50 * (found + 1 - mistaken)
