"""From a corpus to its graph. Memory grows with the vocabulary and the edges, not the text."""

import hashlib
import heapq
import os
import pickle
import tempfile
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import IO

from skgtool.corpus.examples import Corpus, Example
from skgtool.errors import SkgError
from skgtool.graph.aligned import mine_aligned
from skgtool.graph.cues import fit_cues
from skgtool.graph.parts import BuildOptions, Graph
from skgtool.graph.pmi import WindowCounts
from skgtool.graph.polarity import select_nodes
from skgtool.graph.relations import wordnet_edges
from skgtool.graph.unaligned import ContextCounts
from skgtool.monitor import Monitor
from skgtool.text import nltk_data
from skgtool.text.tagging import Tagged, tag_chunks

# Cues and aligned phrases are learnt from at most this many examples.
SAMPLE = 60_000
_CHUNK = 500
_SENTENCES_A_PROCESS = 5000


def build_graph(
    corpus: Corpus, options: BuildOptions, monitor: Monitor, processes: int | None = None
) -> Graph:
    survey = _Survey(corpus.examples)
    if corpus.styles[0].lower() == corpus.styles[1].lower() or not all(survey.sentences):
        raise SkgError("The corpus has text in only one style.", "A graph needs two.")
    nltk_data.ensure(monitor)
    total = sum(survey.sentences)
    processes = processes or min(os.cpu_count() or 1, 8, total // _SENTENCES_A_PROCESS)
    mostly_paired = 2 * survey.pairs >= total / 2
    with tempfile.TemporaryFile() as spool:
        counts = _tag_and_count(corpus.examples, spool, processes, monitor, total)
        nodes = select_nodes(counts, options)
        positions = {(node.word, node.pos): at for at, node in enumerate(nodes)}
        windows = WindowCounts(options.window), WindowCounts(options.window)
        contexts = None if mostly_paired else ContextCounts(counts)
        for side, sentence in _replay(spool, monitor, total):
            windows[side].add([positions.get(word) for word in sentence])
            if contexts:
                contexts.add(sentence, side)
    edges = [*windows[0].edges("pmi_1"), *windows[1].edges("pmi_2")]
    edges += wordnet_edges(nodes, monitor)
    mined = [*(contexts.substitutions() if contexts else ()), *mine_aligned(survey.sample, monitor)]
    return Graph(
        styles=corpus.styles,
        options=options,
        digest=survey.digest,
        sentences=(survey.sentences[0], survey.sentences[1]),
        pairs=survey.pairs,
        nodes=nodes,
        edges=edges,
        substitutions=list({(s.to_side, s.phrase, s.replacement): s for s in mined}.values()),
        cues=fit_cues(survey.sample, monitor),
        examples=corpus.examples,
    )


class _Survey:
    """Sizes, a digest and a sample, none of which depends on the order of the rows."""

    def __init__(self, examples: Iterable[Example]) -> None:
        self.sentences = [0, 0]
        self.pairs = 0
        self._sum = 0
        self.sample = heapq.nsmallest(SAMPLE, examples, key=self._take_in)
        self.digest = f"{self._sum % 2**256:064x}"

    def _take_in(self, example: Example) -> int:
        self.sentences[0] += example.first is not None
        self.sentences[1] += example.second is not None
        self.pairs += None not in (example.first, example.second)
        text = f"{example.first or ''}\0{example.second or ''}"
        digest = int.from_bytes(hashlib.sha256(text.encode()).digest())
        self._sum += digest
        return digest


def _tag_and_count(
    examples: Iterable[Example], spool: IO[bytes], processes: int, monitor: Monitor, total: int
) -> dict[Tagged, tuple[int, int]]:
    """Tag each sentence once, and keep the tags on disk for the second pass."""
    waiting: deque[list[int]] = deque()

    def chunks() -> Iterator[list[str]]:
        texts = ((s, text) for e in examples for s in (0, 1) if (text := e.side(s)) is not None)
        while chunk := list(islice(texts, _CHUNK)):
            waiting.append([side for side, _ in chunk])
            yield [text for _, text in chunk]

    first: Counter[Tagged] = Counter()
    second: Counter[Tagged] = Counter()
    done = 0
    for tagged in tag_chunks(chunks(), processes):
        sentences = list(zip(waiting.popleft(), tagged, strict=True))
        for side, sentence in sentences:
            (second if side else first).update(sentence)
        pickle.dump(sentences, spool)
        done += len(sentences)
        monitor.progress("Tagging sentences", done, total)
    return {word: (first[word], second[word]) for word in first.keys() | second.keys() if word[1]}


def _replay(spool: IO[bytes], monitor: Monitor, total: int) -> Iterator[tuple[int, list[Tagged]]]:
    spool.seek(0)
    done = 0
    while done < total:
        sentences = pickle.load(spool)
        yield from sentences
        done += len(sentences)
        monitor.progress("Counting windows", done, total)
