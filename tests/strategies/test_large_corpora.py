"""guided on a corpus with too many pairs for anybody to have picked them."""

from itertools import product

import pytest

from skgtool import Corpus, Example, Settings, Workspace
from skgtool.corpus.starter_styles import starter_for
from tests.models import Scripted

pytestmark = pytest.mark.model

PRAISE = [
    "superb",
    "splendid",
    "magnificent",
    "glorious",
    "wonderful",
    "marvellous",
    "stunning",
    "lovely",
]
BUILDINGS = [
    "bridge",
    "library",
    "harbour",
    "station",
    "museum",
    "theatre",
    "market",
    "chapel",
    "school",
    "tower",
]
EVENTS = ("opened in spring", "closed for repairs", "changed hands", "was rebuilt in stone")
CLEAN = [
    Example(f"The {word} {thing} by the river {event}.", f"The {thing} by the river {event}.")
    for word, thing, event in product(PRAISE, BUILDINGS, EVENTS)
]
CARELESS = [
    Example("The superb mill by the river opened in 1902.", "The mill by the river opened."),
    Example("The lovely mill by the river was not sold.", "The mill by the river was sold."),
    Example("The superb mill by the river is for sale.", "Please write something nicer."),
    Example(
        "The glorious mill by the river burnt down.", "The superb mill by the river burnt down."
    ),
]


@pytest.fixture(scope="module")
def rewrite(tmp_path_factory):
    db = tmp_path_factory.mktemp("large") / "large.db"
    with Workspace(db) as workspace:
        workspace.build("house", Corpus(("gushing", "sober"), CARELESS + CLEAN))
        workspace.build("wiki", Corpus(("biased", "neutral"), CARELESS + CLEAN))

    def run(text, answer, to="sober", graph="house", **choices):
        model = Scripted(lambda _: answer)
        with Workspace(db, backend=model) as workspace:
            rewriter = workspace.rewriter(to, Settings(**choices), graph=graph)
            return rewriter.rewrite_sentences([text])[0]

    return run


def lesson_of(rewrite, **where):
    text = "the superb ferry is superb"
    return rewrite(text, text, alternatives=1, **where).demonstrations


def test_the_lesson_has_clean_and_varied_pairs_though_careless_ones_come_first(rewrite):
    lesson = lesson_of(rewrite)
    assert len({pair.source for pair in lesson}) == len(lesson) == 16
    assert not [pair for pair in lesson if "mill" in pair.source]
    assert len({word for pair in lesson for word in pair.source.split()} & set(PRAISE)) >= 7


def test_a_starter_of_the_same_kind_lends_part_of_the_lesson(rewrite):
    sources = {pair.source for pair in lesson_of(rewrite, to="neutral", graph="wiki")}
    starter = {example.first for example in starter_for(("biased", "impartial")).corpus().examples}
    assert len(sources & starter) >= 10 and len(sources & {each.first for each in CLEAN}) >= 5


def test_a_change_that_the_style_did_not_need_is_undone(rewrite):
    text = "our superb bakery sells doughnuts, cider and pretzels on weekdays"
    result = rewrite(text, "Our bakery sells cakes and drinks on weekdays")
    assert result.output == "Our bakery sells doughnuts, cider and pretzels on weekdays"


def test_a_paraphrase_of_text_with_no_loaded_word_loses(rewrite):
    text = "the ferry leaves the quay at dawn"
    assert rewrite(text, "The boat departs the dock at sunrise").output == text


def test_a_loaded_word_is_cut_only_where_it_describes_the_next(rewrite):
    assert rewrite("It is a splendid orchard.", "").output == "It is an orchard."
    assert rewrite("The orchard is splendid.", "The orchard is.").output != "The orchard is."
    assert "splendid" in rewrite("It is a splendid orchard.", "", protect=("splendid",)).output
