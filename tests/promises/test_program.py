"""A program written from release 0.1.0's docs/api.md. If it fails, change the package."""

from dataclasses import FrozenInstanceError, replace
from pathlib import Path
from types import SimpleNamespace

import pytest

from skgtool import (
    BuildOptions,
    Cancelled,
    Corpus,
    Example,
    Inspection,
    Monitor,
    ReadOptions,
    Rewrite,
    SentenceRewrite,
    Settings,
    SkgError,
    StyleScore,
    Workspace,
    read_corpus,
)
from skgtool.backends.base import Completion, ModelInfo
from skgtool.evaluation import Experiment, MetricOptions, load_metric, run_experiment

EDIT = Settings(strategy="edit")
PAIRS = (
    "sour,sweet\n"
    "the food was bad,the food was good\n"
    "a bad room and a dirty bed,a good room and a clean bed\n"
    "the dirty cafe had bad coffee,the clean cafe had good coffee\n"
)


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("pairs.csv").write_text(PAIRS)
    with Workspace("reviews.db") as opened:
        opened.build("reviews", read_corpus("pairs.csv"), BuildOptions(keep=1), replace=True)
        yield opened


def test_rewriting(workspace):
    result = workspace.rewrite("My soup was bad.", "sweet", EDIT)
    assert isinstance(result, Rewrite)
    assert (result.source, result.output) == ("My soup was bad.", "My soup was good.")
    assert (result.strategy, result.model, result.warnings) == ("edit", None, ())
    assert result.to_json()["output"] == result.output
    (sentence,) = result.sentences
    assert isinstance(sentence, SentenceRewrite)
    assert (sentence.output, sentence.prompts, sentence.event) == (result.output, (), None)
    with pytest.raises(FrozenInstanceError):
        result.output = ""

    marked = workspace.rewrite("`bad` is bad.", "sweet", EDIT, graph="reviews", markdown=True)
    assert marked.output == "`bad` is good."
    lines = workspace.rewrite("A bad\nDirty bed", "sweet", EDIT, lines=True)
    assert lines.output == "A good\nClean bed"
    rewriter = workspace.rewriter("sweet", replace(EDIT, protect=("bad apple",)), graph="reviews")
    batch = rewriter.rewrite_sentences(["A bad apple.", "A dirty bed."])
    assert [each.output for each in batch] == ["A bad apple.", "A clean bed."]


def test_a_starter_style_needs_no_build(workspace):
    assert "you are right" in workspace.rewrite("thx, u are right", "formal", EDIT).output.lower()
    released = {"formal", "informal", "polite", "concise", "impartial"}
    assert released <= set(workspace.styles())


def answering(answer):
    """A back end with only what the release asked of one."""

    def generate(requests, monitor, on_text=None):
        return [Completion(answer) for _ in requests]

    info = ModelInfo("mine", "mine", "cpu", "1", 2048)
    return SimpleNamespace(info=info, count_tokens=lambda text: len(text) // 4, generate=generate)


@pytest.mark.model
def test_the_default_strategy_on_a_generator_of_its_own(db):
    with Workspace(db, backend=answering("The train is going to be late.")) as own:
        result = own.rewrite("the train is gonna be late", "formal", Settings(strategy="guided"))
    assert (result.output, result.model) == ("The train is going to be late.", "mine")


@pytest.mark.parametrize("strategy", ["standard", "skg", "contrastive"])
def test_the_papers_strategies_on_a_generator_of_its_own(workspace, strategy):
    with Workspace("reviews.db", backend=answering("My soup was good.")) as own:
        result = own.rewrite("My soup was bad.", "sweet", Settings(strategy=strategy))
    assert (result.output, result.model) == ("My soup was good.", "mine")
    assert "My soup was bad." in result.sentences[0].prompts[0]


def test_scoring_and_inspecting(workspace):
    (score,) = workspace.score(["What a dirty room."], "sour", graph="reviews")
    assert isinstance(score, StyleScore)
    assert 0.5 < score.score <= 1 and "dirty" in score.words
    found = workspace.inspect("a bad bed", "sweet", Settings(shots=1), graph="reviews")
    assert isinstance(found, Inspection)
    assert (found.markers[0].word, found.markers[0].relations["antonym"]) == ("bad", ("good",))
    assert (found.hints[0].phrase, found.hints[0].replacements[0]) == ("bad", "good")
    (shown,) = found.demonstrations
    assert shown.source in found.prompt and shown.target in found.prompt
    assert [(h.start, h.end) for h in workspace.highlights("a bad bed", "sweet")] == [(2, 5)]


def test_managing_graphs(workspace):
    with pytest.raises(SkgError):
        workspace.check_name("reviews", replace=False)
    workspace.add_examples([("the slow lift", "the fast lift")], "sweet", graph="reviews")
    workspace.rebuild("reviews")
    workspace.export_graph("reviews", Path("reviews.skg"), replace=True)
    workspace.remove("reviews")
    workspace.import_graph(Path("reviews.skg"), name="hotels", replace=False)
    assert [graph.name for graph in workspace.graphs()] == ["hotels"]
    assert workspace.graph("hotels").info.pairs == 4
    direction = workspace.direction("sweet", "hotels")
    assert (direction.source, direction.target) == ("sour", "sweet")


def test_corpora(workspace):
    options = ReadOptions(columns=("sweet", "sour"), encoding="utf-8")
    corpus = read_corpus([Path("pairs.csv")], options, Monitor())
    assert corpus.styles == ("sweet", "sour")
    assert Example("the food was good", "the food was bad") in list(corpus.examples)
    unpaired = Corpus(("grim", "glad"), [Example("awful tea", None), Example(None, "lovely tea")])
    workspace.build("moods", unpaired, BuildOptions(window=2, smoothing=0.5, keep=1))
    assert workspace.score(["Awful."], "grim")[0].score > 0.5


def test_progress_cancelling_and_errors(workspace, capsys):
    tasks = []

    class Listening(Monitor):
        def show(self, task, done, total):
            tasks.append(task)

    monitor = Listening()
    with Workspace("reviews.db", monitor=monitor) as watched:
        watched.rebuild("reviews")
        with pytest.raises(SkgError) as raised:
            watched.rewrite("It was fine.", "swete")
        monitor.cancel()
        with pytest.raises(Cancelled):
            watched.rebuild("reviews")
    assert tasks and "swete" in raised.value.cause and "sweet" in raised.value.remedy
    assert issubclass(Cancelled, SkgError)
    assert tuple(capsys.readouterr()) == ("", "")


def test_evaluating(workspace):
    Path("test.tsv").write_text("sour\tsweet\nMy soup was really bad.\tMy soup was really good.\n")
    experiment = Experiment(
        files=["test.tsv"],
        to="sweet",
        strategies=["edit"],
        metrics=["rbleu"],
        scoring=MetricOptions(lowercase=True),
    )
    scores = {run.label: run.scores["rbleu"].value for run in run_experiment(workspace, experiment)}
    assert scores["copy"] < scores["edit"] == pytest.approx(100)
    bleu = load_metric("rbleu", lowercase=True)
    found = bleu.compute(predictions=["It is late."], references=[["It is late.", "So late."]])
    assert found["score"] == pytest.approx(100)
    assert {"interval", "signature", "scores"} <= set(found)
