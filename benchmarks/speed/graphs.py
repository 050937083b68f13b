"""Building a graph of Yelp's reviews, and looking a sentence up in it."""

from functools import cache
from pathlib import Path
from statistics import median

from benchmarks.speed.bench import Bench, Cost, Line, Unmeasurable, duration, spread, timed
from skgtool import Monitor, Settings, Workspace
from skgtool.strategies.base import Context
from skgtool.strategies.demonstrations import Demonstrations
from skgtool.strategies.subgraph import subgraph
from skgtool.text import nltk_data

STYLES = ("negative", "positive")


def build(bench: Bench) -> list[Line]:
    size = _size(bench)
    ours = _built(bench, size)
    from nltk import NLTKWordTokenizer
    from nltk.tag import PerceptronTagger

    # What `word_tokenize` and `pos_tag` run, with loading left out of the time.
    tokenizer, tagger = NLTKWordTokenizer(), PerceptronTagger()
    texts = [text for _, text in _text(bench, size)]
    plain, _ = timed(lambda: sum(len(tagger.tag(tokenizer.tokenize(text))) for text in texts))
    ratio = ours.seconds / plain
    return [
        Line(
            f"Build the Yelp graph ({size:,} sentences)",
            str(ours),
            f"NLTK's tokeniser and tagger: {duration(plain)}",
            f"{ratio:.2f}× the time",
            "at most 0.8×, under 1 GB",
            ratio <= 0.8 and ours.peak_bytes < 1e9,
        )
    ]


def growth(bench: Bench) -> list[Line]:
    large = 10 * bench.smaller_size if bench.smaller_size else _size(bench)
    smaller, larger = _built(bench, large // 10), _built(bench, large)
    ratio = larger.seconds / smaller.seconds
    return [
        Line(
            f"Build on ten times the text ({large:,} sentences)",
            str(larger),
            f"{large // 10:,} sentences: {smaller}",
            f"{ratio:.1f}× the time, {larger.peak_bytes / smaller.peak_bytes:.1f}× the memory",
            "at most 11× the time",
            ratio <= 11,
        )
    ]


def lookup(bench: Bench) -> list[Line]:
    size = _size(bench)
    rows = _lines(_yelp(bench) / "test-negative.tsv")[1:]
    texts = [row.split("\t")[0] for row in rows[: bench.sentences]]
    small, large = (_lookup_seconds(bench, each, texts) for each in (size // 10, size))
    return [
        Line(
            f"Markers, subgraph and 4 demonstrations for a sentence ({size:,}-sentence graph)",
            duration(large),
            f"a graph of a tenth of the text: {duration(small)}",
            f"{large / small:.2f}× the time",
            "at most 2×, under 10 ms",
            large <= 2 * small and large < 0.01,
        )
    ]


def _lookup_seconds(bench: Bench, size: int, texts: list[str]) -> float:
    _built(bench, size)
    with Workspace(bench.scratch / f"{size}.db") as workspace:
        context = Context(workspace.direction("positive", "yelp"), Settings(), Monitor())
        demonstrations = Demonstrations(context)

        def look_up(text: str) -> None:
            subgraph(text, context.direction, context.settings)
            demonstrations.nearest(text, 4)

        look_up("this first one loads the tagger")
        _, times = bench.timed("lookup", lambda: [timed(lambda t=t: look_up(t))[0] for t in texts])
    return median(times)


def _built(bench: Bench, size: int) -> Cost:
    if size not in bench.builds:
        nltk_data.ensure(Monitor())
        text, files = _text(bench, size), [bench.scratch / f"{style}.txt" for style in STYLES]
        for style, file in zip(STYLES, files, strict=True):
            file.write_text("".join(f"{line}\n" for its, line in text if its == style), "utf-8")
        arguments = ["yelp", *files, "--styles", *STYLES, "--db", bench.scratch / f"{size}.db"]
        bench.builds[size] = bench.skgtool(f"build, {size:,} sentences", "build", *arguments)
    return bench.builds[size]


def _size(bench: Bench) -> int:
    return bench.corpus_size or len(_corpus(_yelp(bench)))


def _text(bench: Bench, size: int) -> list[tuple[str, str]]:
    """Beyond the corpus it starts again, so the text grows and the vocabulary does not."""
    corpus = _corpus(_yelp(bench))
    return corpus * (size // len(corpus)) + spread(corpus, size % len(corpus))


@cache
def _corpus(yelp: Path) -> list[tuple[str, str]]:
    return [(style, line) for style in STYLES for line in _lines(yelp / f"train.{style}.txt")]


def _yelp(bench: Bench) -> Path:
    if bench.corpora is None:
        raise Unmeasurable("It needs --corpora.")
    return bench.corpora / "yelp"


def _lines(file: Path) -> list[str]:
    if not file.is_file():
        raise Unmeasurable(f"It needs {file}.")
    return file.read_text("utf-8").splitlines()
