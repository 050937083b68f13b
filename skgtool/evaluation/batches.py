"""Groups texts into batches for the models that judge and score them."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from skgtool.errors import SkgError
from skgtool.monitor import Monitor

if TYPE_CHECKING:
    from skgtool.backends.pretrained import Pretrained


def batches_by_length(
    texts: Sequence[str], task: str, monitor: Monitor, characters: int = 2000
) -> Iterator[list[str]]:
    """Each distinct text once, among texts of like length, so that little is padding."""
    ordered = sorted(set(texts), key=lambda text: (-len(text), text))
    done = 0
    while done < len(ordered):
        monitor.progress(task, done, len(ordered))
        size = max(1, characters // max(len(ordered[done]), 20))
        yield ordered[done : done + size]
        done += size
    monitor.show(task, len(ordered), len(ordered))


def encode(loaded: "Pretrained", texts: Sequence[str], **options: Any) -> Any:
    """A padded batch for an encoder, on its device."""
    if loaded.tokenizer.pad_token is None:
        raise SkgError(
            f"{loaded.model.name_or_path} has no padding token.", "Name a BERT-like model."
        )
    return loaded.tokenizer(
        list(texts),
        padding=True,
        truncation=True,
        return_tensors="pt",
        **{"max_length": min(loaded.tokenizer.model_max_length, 512), **options},
    ).to(loaded.device)
