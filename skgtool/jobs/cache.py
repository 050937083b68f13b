"""Rewritten paragraphs, kept in the cache folder so that a second run needs no model."""

import hashlib
import json
import shutil
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path

from skgtool.backends.base import ModelInfo
from skgtool.documents.sentences import Sentence
from skgtool.files import cache_folder, replacing
from skgtool.strategies.direction import Direction
from skgtool.strategies.results import Alternative, Demonstration, SentenceRewrite
from skgtool.strategies.settings import Settings
from skgtool.styles.record import Style

_KEPT_SECONDS = 30 * 24 * 3600  # since those settings were last used


class ParagraphCache:
    """Results by paragraph. With no `identity` it keeps nothing, and a failed write is ignored."""

    def __init__(self, identity: str | None) -> None:
        self._folder = _opened(identity) if identity else None
        self._seen: dict[str, list[SentenceRewrite] | None] = {}

    def key(self, paragraph: Sequence[Sentence]) -> str:
        return _digest(
            [(s.text, s.protected, s.stands_alone, s.paragraph is None) for s in paragraph]
        )

    def get(self, paragraph: Sequence[Sentence]) -> list[SentenceRewrite] | None:
        """The cached results, or None.

        Each file is read once, so another process cannot change it.
        """
        if self._folder is None:
            return None
        key = self.key(paragraph)
        if key not in self._seen:
            self._seen[key] = _read(self._folder / f"{key}.json")
        return self._seen[key]

    def put(
        self, paragraph: Sequence[Sentence], made: Iterable[SentenceRewrite]
    ) -> list[SentenceRewrite]:
        results = list(made)
        if self._folder is not None:
            self._seen[key := self.key(paragraph)] = results
            with suppress(OSError), replacing(self._folder / f"{key}.json") as scratch:
                scratch.write_text(json.dumps([asdict(each) for each in results]), "ascii")
        return results


def identity(
    settings: Settings,
    direction: Direction | None,
    model: str | None,
    info: ModelInfo | None,
    style: Style | None = None,
) -> str:
    """The settings, style and graph, the model, what was trained for it, and skgtool's own code."""
    parts: list[object] = [replace(settings, demos=None), model, info, style]
    if direction:
        graph = direction.graph.info
        parts += [graph.digest, graph.styles, graph.options, graph.builder, direction.side]
    package = Path(__file__).parents[1]
    paths = [
        package,
        cache_folder() / "trained",
        settings.demos,
        model and Path(model).expanduser(),
    ]
    return _digest([*parts, *(_stamps(path) for path in paths if path)])


def _stamps(path: Path) -> list[tuple[str, int, int]]:
    with suppress(OSError):
        files = sorted(path.rglob("*")) if path.is_dir() else [path]
        own = (file for file in files if file.is_file() and file.suffix != ".pyc")
        return [(file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in own]
    return []


def _digest(parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()


def _opened(identity: str) -> Path:
    folder = cache_folder() / "rewrites" / identity[:32]
    with suppress(OSError):
        folder.parent.mkdir(mode=0o700, exist_ok=True)  # it holds the user's text
        folder.mkdir(exist_ok=True)
        folder.touch()
        for other in folder.parent.iterdir():
            if other.stat().st_mtime < time.time() - _KEPT_SECONDS:
                shutil.rmtree(other)
    return folder


def _read(path: Path) -> list[SentenceRewrite] | None:
    try:
        results = []
        for fields in json.loads(path.read_bytes()):
            fields["demonstrations"] = [Demonstration(**each) for each in fields["demonstrations"]]
            fields["alternatives"] = [Alternative(**each) for each in fields["alternatives"]]
            fields |= {name: tuple(each) for name, each in fields.items() if isinstance(each, list)}
            results.append(SentenceRewrite(**fields | {"seconds": 0.0}))
    except (OSError, ValueError, TypeError, KeyError):
        return None
    return results
