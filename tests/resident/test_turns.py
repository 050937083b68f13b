import pytest

from skgtool.resident.turns import short_part
from skgtool.strategies.base import Item


@pytest.mark.parametrize(
    ("paragraphs", "count"),
    [
        ([], 0),
        ([None] * 20, 8),
        ([0] * 5 + [1] * 5, 5),
        ([0] * 12 + [1], 12),
        ([None] * 6 + [1, None, 1], 6),
    ],
)
def test_a_short_turn_never_divides_a_paragraph(paragraphs, count):
    assert len(short_part([Item("Hi.", paragraph=each) for each in paragraphs])) == count
