import re
import subprocess
import sys
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from skgtool.documents.document import split_document

PARAGRAPH = (
    "we were gonna paint the shed on saturday but the shop had run out of the green that "
    "everyone liked. so now its gonna be blue, which nobody asked for, and the neighbours "
    "have already sent us a note about it."
)
PIECES = [
    *["word", "ok thx", "The end", "dr.", "the", ".", "?", ",", " ", " ", "  ", "    ", "\t"],
    *["\n", "\n", "\n\n", "\r\n", "\r", "\0", "\x0c", "\xa0", "\u2028", "\ufeff", "🎉", "bob: "],
    *["# ", "> ", "- ", "1. ", "---", "===", "```", "|", "\n|-|-|\n", "\\", "*", "**", "_", "`"],
    *["[", "]", "](x)", "[a]: b", "[ ] ", "<b>", "<!--", "-->", "&amp;", "$$", "{x}"],
]
documents = st.lists(st.sampled_from(PIECES), max_size=40).map("".join) | st.text()
modes = st.sampled_from([{}, {"markdown": True}, {"lines": True}])


def sentences(text, **mode):
    return [sentence.text for sentence in split_document(text, **mode).sentences]


@settings(max_examples=300)
@given(documents, modes)
def test_splitting_and_joining_gives_the_same_bytes(text, mode):
    document = split_document(text, **mode)
    assert document.join([sentence.text for sentence in document.sentences]) == text
    reached = 0
    for sentence in document.sentences:
        assert reached <= sentence.start < sentence.end
        assert sentence.text == " ".join(text[start:end] for start, end in sentence.lines)
        assert sentence.text == sentence.text.strip()
        assert not re.search("[\r\n]", sentence.text)
        reached = sentence.end


@settings(max_examples=300)
@given(documents, modes, documents, st.data())
def test_a_changed_sentence_keeps_every_other_byte_and_adds_no_line(text, mode, output, data):
    document = split_document(f"{text}\n\nlast one", **mode)
    if not document.sentences:
        return
    changed = data.draw(st.sampled_from(document.sentences))
    joined = document.join([output if s is changed else s.text for s in document.sentences])
    assert joined.startswith(document.text[: changed.start])
    assert joined.endswith(document.text[changed.end :])
    assert all(joined.count(end) <= document.text.count(end) for end in "\r\n")


@pytest.mark.parametrize("width", [40, 60, 72, 80, 100])
@pytest.mark.parametrize("prefix", ["", "  ", "    "])
@pytest.mark.parametrize("markdown", [False, True])
def test_sentences_are_read_across_wrapped_lines_and_laid_back(width, prefix, markdown):
    prefix = prefix[:2] if markdown else prefix
    lines = textwrap.wrap(PARAGRAPH, width, initial_indent=prefix, subsequent_indent=prefix)
    document = split_document("\r\n".join(lines) + "\r\n\r\n", markdown=markdown)
    assert [sentence.text for sentence in document.sentences] == re.split(r"(?<=\.) ", PARAGRAPH)
    joined = document.join([s.text.replace("gonna", "going to") for s in document.sentences])
    assert joined == document.text.replace("gonna", "going to")


def test_a_wholly_new_sentence_is_spread_over_the_same_lines():
    document = split_document("- we never got the\r\n  parcel and\r\n  gave up.\r\n")
    joined = document.join(["Because delivery failed, our team stopped waiting."])
    assert joined == "- Because delivery failed,\r\n  our team stopped\r\n  waiting.\r\n"


def test_too_few_words_for_the_lines_leave_no_blank_line():
    document = split_document("thanks for the\nhelp. Bye.\n")
    assert document.join(["Thanks.", "Bye."]) == "Thanks. Bye.\n"


def test_a_greeting_and_a_signature_stay_apart_from_a_wrapped_body():
    text = f"Hi Priya,\n{textwrap.fill(PARAGRAPH, 72)}\nCheers,\nTomas\n-- \nSales team\n"
    body = re.split(r"(?<=\.) ", PARAGRAPH)
    assert sentences(text) == ["Hi Priya,", *body, "Cheers,"]


@pytest.mark.parametrize(
    "messages",
    [
        ["hey", "u there", "call me"],
        ["the printer on our floor is jammed again", "can u have a look"],
        ["did anyone book the room for thursday", "i thought u were gonna do that one", "nope"],
        [
            "the printer on our floor is jammed again and i need it by noon",
            "can u have a look",
            "also we ran out of the small envelopes last week",
            "thx",
        ],
    ],
)
def test_each_chat_message_is_its_own_sentence(messages):
    assert sentences("\n".join(messages)) == messages


def test_speakers_stay_outside_their_messages():
    assert sentences("[9:02] ann: u there\n[9:03] bob: ya. whats up") == [
        "u there",
        "ya.",
        "whats up",
    ]


def test_bullets_and_numbers_stay_outside_their_items():
    text = "todo:\n1. buy milk\n2) call mum\n   about sunday\n  • feed cat\n- [x] pay rent\n"
    document = split_document(text)
    assert document.join([s.text.upper() for s in document.sentences]) == (
        "TODO:\n1. BUY MILK\n2) CALL MUM\n   ABOUT SUNDAY\n  • FEED CAT\n- [x] PAY RENT\n"
    )
    assert "call mum about sunday" in sentences(text)


def test_text_with_no_words_is_not_prose():
    text = "\ufefflook\n\n-----\nhttps://example.org/a\n\n42\n```\nx = y\n```\nthere"
    assert sentences(text) == ["look", "there"]


def test_lines_mode_takes_each_line_whole_and_never_adds_one():
    document = split_document("- one. two\r\n\r\n  42 \nthree", lines=True)
    assert [sentence.text for sentence in document.sentences] == ["- one. two", "42", "three"]
    assert document.join(["A\nB", "C\u2028D\r\n", ""]) == "A B\r\n\r\n  C D \n"


def test_an_empty_output_does_not_delete_a_sentence():
    assert split_document("one. two.").join([" ", "Two."]) == "one. Two."


def test_splitting_imports_nothing_heavy():
    script = (
        "import sys; from skgtool.text import protected;"
        "from skgtool.documents import document as documents;"
        "documents.split_document('Hi. *There*', markdown=True);"
        "protected.protected_spans('ask NASA');"
        "print({'nltk', 'numpy', 'torch', 'lemminflect', 'emoji'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
