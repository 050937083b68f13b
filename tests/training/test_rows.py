"""The rows that make the shipped weights."""

import random

import pytest

from skgtool.rewriting.checker import ANY_STYLE, CLASSES
from skgtool.training.checker_rows import first_round, second_round
from skgtool.training.data import DATA, read_rows


def test_every_pair_is_whole_and_none_repeats():
    files = sorted((DATA / "rewriter").glob("*/*.tsv"))
    rows = [(file.stem, *row.values()) for file in files for row in read_rows(file)]
    assert len(rows) == len(set(rows)) > 2000
    assert [row for row in rows if len(row) != 3 or not all(row)] == []


@pytest.mark.parametrize("rows_of", [first_round, second_round])
def test_the_checker_meets_every_label_in_every_style(rows_of):
    met = {(style, label) for style, _, _, label in rows_of(random.Random(0))}
    styles = ("formal", "polite", "concise", "neutral", "impartial", "shakespearean", ANY_STYLE)
    assert met == {(s, label) for s in styles for label in CLASSES} - {(ANY_STYLE, "weak")}
