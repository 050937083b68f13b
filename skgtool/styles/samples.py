"""The sentences of someone's own writing, as samples of a style."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from skgtool.corpus.documents import read_document
from skgtool.corpus.folders import documents_in
from skgtool.corpus.project import Project
from skgtool.corpus.records import clean, straightened
from skgtool.errors import SkgError
from skgtool.monitor import Monitor
from skgtool.text.language import is_english
from skgtool.text.tokens import bare_words

_FEWEST, _MOST = 10, 1000  # sentences; the style's file holds them all
_SHORTEST, _LONGEST = 4, 40  # words
_TASK = "Reading your text"


def read_samples(path: Path, encoding: str, monitor: Monitor) -> list[str]:
    """The sentences of a document or a folder. An unreadable file in a folder gets a warning."""
    if not path.exists():
        raise SkgError(f"There is no folder {path}.", "Check the path.")
    project, found = Project(), dict[str, None]()
    files = documents_in([path], project)
    for done, file in enumerate(files, 1):
        try:
            found |= dict.fromkeys(_sentences(file, project.settings(file).format, encoding))
        except (SkgError, PermissionError) as error:
            if not path.is_dir():
                raise
            monitor.warn(str(error))
        monitor.progress(_TASK, done, len(files))
    if len(found) < _FEWEST:
        raise SkgError(
            f"{path} has {len(found)} sentences to learn from; a style needs {_FEWEST}.",
            f"Only English prose of {_SHORTEST} to {_LONGEST} words a sentence counts.",
        )
    return evenly_spaced(list(found), _MOST)


def evenly_spaced(texts: Sequence[str], most: int) -> list[str]:
    """Up to `most` texts at even steps, so that no one file stands for the rest."""
    count = min(most, len(texts))
    return [texts[at * len(texts) // count] for at in range(count)]


def _sentences(file: Path, format: str | None, encoding: str) -> Iterator[str]:
    for sentence in read_document(file, format, encoding=encoding).sentences:
        text = straightened(clean(sentence.text))
        fits = _SHORTEST <= len(bare_words(text)) <= _LONGEST
        is_label = sentence.open_ended and not text.endswith((".", "!", "?"))
        if fits and not (is_label or sentence.protected) and is_english(text):
            yield text
