from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from skgtool.documents.document import split_document

# "old" marks prose; "kept" marks everything else.
PAGE = """\
---
title: kept text
---
# old title ##

old underlined
==============

old **old bold. old** with `kept code` and [kept](https://example.org/a_(b) "kept"), old
old [kept][ref] or [ref] ![kept](a.png) <kbd>kept</kbd>.\\
old after a break[^1] <!-- kept -->

1. old item
   - old nested
     old wrapped
2. [x] old task

> [!NOTE]
> old quote
old lazy line

| old head | old |
|---|:-:|
| old \\| cell | `kept` |

```python
kept = "kept"
```

    kept indented

<div>
kept html
</div>

$$
kept + formula
$$

:::kept
*old all in emphasis. old again*
:::

[^1]: old foot note

[ref]: https://example.org/kept "kept"
"""
MARKS = [
    *["word", "two words", " ", " ", "\n", "\n\n", "# ", " #", "> ", "- ", "+ ", "1. ", "2) "],
    *["---", "===", "```", "~~~", "|", "\\", "*", "**", "_", "`", "[", "]", "(x)", ": ", "!"],
    *["<div>", "<!--", "<", "&amp;", "    ", "[ref]"],
]


def split(text):
    return split_document(text, markdown=True)


def structure(text):
    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(text)
    inline = [child for token in tokens for child in token.children or ()]
    return [
        (token.type, token.tag, token.attrs, token.content if token.type != "inline" else "")
        for token in tokens + inline
        if token.type not in ("text", "softbreak")
    ]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_all_the_prose_changes_and_nothing_else(line_end):
    page = PAGE.replace("\n", line_end)
    document = split(page)
    outputs = [sentence.text.replace("old", "new") for sentence in document.sentences]
    assert document.join(outputs) == page.replace("old", "new")
    for sentence in document.sentences:
        assert sentence.text.count("kept") == "".join(sentence.protected).count("kept")


def test_inline_markup_is_protected_and_never_split():
    (sentence,) = split("see **a. b** and [c. d](e) or `f. g` &amp; <i>h</i>").sentences
    assert sentence.protected == ("**", "**", "[c. d](e)", "`f. g`", "&amp;", "<i>", "</i>")


def test_markers_stay_outside_sentences():
    document = split("> [!NOTE]\n> 1. first one\n>    goes on\n> 2. **second. third**\n")
    assert [s.text for s in document.sentences] == ["first one goes on", "second.", "third"]


@cache
def parsed_page():
    page = PAGE.replace("[^1]: ", "")  # `structure` knows no footnotes
    return split(page), structure(page)


@settings(max_examples=300)
@given(st.lists(st.sampled_from(MARKS), max_size=6).map("".join), st.data())
def test_no_output_changes_the_structure(marks, data):
    document, before = parsed_page()
    changed = data.draw(st.sampled_from(document.sentences))
    at = data.draw(st.sampled_from([0, len(changed.text) // 2, len(changed.text)]))
    output = data.draw(st.sampled_from([marks, changed.text[:at] + marks + changed.text[at:]]))
    joined = document.join([output if s is changed else s.text for s in document.sentences])
    assert structure(joined) == before


@pytest.mark.parametrize(
    ("source", "output", "expected"),
    [
        ("- go now", "1. Leave", "- 1\\. Leave"),
        ("go now", "# Leave", "\\# Leave"),
        ("go now", "Leave *now* for my_place", "Leave \\*now\\* for my_place"),
        ("# go now", "Leave #", "# Leave \\#"),
        ("|go|\n|-|", "A | B", "|A \\| B|\n|-|"),
        ("it is 5 * 3 [sic]", "It is 5 * 3 [sic].", "It is 5 * 3 [sic]."),
        ("aaaa bbbb\ncccc dddd", "Count from - then on", "Count from -\nthen on"),
    ],
)
def test_new_marks_stay_text(source, output, expected):
    assert split(source).join([output]) == expected


@pytest.mark.parametrize("output", ["See it now.", "See [it](b) **now**.", "See [it](a) ** now**."])
def test_an_output_that_damages_markup_is_not_used(output):
    document = split("see [it](a) **now**")
    assert document.sentences[0].misfit(output)
    assert document.join([output]) == document.text


@pytest.mark.parametrize("marker", ["> ", "- "])
def test_prose_after_very_deep_nesting_is_still_found(marker):
    document = split(f"{marker * 20}deep\n\n{marker * 5000}too deep\n\nafter")
    unquoted = ["deep"] if marker == "- " else []
    assert [sentence.text for sentence in document.sentences] == [*unquoted, "after"]


def test_a_quotation_may_go_on_for_many_lines_without_its_marker():
    document = split("> [!NOTE]\n> one" + "\nmore" * 30 + "\n\nafter")
    assert [sentence.text for sentence in document.sentences] == ["one" + " more" * 30, "after"]
