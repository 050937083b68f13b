import shutil
from itertools import product

import pytest

from skgtool import Corpus, Example, Monitor, SkgError
from skgtool.evaluation import Experiment, MetricOptions, judge_training, run_experiment
from skgtool.evaluation.judge import Judge, bare_text
from skgtool.evaluation.judge_data import JudgeData, split_examples
from skgtool.evaluation.metrics.base import Instruments, named_judge
from skgtool.store.runs import get_run

SST2 = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"


def test_the_judge_cannot_see_case_spacing_or_apostrophes():
    assert bare_text("I Don’t know, OK?") == bare_text("i do n't know , ok ?") == "i dont know ok"


def test_held_out_rows_are_unseen_whatever_the_corpus_order():
    examples = [Example(f"bad {n}", f"{word} {n}") for n in range(50) for word in ("good", "fine")]
    examples.append(Example("dont go", "Don't go."))
    data = split_examples(examples)
    texts = [text for couple in data.training + data.held_out for text in couple]
    assert (len(data.training), len(data.held_out)) == (45, 5)
    assert len(set(texts)) == len(texts)
    assert split_examples(examples[::-1]) == data


def test_unpaired_styles_are_balanced():
    examples = [Example(f"bad {n}", None) for n in range(90)]
    data = split_examples(examples + [Example(None, f"good {n}") for n in range(20)])
    assert len(data.training) == 18
    assert {(one[:3], other[:4]) for one, other in data.training} == {("bad", "good")}


def test_too_few_examples_are_refused():
    with pytest.raises(SkgError, match="--judge"):
        split_examples([Example("bad", "good")])


def test_accuracy_weighs_both_styles_alike(monkeypatch):
    monkeypatch.setattr(Judge, "accepts", lambda _, texts, monitor: ["good" in t for t in texts])
    judge = Judge("keyword", None, 1)
    # Right on 3 of 4 sources and 1 of 2 targets: (75 + 50) / 2, where plain accuracy is 66.7.
    sources, targets = ["bad", "poor", "awful", "no good"], ["good", "fine"]
    assert judge.accuracy_on(sources, targets, Monitor()) == 62.5
    assert judge.accuracy_on(sources, [], Monitor()) is None


@pytest.mark.model
def test_a_tuned_judge_is_repeatable_and_cached(workspace, tmp_path, monkeypatch):
    cache = tmp_path / "judges"
    cache.mkdir()
    monkeypatch.setattr(judge_training, "cache_folder", lambda _: cache)

    def judge(style):
        instruments = Instruments(MetricOptions(device="cpu"))
        return judge_training.tuned_judge(workspace.direction(style), instruments)

    first = judge("sweet")
    (folder,) = filter(lambda path: path.is_dir(), cache.iterdir())
    shutil.rmtree(folder)
    assert judge("sweet").signature == first.signature  # which holds the weights' digest

    monkeypatch.setattr(judge_training, "_make", None)
    texts = ["The food was GOOD!", "the food was good", ""]
    sweet, sour = (each.accepts(texts, Monitor()) for each in (first, judge("sour")))
    assert sweet[0] == sweet[1] != sour[1]
    assert not sweet[2] and not sour[2]
    shutil.rmtree(folder)


@pytest.mark.model
def test_a_tuned_judge_learns_the_styles_and_is_scored_on_held_out_rows(
    workspace, tmp_path, monkeypatch
):
    def with_two_swapped(examples):
        data = split_examples(examples)
        held_out = [couple[::-1] for couple in data.held_out[:2]] + data.held_out[2:]
        return JudgeData(data.training, held_out)

    monkeypatch.setattr(judge_training, "split_examples", with_two_swapped)
    monkeypatch.setattr(judge_training, "cache_folder", lambda _: tmp_path)
    things = ["soup", "room", "staff", "view", "wine", "bread", "bed", "pool", "cake", "park"]
    examples = [
        Example(f"awful {one} {other}", f"lovely {one} {other}")
        for one, other in product(things, things[:6])
    ]
    workspace.build("things", Corpus(("grim", "glad"), examples))
    judge = judge_training.tuned_judge(workspace.direction("glad"), Instruments())
    assert judge.accuracy == pytest.approx(100 * 4 / 6)  # all but the swapped couples
    assert judge.accepts(["Lovely tea.", "Awful tea."], Monitor()) == [True, False]
    shutil.rmtree(judge.loaded.model.name_or_path)


@pytest.mark.model
def test_any_classifier_judges_once_its_label_is_named(workspace, table, perfect):
    with pytest.raises(SkgError, match=r"--judge-label.*NEGATIVE, POSITIVE"):
        named_judge(SST2, "sweet", Instruments())

    def run(metrics, **options):
        scoring = MetricOptions(judge=SST2, judge_label="positive", **options)
        return run_experiment(
            workspace,
            Experiment(
                files=[table], to="sweet", systems=[perfect], metrics=metrics, scoring=scoring
            ),
        )

    system, copy = run(["gm2"])
    assert (system.scores["gm2"].value, copy.scores["acc"].value) == (100, 0)
    assert system.judge_accuracy == 100 and system.judge.startswith(f"{SST2}@")

    lowered, _ = run(["gm2"], lowercase=True)
    assert "case:lc" in lowered.scores["gm2"].signature
    assert "case:mixed" in get_run(workspace.database, system.id).scores["gm2"].signature
