"""Strategies see paragraphs, and may drop a sentence from one."""

import pytest

from skgtool import Settings
from skgtool.jobs.tables import rewrite_table
from skgtool.strategies.base import Strategy
from skgtool.strategies.results import SentenceRewrite
from skgtool.tui.preferences import Preferences
from skgtool.tui.write.review import Review


@pytest.fixture
def batches():
    return []


@pytest.fixture
def rewriter(workspace, batches):
    """Drops each sentence with `idiot`, and has no answer for one with `mute`."""

    def answer(text):
        if "idiot" in text:
            return SentenceRewrite(text, "", origin="model")
        return SentenceRewrite(text, "" if "mute" in text else text)

    def rewrite(items, *_):
        batches.append([item.paragraph for item in items])
        return [answer(item.text) for item in items]

    made = workspace.rewriter("sweet", Settings(strategy="copy"))
    made.strategy = Strategy(rewrite)
    return made


@pytest.mark.parametrize(
    ("source", "output"),
    [
        ("You idiot. Send it.\n", "Send it.\n"),
        ("Send it. You idiot.\n\nBye.", "Send it.\n\nBye."),
        ("Send it. You idiot. Real idiot. Now.", "Send it. Now."),
        ("Send it. You idiot. Real idiot.", "Send it."),
        ("- Send it.\r\n  You idiot.\r\n  Now.\r\n", "- Send it.\r\n  Now.\r\n"),
        ("- You idiot.\n  Send it.\n", "- Send it.\n"),
        ("*Send it. You idiot.*", "*Send it.*"),
        ("Send it. I am mute.", "Send it. I am mute."),
    ],
)
def test_a_dropped_sentence_goes_with_its_space(rewriter, source, output):
    assert rewriter.rewrite(source, markdown=True).output == output
    review = Review.of(source, Preferences(), markdown=True)
    results = rewriter.rewrite_sentences([entry.source for entry in review.entries])
    entries = {at: review.entries[at].rewritten(result) for at, result in enumerate(results)}
    assert review.changed(entries).output == output


def test_paragraphs_are_numbered_across_texts(rewriter, batches):
    rewrites = rewriter.rewrite_each(["One. You idiot.\n\nThree.", "", "Four. Five."])
    assert [rewrite.output for rewrite in rewrites] == ["One.\n\nThree.", "", "Four. Five."]
    rewriter.rewrite("One.\nTwo.", lines=True)
    assert batches == [[0, 0, 1, 2, 2], [None, None]]


def test_only_a_paragraph_longer_than_a_batch_is_divided(rewriter, batches):
    rewriter.rewrite("\n\n".join("Go on. " * count for count in (20, 20, 40, 3)))
    assert batches == [[0] * 20, [1] * 20, [2] * 32, [2] * 8 + [3] * 3]


def test_each_cell_has_its_own_paragraphs(rewriter, batches, workspace, tmp_path):
    table, written = tmp_path / "t.csv", []
    table.write_text("id,text\n1,Send it. You idiot.\n2,Go on.\n")
    rewrite_table(rewriter, table, "text", None, written.append, workspace.monitor)
    assert batches == [[0, 0, 1]]
    assert written[1] == "1,Send it. You idiot.,Send it.,\n"
