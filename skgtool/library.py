"""The styles of one database: how a name leads to a record and a graph, and how one is stored."""

from collections.abc import Iterable, Iterator
from dataclasses import replace as changed

from skgtool.corpus.records import clean, style_name
from skgtool.corpus.starter_styles import STARTERS
from skgtool.errors import SkgError
from skgtool.graph.parts import BuildOptions
from skgtool.monitor import Monitor
from skgtool.store import graphs, styles
from skgtool.store.database import Database
from skgtool.store.graphs import GraphInfo
from skgtool.styles.own_corpus import corpus_of
from skgtool.styles.record import ORDINARY, Pair, Style, combined


def starter_record(name: str) -> Style | None:
    found = (
        Style(name, each.aim, each.may_drop, each.may_change)
        for each in STARTERS
        if each.name == name
    )
    return next(found, None)


class Library:
    def __init__(self, database: Database, monitor: Monitor) -> None:
        self._database = database
        self._monitor = monitor

    def records(self) -> list[Style]:
        found = map(self.find, styles.style_names(self._database))
        return [style for style in found if style]

    def find(self, name: str) -> Style | None:
        return styles.find_style(self._database, style_name(name))

    def layers(self, name: str) -> list[Style]:
        """The style, then each that it extends. One with no record has an empty layer."""
        return list(self._layers(self.find(name) or Style(name))) if name.strip() else []

    def in_effect(self, name: str) -> Style | None:
        """The user's record of a style, if any, merged with those that it extends."""
        layers = self.layers(name)
        if not (layers and self.find(name)):
            return None
        if any(each.has_corpus for each in layers) and (starter := starter_record(layers[-1].name)):
            layers.append(starter)
        return combined(layers)

    def resolve_graph(self, name: str, graph: str | None) -> tuple[str, str | None]:
        """The style's name within its graph, and that graph if a record or the user picks one."""
        layers = self.layers(name)
        for layer in layers:
            if layer.has_corpus and (graph is None or graph.lower() == layer.name):
                return layer.name, layer.name
            graph = graph or layer.graph or None
        return layers[-1].name if layers else name, graph

    def has_graph(self, name: str) -> bool:
        """False only for a record that rests on no graph, such as a bare description."""
        root, graph = self.resolve_graph(name, None)
        return bool(graph) or self._is_of_a_graph(root) or not self.find(name)

    def own_graph(self, name: str) -> GraphInfo | None:
        """The graph that was built for the style, unless the user has put another there."""
        info, style = graphs.find_graph(self._database, name), self.find(name)
        is_own = info and style and style.has_corpus and info.styles == (ORDINARY, style.name)
        return info if is_own else None

    def check(self, style: Style, *, replace: bool) -> None:
        """Raise now if `save` would refuse the style later."""
        name = style.name
        if self._database.read_only:
            raise SkgError(f"{self._database.path} is read-only.", "Name another file with --db.")
        if not replace and self.find(name):
            raise SkgError(f"A style named {name!r} exists.", "Pass --replace, or edit it.")
        if (style.has_corpus or style.extends) and _is_a_starter(name):
            raise SkgError(
                f"{name!r} is a starter, which has its own pairs and extends nothing.",
                f"Give your style another name, and let it extend {name}.",
            )
        *_, root = self._layers(style)
        if root is not style and not (self.find(root.name) or self._is_of_a_graph(root.name)):
            raise SkgError(
                f"{name!r} extends {root.name!r}, and there is no such style.",
                "Load or make that one first.",
            )
        if style.graph and not any(style.graph.lower() == each.name for each in STARTERS):
            info = graphs.find_graph(self._database, style.graph)
            if not (info and root.name in map(str.lower, info.styles)):
                raise SkgError(
                    f"There is no graph {style.graph!r} with the style {root.name!r}.",
                    "Build or import it first.",
                )
        if style.has_corpus and name == ORDINARY:
            raise SkgError(f"{name!r} names the text that a style is told from.", "Pick another.")
        if (
            style.has_corpus
            and graphs.find_graph(self._database, name)
            and not self.own_graph(name)
        ):
            raise SkgError(
                f"A graph named {name!r} exists, and the style's own needs that name.",
                "Remove the graph, or pick another name.",
            )

    def save(self, style: Style, *, replace: bool) -> None:
        """The record and its graph, in one transaction. The same corpus is not built again."""
        self.check(style, replace=replace)
        own, stored, graph = self.own_graph(style.name), self.find(style.name), None
        is_built = own and stored and (stored.pairs, stored.samples) == (style.pairs, style.samples)
        if style.has_corpus and not is_built:
            from skgtool.graph.build import build_graph

            graph = build_graph(corpus_of(style), BuildOptions(), self._monitor)
        with self._database.writing():
            self.check(style, replace=replace)
            if graph:
                graphs.save_graph(self._database, style.name, graph, self._monitor, replace=True)
            elif own and not style.has_corpus:
                graphs.remove_graph(self._database, own.name)
            styles.save_style(self._database, style)

    def learn(self, name: str, pairs: Iterable[Pair]) -> None:
        """Store the pairs as corrections. Nothing is built or trained again."""
        new = list(dict.fromkeys((clean(old), clean(rewrite)) for old, rewrite in pairs))
        with self._database.writing():
            style = self.find(name) or Style(name)
            kept = [pair for pair in style.corrections if pair not in new]
            styles.save_style(self._database, changed(style, corrections=(*kept, *new)))

    def unlearn(self, name: str, number: int | None) -> Pair:
        with self._database.writing():
            style = self.find(name) or Style(name)
            kept = list(style.corrections)
            at = len(kept) if number is None else number
            if not 1 <= at <= len(kept):
                what = "corrections" if number is None else f"correction {number}"
                raise SkgError(f"The style {name!r} has no {what}.", "See `skgtool learn --list`.")
            undone = kept.pop(at - 1)
            style = changed(style, corrections=tuple(kept))
            if style == Style(name) and self._is_of_a_graph(style.name):
                styles.remove_style(self._database, style.name)
            else:
                styles.save_style(self._database, style)
            return undone

    def remove(self, name: str) -> None:
        with self._database.writing():
            style = self.find(name)
            if style is None:
                raise SkgError(f"You have no style named {name!r}.", "See `skgtool style show`.")
            heirs = [each.name for each in self.records() if each.extends == style.name]
            if heirs and (style.has_corpus or not self._is_of_a_graph(style.name)):
                raise SkgError(f"{heirs[0]!r} extends {style.name!r}.", "Edit or remove it first.")
            if self.own_graph(style.name):
                graphs.remove_graph(self._database, style.name)
            styles.remove_style(self._database, style.name)

    def _layers(self, style: Style) -> Iterator[Style]:
        seen = [style.name]
        yield style
        while style.extends:
            if style.extends in seen:
                raise SkgError(
                    f"A style cannot extend itself: {', '.join([*seen, style.extends])}."
                )
            seen.append(style.extends)
            yield (style := self.find(style.extends) or Style(style.extends))

    def _is_of_a_graph(self, name: str) -> bool:
        built = graphs.list_graphs(self._database)
        return _is_a_starter(name) or any(name in map(str.lower, each.styles) for each in built)


def _is_a_starter(name: str) -> bool:
    return any(name in starter.styles for starter in STARTERS)
