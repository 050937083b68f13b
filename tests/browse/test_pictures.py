import re
from xml.etree import ElementTree

from hypothesis import given
from hypothesis import strategies as st

from skgtool.browse.pictures.polarity import polarity_histogram
from skgtool.browse.pictures.svg import Scale, tag
from skgtool.browse.wording import with_word_marked


@given(st.lists(st.floats(0, 1e7).map(lambda value: round(value, 4)), min_size=1))
def test_a_scale_holds_its_values_with_a_few_ticks(values):
    scale = Scale.covering(values, 10, 500)
    assert 2 <= len(scale.ticks) <= 8
    assert all(9.9 <= scale(value) <= 500.1 for value in values)


def test_a_scale_has_round_ticks():
    assert Scale.covering([13.2, 58.9], 0, 1).ticks == (10, 20, 30, 40, 50, 60)
    assert Scale.covering([0, 2], 0, 1, smallest_step=1).ticks == (0, 1, 2)


@given(st.text(st.characters(categories=["L", "P", "S"]), min_size=1))
def test_text_in_an_element_or_an_attribute_stays_text(text):
    element = ElementTree.fromstring(tag("text", text, aria_label=text))
    assert (element.text, element.attrib) == (text, {"aria-label": text})


def test_the_histogram_counts_every_node_and_mirrors_the_styles():
    both = polarity_histogram({1 / 16: 3, 1: 7, 16: 5, 15.9: 1}, ("sour", "sweet"))
    picture = both.partition('class="narrow"')[0]
    assert re.findall("<title>(.*?)</title>", picture) == [
        "3 at 14.3× to 16.0× in sour",
        "7 at even",
        "6 at 14.3× to 16.0× in sweet",
    ]


def test_only_the_whole_word_is_marked():
    marked = with_word_marked("Bad <b> badly, bad's", "bad")
    assert marked == "<mark>Bad</mark> &lt;b&gt; badly, <mark>bad&#39;s</mark>"
