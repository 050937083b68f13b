from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from skgtool.text.protected import lost_spans, protected_spans

EXAMPLES = {
    "number": "1,240 $7.50 12% 3:30 v1.2 -3.5 .5 2nd 5kg 2024-01-31 1/2 COVID-19 B12 €40",
    "link": "https://example.org/a_b?x=1&y=2 www.example.org example.org/a http://x.org/a_(b)",
    "address": "a_b@example.org @ops #launch /etc/hosts ~/.bashrc src/my_app.py C:\\a\\b notes.txt",
    "code": "`x` snake_case __init__ os.getcwd() f(x) --dry-run --n=3 -rf <br/> <|im_end|> </s>",
    "placeholder": "{{first_name}} {x} {} {0} %s %(x)s %.2f ${x} $VAR %PATH%",
    "emoji": "🎉 👍🏽 ❤️ 👨‍👩‍👧 🇵🇪 1️⃣",
    "name": "Okafor McAllister NASA iPhone O'Brien Ann-Marie Zoë UNESCO",
}
CASES = [(kind, text) for kind, texts in EXAMPLES.items() for text in texts.split()]


def found(text, terms=()):
    return [(span.kind, text[span.start : span.end]) for span in protected_spans(text, terms)]


@pytest.mark.parametrize(("kind", "text"), CASES)
@pytest.mark.parametrize("frame", ["we saw {} there", "we saw {}.", "we saw ({}), ok"])
def test_each_kind_is_found_without_the_marks_around_it(kind, text, frame):
    assert found(frame.replace("{}", text)) == [(kind, text)]


@pytest.mark.parametrize(
    "text",
    [
        "gr8, see u l8r or b4 2day m8",
        "thx 4 the lift <3 :) :-( ;P xD",
        "Well, I think I'm done. Really. So: Next one",
        "LOL this is SO BAD, OMG I DON'T CARE, IT'S TERRIBLE, NOOOO",
        "tea and/or cake w/ friend(s), e.g. mine -- or not /s",
        "what a load of $hit, f*ck that",
    ],
)
def test_style_is_not_protected(text):
    assert found(text) == []


def test_names_are_found_after_titles_and_before_possessives():
    names = [text for _, text in found("NASA's Dr. Okafor left the US for Bob's farm")]
    assert names == ["NASA", "Dr", "Okafor", "US", "Bob"]


def test_terms_match_whole_words_in_any_case():
    text = "Zorbly, zorblyx, ZORBLY  pro and c++"
    assert found(text, ["zorbly", "zorbly pro", "C++", " "]) == [
        ("term", "Zorbly"),
        ("term", "ZORBLY  pro"),
        ("term", "c++"),
    ]


@pytest.mark.parametrize(
    ("source", "candidate", "lost"),
    [
        ("we sold 12", "We sold 12.", []),
        ("we sold 12", "We sold 120.", ["12"]),
        ("we sold 12", "We sold 12.5 or $12.", ["12"]),
        ("it is -3", "It is 3.", ["-3"]),
        ("5 by 5", "5 square", ["5"]),
        ("see example.org/a", "See example.org/a/b.", ["example.org/a"]),
        ("ask Bob", "Bob's view is needed.", []),
        ("ask Bob", "Ask Bobby or bob.", ["Bob"]),
        ("shut till mid Oct", "Shut until mid-October.", []),
        ("the pre-Christmas rush", "The rush before Christmas.", []),
        ("due mid-May", "Due in mid-June.", ["May"]),
        ("ask Ann-Marie", "Ask Marie.", ["Ann-Marie"]),
        ("nice 👍", "Nice 👍🏽", ["👍"]),
        ("hi {{a}} %s", "Hello {a} %s", ["{{a}}"]),
        ("ship zorbly", "Ship zorbly's parts.", []),
        ("ship zorbly", "Ship zorblys.", ["zorbly"]),
    ],
)
def test_a_span_must_come_back_exactly_whole_and_as_often(source, candidate, lost):
    assert lost_spans(source, candidate, ["Zorbly"]) == lost


texts = st.sampled_from([text for _, text in CASES])


@given(st.lists(texts | st.text(max_size=4)).map("".join), st.lists(st.text(max_size=3)))
def test_spans_are_sorted_and_apart_and_a_copy_loses_none(text, terms):
    spans = protected_spans(text, terms)
    assert all(0 <= span.start < span.end <= len(text) for span in spans)
    assert all(left.end <= right.start for left, right in pairwise(spans))
    assert lost_spans(text, text, terms) == []


@given(st.lists(texts, min_size=1, max_size=6), st.randoms())
def test_spans_may_move_but_any_dropped_one_is_reported(spans, random):
    source = "take " + " and ".join(spans)
    random.shuffle(spans)
    assert lost_spans(source, ", ".join(spans) + ".") == []
    assert lost_spans(source, ", ".join(spans[1:]) + ".") == spans[:1]


def test_a_day_a_month_or_a_rough_time_may_be_spelt_out():
    source = "see you Tues-Thurs or in Oct, 3ish"
    assert lost_spans(source, "See you Tuesday-Thursday or in October, at about 3.") == []
    assert lost_spans(source, "See you Tuesday-Thursday or in June, at about 4.") == ["3", "Oct"]
