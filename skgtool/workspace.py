"""The API that every front end calls: one database, and what can be done with it."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace as changed
from difflib import get_close_matches
from pathlib import Path
from typing import TYPE_CHECKING, Self

from skgtool.corpus.examples import Corpus, Example
from skgtool.corpus.starter_styles import STARTERS, Starter
from skgtool.errors import SkgError
from skgtool.files import cache_folder, default_database, expanded
from skgtool.graph.parts import BUILDER_VERSION, BuildOptions
from skgtool.library import Library, starter_record
from skgtool.monitor import Monitor
from skgtool.store import graphs as stored
from skgtool.store.database import Database
from skgtool.store.graphs import GraphInfo
from skgtool.styles.record import Style, combined

if TYPE_CHECKING:
    from skgtool.backends.base import Backend
    from skgtool.documents.document import Document
    from skgtool.jobs.rewriter import Rewriter
    from skgtool.store.lookups import StoredGraph
    from skgtool.strategies.direction import Direction
    from skgtool.strategies.results import Inspection, Marker, Rewrite, StyleScore
    from skgtool.strategies.settings import Settings
    from skgtool.training.style import Training

Location = str | os.PathLike[str]


class Workspace:
    """Cheap to open: use one for each thread. Loaded models are shared by the process."""

    def __init__(
        self,
        db: Location | None = None,
        *,
        monitor: Monitor | None = None,
        backend: "Backend | None" = None,
    ) -> None:
        self.monitor = monitor or Monitor()
        self.database = Database(expanded(db or default_database()))
        self._backend = backend
        self._library = Library(self.database, self.monitor)
        self._starter_cache: Database | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.database.close()
        if self._starter_cache:
            self._starter_cache.close()

    def graphs(self) -> list[GraphInfo]:
        """The graphs that are built. `STARTERS` has those that are built on first use."""
        return stored.list_graphs(self.database)

    def styles(self) -> list[str]:
        """Every style that `to` may name."""
        pairs = [graph.styles for graph in self.graphs()] + [s.styles for s in STARTERS]
        own = [style.name for style in self.own_styles()]
        return list(dict.fromkeys([*own, *(style for pair in pairs for style in reversed(pair))]))

    def own_styles(self) -> list[Style]:
        """The user's records: styles of their own, and additions to others."""
        return self._library.records()

    def style(self, name: str, *, whole: bool = False) -> Style:
        """The user's record, which may be empty. With `whole`, all that lies under it too."""
        layers = self._library.layers(name)
        if not layers or layers[0].name not in map(str.lower, self.styles()):
            raise _unknown("style", name, self.styles())
        if not whole:
            return layers[0]
        return combined([*layers, *filter(None, [starter_record(layers[-1].name)])])

    def save_style(self, style: Style, *, replace: bool = False) -> None:
        """Store a record, and build its graph if it has pairs or samples."""
        self._library.save(style, replace=replace)

    def like(
        self,
        style: Style,
        folder: Location,
        settings: "Settings | None" = None,
        *,
        encoding: str = "utf-8",
    ) -> Style:
        """The style with the folder's sentences, some as pairs that the model made. Not stored."""
        from skgtool.rewriting.plain_side import with_samples
        from skgtool.strategies.settings import Settings
        from skgtool.styles.samples import read_samples

        samples = read_samples(expanded(folder), encoding, self.monitor)
        self._library.check(changed(style, samples=tuple(samples)), replace=True)
        return with_samples(style, samples, settings or Settings(), self.monitor, self._backend)

    def remove_style(self, name: str) -> None:
        self._library.remove(name)

    def learn(self, pairs: Iterable[tuple[str, str]], to: str) -> None:
        """Store each (source, rewrite) as a correction of the style."""
        self._library.learn(self.style(to).name, pairs)

    def unlearn(self, to: str, number: int | None = None) -> tuple[str, str]:
        """Forget a correction, counted from 1, or else the last. Returns it."""
        return self._library.unlearn(self.style(to).name, number)

    def build(
        self,
        name: str,
        corpus: Corpus,
        options: BuildOptions | None = None,
        *,
        replace: bool = False,
    ) -> GraphInfo:
        self.check_name(name, replace=replace)
        return self._build(self.database, name, corpus, options or BuildOptions(), replace)

    def check_name(self, name: str, *, replace: bool = False) -> None:
        """Raise now if `build` would refuse the name later."""
        if not name.strip():
            raise SkgError("A graph needs a name.")
        if self.database.read_only:
            raise SkgError(f"{self.database.path} is read-only.", "Name another file with --db.")
        if not replace:
            stored.check_name_is_free(self.database, name)

    def add_examples(
        self, pairs: Iterable[tuple[str, str]], to: str, *, graph: str | None = None
    ) -> GraphInfo:
        """Add (source, rewrite) pairs to the user's graph, or `learn` them over any other."""
        direction = self.direction(to, graph)
        info = direction.graph.info
        if info.starter or self._library.own_graph(info.name):
            self.learn(pairs, to)
            return info
        added = [Example(*(pair if direction.side else pair[::-1])) for pair in pairs]
        corrected = {example.side(1 - direction.side) for example in added}
        kept = [e for e in direction.graph.examples if e.side(1 - direction.side) not in corrected]
        # First, because lookups take the earliest examples that have a word.
        return self.build(info.name, Corpus(info.styles, added + kept), info.options, replace=True)

    def rebuild(self, name: str) -> GraphInfo:
        """Build a graph again from its stored examples, with today's builder."""
        graph = self.graph(name)
        corpus = Corpus(graph.info.styles, list(graph.examples))
        return self.build(graph.info.name, corpus, graph.info.options, replace=True)

    def remove(self, name: str) -> None:
        if not stored.find_graph(self.database, name):
            raise _unknown("graph", name, [graph.name for graph in self.graphs()])
        if self._library.own_graph(name):
            raise SkgError(f"The graph {name!r} is part of a style.", "Use `skgtool style remove`.")
        stored.remove_graph(self.database, name)

    def export_graph(self, name: str, path: Location, *, replace: bool = False) -> None:
        from skgtool.store.transfer import export_graph

        export_graph(self.graph(name), Path(path), self.monitor, replace=replace)

    def import_graph(
        self, path: Location, *, name: str | None = None, replace: bool = False
    ) -> GraphInfo:
        from skgtool.store.transfer import import_graph

        if name is not None:
            self.check_name(name, replace=replace)
        return import_graph(self.database, Path(path), self.monitor, name=name, replace=replace)

    def rewrite(
        self,
        text: "str | Document",
        to: str | None = None,
        settings: "Settings | None" = None,
        *,
        graph: str | None = None,
        format: str | None = None,
        markdown: bool = False,
        lines: bool = False,
    ) -> "Rewrite":
        rewriter = self.rewriter(to, settings, graph=graph)
        return rewriter.rewrite(text, format=format, markdown=markdown, lines=lines)

    def rewriter(
        self,
        to: str | None,
        settings: "Settings | None" = None,
        *,
        graph: str | None = None,
        hold_out: bool = False,
    ) -> "Rewriter":
        """An object for many rewrites. With `hold_out`, no sentence is its own demonstration."""
        from skgtool.jobs.rewriter import Rewriter
        from skgtool.strategies.settings import Settings

        settings = settings or Settings()
        if to is None and not (settings.describe or settings.glossary):
            raise SkgError("No style was named.", "Pass --to STYLE, or --describe it.")
        style = None if to is None else self._library.in_effect(to)
        style = changed(style, corrections=()) if style and hold_out else style
        direction = (
            self.direction(to, graph) if to is not None and self._has_graph(to, graph) else None
        )
        return Rewriter(
            direction, settings, self.monitor, self._backend, hold_out=hold_out, style=style
        )

    def inspect(
        self,
        text: str,
        to: str,
        settings: "Settings | None" = None,
        *,
        graph: str | None = None,
        pairs: int = 0,
    ) -> "Inspection":
        """Each substitution comes with up to `pairs` of the corpus's pairs that show it."""
        from skgtool.strategies.inspection import inspect
        from skgtool.strategies.results import Inspection
        from skgtool.strategies.settings import Settings

        if not self._has_graph(to, graph):
            return Inspection(text, "", (), (), (), "")
        settings = changed(settings or Settings(), strategy="skg")
        return inspect(text, self.direction(to, graph), settings, self.monitor, pairs)

    def highlights(self, text: str, to: str, *, graph: str | None = None) -> "list[Marker]":
        """The words that weigh most in each sentence that scores as the source style."""
        from skgtool.scoring.highlights import highlights

        if not self._has_graph(to, graph):
            return []
        return highlights(text, self.direction(to, graph), self.monitor)

    def score(
        self, texts: Sequence[str], style: str, *, graph: str | None = None
    ) -> "list[StyleScore]":
        """How likely each text is to be in the style, with no language model."""
        from skgtool.scoring.model import StyleModel

        return StyleModel(self.direction(style, graph), self.monitor).explain(texts)

    def train(
        self,
        name: str,
        to: str,
        *,
        minutes: float = 10,
        model: str | None = None,
        device: str | None = None,
        seed: int = 0,
    ) -> "Training":
        from skgtool.training.style import train

        return train(self.direction(to, name), self.monitor, minutes, model, device, seed)

    def graph(self, name: str) -> "StoredGraph":
        """A graph by name. A starter is built if it is absent or out of date."""
        from skgtool.store.lookups import StoredGraph

        info = stored.find_graph(self.database, name)
        starter = next((s for s in STARTERS if s.name == name.lower()), None)
        if starter and not (info and (info.starter is None or _is_current(info, starter))):
            return StoredGraph(*self._starter(starter))
        if info is None:
            names = [graph.name for graph in self.graphs()] + [s.name for s in STARTERS]
            raise _unknown("graph", name, names)
        return StoredGraph(self.database, info)

    def direction(self, to: str, graph: str | None = None) -> "Direction":
        from skgtool.strategies.direction import Direction

        if not self._has_graph(to, graph):
            raise SkgError(
                f"The style {to!r} has no graph.", "Give it pairs, or let it extend another style."
            )
        style, graph = self._library.resolve_graph(to, graph)
        chosen = self.graph(graph or self._graph_with(style))
        styles = [name.lower() for name in chosen.info.styles]
        if style not in styles:
            raise SkgError(
                f"The graph {chosen.info.name!r} has no style {to!r}.",
                f"Its styles are {' and '.join(chosen.info.styles)}.",
            )
        return Direction(chosen, styles.index(style))

    def _has_graph(self, to: str, graph: str | None) -> bool:
        """Whether the style has a graph. One that is only described has none."""
        return bool(graph) or self._library.has_graph(to)

    def _graph_with(self, style: str) -> str:
        own = [g.name for g in self.graphs() if not g.starter and style in map(str.lower, g.styles)]
        if len(own) > 1:
            raise SkgError(
                f"Several graphs have the style {style!r}: {', '.join(own)}.",
                "Pick one with --graph.",
            )
        names = own or [starter.name for starter in STARTERS if style in starter.styles]
        if not names:
            raise _unknown("style", style, self.styles())
        return names[0]

    def _starter(self, starter: Starter) -> tuple[Database, GraphInfo]:
        database = self.database
        if database.read_only:
            self._starter_cache = self._starter_cache or Database(cache_folder() / "starters.db")
            database = self._starter_cache
        info = stored.find_graph(database, starter.name)
        if info is None or not _is_current(info, starter):
            corpus, digest = starter.corpus(), starter.digest()
            info = self._build(database, starter.name, corpus, BuildOptions(), False, digest)
        return database, info

    def _build(
        self,
        database: Database,
        name: str,
        corpus: Corpus,
        options: BuildOptions,
        replace: bool,
        starter: str | None = None,
    ) -> GraphInfo:
        from skgtool.graph.build import build_graph

        graph = build_graph(corpus, options, self.monitor)
        return stored.save_graph(
            database, name, graph, self.monitor, replace=replace, starter=starter
        )


def _is_current(info: GraphInfo, starter: Starter) -> bool:
    return (info.starter, info.builder) == (starter.digest(), BUILDER_VERSION)


def _unknown(what: str, name: str, known: Sequence[str]) -> SkgError:
    close = get_close_matches(name.lower(), known, n=1)
    remedy = f"Did you mean {close[0]!r}?" if close else "`skgtool graphs` lists them."
    return SkgError(f"There is no {what} named {name!r}.", remedy)
