"""The rows that make the shipped weights."""

import random
from pathlib import Path

import pytest

from skgtool.rewriting.checker import ANY_STYLE, CLASSES
from skgtool.scoring.heads import shipped_heads
from skgtool.text.tokens import bare_words
from skgtool.training.checker_rows import first_round, fourth_round, second_round, third_round
from skgtool.training.data import DATA, read_rows
from skgtool.training.style_rows import STYLES, second_round_rows, style_rows


def test_every_pair_is_whole_and_none_repeats():
    files = sorted((DATA / "rewriter").glob("*/*.tsv"))
    rows = [
        (row.pop("description", row.pop("style", file.stem)), *row.values())
        for file in files
        for row in read_rows(file)
    ]
    assert len(rows) == len(set(rows)) > 2000
    assert [row for row in rows if len(row) != 3 or not all(row)] == []


@pytest.mark.slow
def test_a_styles_first_pairs_are_shown_and_only_the_others_learnt():
    from skgtool.training.rewriter import _pairs_in  # it imports torch

    pairs = [each for each in _pairs_in(DATA / "rewriter/round-5") if each.prompt.examples]
    assert len({each.prompt for each in pairs}) > 20
    for each in pairs:
        assert each.prompt.instruction.count("New version: ") == 5
        assert each.source not in each.prompt.instruction


@pytest.mark.parametrize("rows_of", [first_round, second_round, third_round])
def test_the_checker_meets_every_label_in_every_style(rows_of):
    met = {(style, label) for style, _, _, label in rows_of(random.Random(0))}
    styles = ("formal", "polite", "concise", "neutral", "impartial", "shakespearean", ANY_STYLE)
    assert met == {(s, label) for s in styles for label in CLASSES} - {(ANY_STYLE, "weak")}


def test_a_thorough_rewrite_stands_beside_its_slip():
    rows = {row[1:] for row in fourth_round(random.Random(0))}
    for row in read_rows(DATA / "checker/written-4.tsv"):
        good, wrong = ("" if row[each] == "-" else row[each] for each in ("good", "wrong"))
        assert {(row["source"], good, "good"), (row["source"], wrong, "wrong")} <= rows


@pytest.fixture(scope="module")
def rows(tmp_path_factory):
    paradetox = tmp_path_factory.mktemp("rows") / "paradetox.tsv"
    paradetox.write_text("toxic\tneutral1\nthis is crap\tthis is poor\n")
    return style_rows(paradetox) + second_round_rows()


@pytest.mark.slow
def test_a_threat_that_the_rewriter_leaves_as_it_is_is_not_learnt_as_harmless(rows):
    threat = "watch your back, you wont see me coming"
    assert {"source": threat, "target": threat} in read_rows(DATA / "rewriter/round-1/neutral.tsv")
    assert threat not in {row.text for row in rows if row.labels.get("toxic") is False}


@pytest.mark.slow
def test_the_style_model_meets_both_sides_of_each_head_and_no_test_row(rows):
    met = {label for row in rows for label in row.labels.items()}
    assert met == {(style, has) for style in shipped_heads() for has in (True, False)}
    assert {style for row in rows for style in row.twins} == set(STYLES)
    files = sorted(Path(__file__).parents[2].glob("benchmarks/inputs/score/*.txt"))
    tests = {(*bare_words(line),) for f in files for line in f.read_text("utf-8").splitlines()}
    assert tests and [row.text for row in rows if (*bare_words(row.text),) in tests] == []
