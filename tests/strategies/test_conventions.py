import pytest

from skgtool.strategies.conventions import finished


@pytest.mark.parametrize(
    ("text", "style", "expected"),
    [
        ("it is late", "formal", "It is late."),
        ("Sales figures", "formal", "Sales figures"),
        ("why is it late", "formal", "Why is it late?"),
        ("is it late", "formal", "Is it late?"),
        ("do it now", "formal", "Do it now."),
        ("see https://example.org/a", "formal", "See https://example.org/a"),
        ("it isnt late", "concise", "It isn't late"),
        ("it isnt late", "informal", "It isnt late"),
    ],
)
def test_each_style_has_its_own_conventions(text, style, expected):
    assert finished(text, style) == expected
