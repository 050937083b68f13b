import math
from itertools import zip_longest

import pytest
import sacrebleu
from hypothesis import given
from hypothesis import strategies as st

from skgtool import evaluation
from skgtool.evaluation.metrics import metric_named, with_factors
from skgtool.evaluation.metrics.base import Instruments, MetricOptions, Texts
from skgtool.evaluation.metrics.means import geometric_mean
from skgtool.evaluation.resampling import estimate, paired_p_value

GPT = "distilbert/distilgpt2"
ROBERTA = "distilbert/distilroberta-base"
sentences = st.lists(st.sampled_from(["the", "The", "cat", "sat", "on", "mats."]), max_size=8)
filled = sentences.filter(bool).map(" ".join)


def score(name, texts, instruments=None):
    metric = metric_named(name)
    rows = metric.statistics(texts, instruments or Instruments())
    return metric.score([sum(column) for column in zip(*rows, strict=True)])


@given(
    st.lists(
        st.tuples(sentences.map(" ".join), st.lists(filled, min_size=1, max_size=3)), min_size=1
    ),
    st.booleans(),
)
def test_overlap_equals_sacrebleu_with_any_number_of_references(rows, lowercase):
    outputs, references = zip(*rows, strict=True)
    streams = list(zip_longest(*references))
    instruments = Instruments(MetricOptions(lowercase=lowercase))
    for name, theirs in (("rbleu", sacrebleu.BLEU), ("chrf", sacrebleu.CHRF)):
        expected = theirs(lowercase=lowercase).corpus_score(outputs, streams).score
        assert score(name, Texts(outputs, (), references), instruments) == pytest.approx(expected)


def test_as_many_references_as_rows_are_not_transposed():
    outputs = ["the cat sat on the mat", "a dog ran in the park"]
    references = [[outputs[0], "one cat sat down"], [outputs[1], "some dog ran off"]]
    assert score("rbleu", Texts(outputs, (), references)) == pytest.approx(100)


def test_a_row_with_no_reference_is_left_out():
    outputs = ["the cat sat on the mat", "nothing to compare this with"]
    assert score("rbleu", Texts(outputs, (), [[outputs[0]], []])) == pytest.approx(100)


def test_the_signature_is_sacrebleus_and_says_which_side_is_tokenised():
    theirs = sacrebleu.BLEU(references=[["It isn't here.", "No."], ["Gone.", None]])
    texts = Texts(["it is n't here .", "no ."], (), [["It isn't here.", "Gone."], ["No."]])
    signature = metric_named("rbleu").signature(texts, Instruments())
    assert signature == f"{theirs.get_signature()}|refs:natural|outputs:tokenised"


def test_the_joint_scores_match_the_skg_papers_table_3():
    assert round(geometric_mean(48.9, 88.0), 1) == 65.6
    assert round(geometric_mean(48.9, 88.0, 201.4), 1) == 40.9


def test_a_mean_reads_its_factors_statistics_side_by_side():
    assert with_factors(["gm3_bert"]) == ["bertscore", "acc", "ppl", "gm3_bert"]
    # BERTScore 81, Acc 50, PPL e³: (81 × 50 × 25)^⅓
    sums = [162, 2, 100, 2, 2 * math.e**3, 2]
    assert metric_named("gm3_bert").score(sums) == pytest.approx(101250 ** (1 / 3))
    assert metric_named("gm3_bert").score([0, 2, 0, 2, 0, 0]) is None


def test_the_interval_of_a_share_is_near_the_binomial_one():
    found = estimate(metric_named("acc").score, [[100, 1], [0, 1]] * 50)
    assert found.value == 50
    assert (found.low, found.high) == pytest.approx((40.2, 59.8), abs=1.5)


def test_the_paired_test_agrees_with_the_sign_test():
    accuracy, hit, miss = metric_named("acc").score, [100, 1], [0, 1]
    assert paired_p_value(accuracy, [hit, miss], [hit, miss]) == 1
    assert paired_p_value(accuracy, [hit], [miss]) == 1
    assert paired_p_value(accuracy, [hit] * 3, [miss] * 3) == pytest.approx(2 / 8, abs=0.04)
    assert paired_p_value(accuracy, [hit] * 30, [miss] * 30) < 0.002


def test_metrics_work_alone_as_evaluate_modules():
    import evaluate

    outputs = ["The cat sat on the mat.", "A dog ran in a park."]
    references = [["the cat sat on the mat."], ["a dog ran in the park.", "dogs run"]]
    expected = sacrebleu.corpus_bleu(outputs, list(zip_longest(*references)), lowercase=True)
    bleu = evaluation.load_metric("rbleu", lowercase=True)
    result = bleu.compute(predictions=outputs, references=references)
    assert isinstance(bleu, evaluate.Metric)
    assert result["score"] == pytest.approx(expected.score)
    assert result["signature"].startswith("nrefs:var|case:lc")
    assert bleu.compute(predictions=outputs, references=outputs)["score"] == 100
    assert (
        evaluation.load_metric("sbleu").compute(predictions=outputs, sources=outputs)["score"]
        == 100
    )


@pytest.mark.parametrize("order", [1, -1])
def test_a_lone_reference_may_stand_among_lists(order):
    outputs = ["the cat sat on the mat", "a dog ran in the park"][::order]
    references = ["the cat sat on the mat", ["dogs run", "a dog ran in the park"]][::order]
    bleu = evaluation.load_metric("rbleu")
    assert bleu.compute(predictions=outputs, references=references)["score"] == 100
    for output, reference in zip(outputs, references, strict=True):
        bleu.add(prediction=output, reference=reference)
    assert bleu.compute()["score"] == 100


@pytest.mark.model
def test_perplexities_match_the_models_own_loss_and_skip_empty_outputs():
    import torch

    instruments = Instruments(MetricOptions(ppl_model=GPT, device="cpu"))
    loaded = instruments.model(GPT, "AutoModelForCausalLM")

    def loss(text, start=()):
        ids = torch.tensor([[*start, *loaded.tokenizer(text)["input_ids"]]])
        return loaded.model(ids, labels=ids).loss.item(), ids.shape[1] - 1

    long = ["The soup was very good today.", "Rain fell <|endoftext|> hard."]
    texts = Texts([*long, "Yes", " "])
    started = [loss(text, [loaded.tokenizer.bos_token_id])[0] for text in [*long, "Yes"]]
    (one, ones), (two, twos) = map(loss, long)
    assert twos > 5  # the control text was read as text
    assert [score(name, texts, instruments) for name in ("ppl", "s_ppl", "t_ppl")] == pytest.approx(
        [
            sum(map(math.exp, started)) / 3,
            (math.exp(one) + math.exp(two)) / 2,
            math.exp((one * ones + two * twos) / (ones + twos)),
        ],
        rel=1e-3,
    )
    assert score("ppl", Texts([""]), instruments) is None
    assert score("t_ppl", Texts(["Yes"]), instruments) is None


@pytest.mark.model
def test_bertscore_takes_the_best_reference_and_prefers_a_paraphrase():
    wanted = "The meal was delicious."
    result = evaluation.load_metric("bertscore", bertscore_model=ROBERTA).compute(
        predictions=[wanted, "The food was tasty.", "Trains leave at nine", ""],
        references=[["Something else.", wanted], [wanted], [wanted], [wanted]],
    )
    same, near, far, empty = result["scores"]
    assert same == pytest.approx(100, abs=0.01)
    assert same > near > far > empty == 0
    assert "layer:5" in result["signature"]
