import pytest

from skgtool.text.cells import as_text


@pytest.mark.parametrize("cell", ["=1+1", "+a", "-2+3", "@SUM(A1)", " =1", "\t1", "\n=1", "＝1"])
def test_a_formula_becomes_text(cell):
    assert as_text(cell) == "'" + cell


@pytest.mark.parametrize("cell", ["", "hello", "a=b", "-3.5", "+12%", "-1,240", "-1e-3", "'=1"])
def test_text_and_plain_numbers_stay_as_they_are(cell):
    assert as_text(cell) == cell
