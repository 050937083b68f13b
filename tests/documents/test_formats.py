"""What holds for every text format. Structure is judged by parsers that skgtool does not steer."""

import re
from collections import Counter
from functools import cache

import docutils.core
import docutils.nodes
import lxml.html
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from skgtool import SkgError, format_of, split_document
from skgtool.documents import FORMATS, Format
from tests.documents.rewriting import edits, garbled, rewritten
from tests.documents.samples import SAMPLES

EMPHASIS = {"b", "i", "emphasis", "strong", "\\emph"}  # it goes if all its words go


def html_structure(text):
    nodes = lxml.html.fromstring(text).iter()
    return Counter((str(n.tag), *n.items()) for n in nodes if n.tag not in EMPHASIS)


def rst_structure(text):
    tree = docutils.core.publish_doctree(text, settings_overrides={"report_level": 5})
    nodes = tree.findall(docutils.nodes.Element)
    return Counter(node.tagname for node in nodes if node.tagname not in EMPHASIS)


def latex_structure(text):
    # In these, % opens no comment.
    text = re.sub(r"(\\(?:verb\|.*?\||(?:url|href)\{.*?\}))", lambda m: m[0].replace("%", ""), text)
    text = re.sub(r"\\(?:text(?:backslash|ascii\w+|less|greater)|ldots)\{\}|\\[^a-zA-Z]", "?", text)
    marks = Counter(re.findall(r"\\[a-zA-Z]+|%.*|[$&#^_]|\n\n", text))
    return {mark: n for mark, n in marks.items() if mark not in EMPHASIS}, text.count(
        "{"
    ) - text.count("}")


def subtitle_structure(text):
    cues = [re.split(r"(?<=\d\d\d)(?: \w+:kept)?\n", cue) for cue in text.split("\n\n")]
    tags = [(cue[0], re.findall(r"(?m)<.*?>|\{\\.*?\}|^- ", cue[-1])) for cue in cues]
    return tags, [bool(re.sub(r"<.*?>", "", cue[-1]).strip()) for cue in cues]


STRUCTURES = {
    "plain": lambda text: text.count("\n\n"),
    "markdown": lambda text: [token.type for token in MarkdownIt().parse(text)],
    "commit": lambda text: (text.count("\n\n"), re.findall(r"(?m)^#.*", text)),
    "html": html_structure,
    "rst": rst_structure,
    "latex": latex_structure,
    "srt": subtitle_structure,
    "vtt": subtitle_structure,
}
formats = pytest.mark.parametrize("format", SAMPLES)


def test_every_text_format_is_tested_here():
    names = {name for name, format in FORMATS.items() if not format.is_packed}
    assert set(SAMPLES) == names, "Add a sample of the format to samples.py."
    assert set(STRUCTURES) == names, "Add a function to STRUCTURES for what a rewrite must keep."


def test_a_new_format_may_claim_a_suffix_that_was_refused(monkeypatch):
    with pytest.raises(SkgError, match="markup language"):
        format_of("notes.org")
    monkeypatch.setitem(FORMATS, "org", Format("plain", "*.org"))
    assert format_of("notes.org") == "org"
    with pytest.raises(SkgError, match="data or settings"):
        format_of("requirements.txt")


@formats
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_all_the_prose_changes_and_nothing_else(format, line_end, mark):
    text = mark + SAMPLES[format].replace("\n", line_end)
    document = split_document(text, format)
    made = edits(document, lambda sentence: re.sub(r"\bold\b", "new", sentence))
    assert document.apply(made) == re.sub(r"\bold\b", "new", text)
    assert not any(edit.warnings for edit in made)
    assert "KEPT" not in rewritten(text, format, lambda sentence: sentence.replace("kept", "KEPT"))


@formats
@settings(max_examples=100)
@given(data=st.data())
def test_a_copy_gives_the_same_bytes(format, data):
    pieces = re.findall(r"\w+|\W", SAMPLES[format])
    for _ in range(data.draw(st.integers(0, 6))):
        at = data.draw(st.integers(0, len(pieces)))
        pieces[at : at + data.draw(st.integers(0, 40))] = data.draw(st.text(max_size=2))
    text = "".join(pieces)
    try:
        document = split_document(text, format)
    except SkgError:
        assert format in ("latex", "srt", "vtt")  # these refuse what is broken
        return
    assert edits(document, lambda sentence: sentence) == []
    assert document.to_bytes(document.edits([s.text for s in document.sentences])) == text.encode()
    document.apply(edits(document, lambda sentence: f"So {sentence}"))  # none overlaps


@cache
def parsed_sample(format):
    return split_document(SAMPLES[format], format), STRUCTURES[format](SAMPLES[format])


@formats
@given(data=st.data())
def test_any_edits_leave_the_rest_untouched(format, data):
    document, structure = parsed_sample(format)
    made = [edit for edit in edits(document, garbled(data)) if data.draw(st.booleans())]
    output = document.apply(made)
    assert output.count("kept") >= document.text.count("kept")
    assert STRUCTURES[format](output) == structure


@pytest.mark.parametrize(
    ("format", "source", "outputs", "expected"),
    [
        (
            "html",
            "<p>we're gonna <b>ship</b> it &amp; go.</p>",
            {"we're gonna ship it & go.": "We will ship it & leave <soon>."},
            "<p>We will <b>ship</b> it &amp; leave &lt;soon&gt;.</p>",
        ),
        (
            "html",
            '<p>we r <a href="x">gonna</a> go',
            {"we r gonna go": "We are going to go."},
            '<p>We are <a href="x">going to</a> go.',
        ),
        (
            "html",
            "<p><em>tomorrow</em> we gotta ship it</p>",
            {"tomorrow we gotta ship it": "We must ship it tomorrow."},
            "<p>We must ship it <em>tomorrow</em>.</p>",
        ),
        ("html", "<p>a <b>damn</b> bug</p>", {"a damn bug": "a bug"}, "<p>a bug</p>"),
        ("html", "<h1>gonna ship it</h1>", {"gonna ship it": "We ship."}, "<h1>We ship</h1>"),
        (
            "latex",
            "We kinda beat it~\\cite{u_2020}, so $u + r = y$.",
            {
                "We kinda beat it \\cite{u_2020}, so $u + r = y$.": (
                    "As $u + r = y$, 9% beat it \\cite{u_2020}."
                )
            },
            "As $u + r = y$, 9\\% beat it~\\cite{u_2020}.",
        ),
        (
            "latex",
            "we gotta % why\n  go now",
            {"we gotta go now": "We must leave at once."},
            "We must % why\n  leave at once.",
        ),
        (
            "latex",
            "we love \\LaTeX.",
            {"we love \\LaTeX.": "\\LaTeX suits us."},
            "\\LaTeX{} suits us.",
        ),
        (
            "rst",
            "gonna go\n========\n",
            {"gonna go": "We will leave."},
            "We will leave\n=============\n",
        ),
        (
            "rst",
            "######\n a go\n######\n",
            {"a go": "An attempt"},
            "############\n An attempt\n############\n",
        ),
        ("rst", "a long one\n----------\n", {"a long one": "Short"}, "Short\n-----\n"),
        ("rst", "try it::\n\n  u\n", {"try it": "Try *this*."}, "Try \\*this\\*::\n\n  u\n"),
        (
            "srt",
            "1\n0:0:1,0 --> 0:0:2,0\n<i>we gotta leave before</i>\n\n"
            "2\n0:0:2,0 --> 0:0:3,0\nthe cops show up.\n",
            {"we gotta leave before the cops show up.": "We must leave before the police arrive."},
            "1\n0:0:1,0 --> 0:0:2,0\n<i>We must leave before</i>\n\n"
            "2\n0:0:2,0 --> 0:0:3,0\nthe police arrive.\n",
        ),
        (
            "commit",
            "fix(parser): dont choke on empty rows\n",
            {"dont choke on empty rows": "Do not fail on empty rows."},
            "fix(parser): do not fail on empty rows\n",
        ),
        (
            "plain",
            'Noor said "it aint on, buddy" and i agree',
            {'Noor said "it aint on, buddy" and i agree': 'Noor said, "It is off," and I agree.'},
            'Noor said, "it aint on, buddy," and I agree.',
        ),
        (
            "markdown",
            "> [!tip] gonna help\n> u should try it",
            {"gonna help": "It helps.", "u should try it": "Try it."},
            "> [!tip] It helps\n> Try it.",
        ),
        (
            "markdown",
            "gonna read #todo ^b-1",
            {"gonna read": "I will read."},
            "I will read. #todo ^b-1",
        ),
        ("markdown", "# go on {#a}\n[x](#a)", {"go on": "Proceed"}, "# Proceed {#a}\n[x](#a)"),
        ("markdown", "# go on\n[x](#go-on)", {"go on": "Go on."}, "# Go on\n[x](#go-on)"),
    ],
)
def test_a_sentence_is_read_whole_and_markup_stays_on_its_words(format, source, outputs, expected):
    assert rewritten(source, format, outputs.__getitem__) == expected


@pytest.mark.parametrize(
    ("format", "source", "output", "why"),
    [
        ("markdown", "see [it](a) now", "See it.", "would lose [it](a)"),
        ("markdown", "# go on\n[x](#go-on)", "Proceed", "link to this heading"),
        ("markdown", "# go on\n[[#go on]]", "Proceed", "link to this heading"),
        ("rst", "go on\n=====\n\n`Go on`_", "Proceed", "link to this heading"),
        ("html", 'see <a href="x">this</a> now', "see now", "off its words"),
        ("latex", "so $u$ is big", "So it is large.", "$u$"),
        ("srt", "0:0:1 --> 0:0:2\nwe go\n\n0:0:2 --> 0:0:3\nnow", "Go.", "too short"),
        ("plain", 'he said "no way" ok', "He refused.", "quoted words"),
        ("plain", 'he said "nope" ok', "He refused.", "quoted words"),
        ("html", "<p>Go. <b>You idiot.</b></p>", "", "the document needs it"),
    ],
)
def test_a_rewrite_that_would_do_damage_gets_a_warning(format, source, output, why):
    document = split_document(source, format)
    edit = edits(document, lambda text: output if text == document.sentences[-1].text else text)[0]
    assert not edit.is_change and why in edit.warnings[0]


def test_a_merged_sentence_is_not_lost_when_the_merger_is_refused():
    replies = {"go now.": "Go, and call {{x}}.", "then call.": ""}
    assert rewritten("go now. then call.", "markdown", replies.get) == "go now. then call."


@pytest.mark.parametrize("format", ["plain", "markdown"])
@pytest.mark.parametrize(
    "rest",
    [
        "On Tue, Noor wrote:\n> are u coming?\n\n-- \nIvo, your fav logistics guy",
        "Priya Nair",
        "Priya Nair\nHead of stuff | Acme\n\nSent from my iPhone",
        "-- Ivo",
        "-----Original Message-----\nFrom: Noor\n\nare u coming?",
        "From: Noor\nSent: Monday\nTo: Ivo\n\nare u coming?",
        "On 3 May 2024, Noor wrote:\n\nare u coming?",
        "At Fri, 3 May 2024 10:00,\nNoor wrote:\n> are u coming?",
        "NH> are u coming?",
        f"{'_' * 40}\nLunch mailing list\nleave it any time u like",
        "Acked-by: Noor Haddad\nCc: Ivo <ivo@example.org>",
        "  if (u) {\n\tcount = u + r;\n\tgo(u);\n  }",
    ],
)
def test_only_the_writers_own_words_of_a_mail_are_prose(format, rest):
    document = split_document(f"ya i cant make it\n\n{rest}\n", format)
    assert [sentence.text for sentence in document.sentences] == ["ya i cant make it"]


PATCH = """\
 src/a.c |    2 +-
 1 file changed, 1 insertion(+), 1 deletion(-)

diff --git a/src/a.c b/src/a.c
index 1a2b3c4..5d6e7f8 100644
--- a/src/a.c
+++ b/src/a.c
@@ -1,4 +1,4 @@ int main(void)
 /* u should know

-   its slow */
+   its kinda slow, as a mail program
wrapped it */
"""


def test_a_patch_in_a_mail_is_not_prose():
    document = split_document(f"pls take this\n\n{PATCH}\nand tell me if it works\n")
    assert [each.text for each in document.sentences] == [
        "pls take this",
        "and tell me if it works",
    ]


def test_a_wrapped_sentence_may_end_in_the_middle_of_a_line():
    first = "I just noticed that the help command writes to standard error, which"
    sentences = split_document(f"{first}\nis odd.  For example:\n").sentences
    assert [each.text for each in sentences] == [f"{first} is odd.", "For example:"]


def test_a_commits_trailers_stay_wherever_they_stand_and_a_bullet_is_read_whole():
    message = (
        "net: fix it\n\nCloses #12\n\n  * Drop the old\n    buffer.\n\n    int u;\n\n"
        "Note: it is kinda slow now.\n\nForwarded: no\n\nSigned-off-by: Ivo <ivo@example.org>\n"
    )
    prose = [each.text for each in split_document(message, "commit").sentences]
    assert prose == ["fix it", "Drop the old buffer.", "Note: it is kinda slow now."]


@pytest.mark.parametrize("last", ["Idiot", "send it now", "Thanks", "DO IT NOW", "Why Not?"])
def test_a_short_last_line_is_not_always_a_name(last):
    assert split_document(f"where is it\n{last}").sentences[-1].text == last


@pytest.mark.parametrize(
    ("text", "markup"),
    [
        ("so $2 uv$ is big", ("$2 uv$",)),
        ("it costs $5 or $6, not $5-$10", ()),
        ("pay $5 and set `$HOME`", ("`$HOME`",)),
    ],
)
def test_maths_is_told_from_prices(text, markup):
    assert split_document(text, "markdown").sentences[0].protected == markup


@pytest.mark.parametrize("name", ["lstcode", "pythoncode*", "MyVerbatim"])
def test_an_authors_own_code_environment_need_not_be_latex(name):
    text = f"one.\n\\begin{{{name}}}\n}} $ \\begin{{a}}\n\\end{{{name}}}\ntwo.\n"
    assert [sentence.text for sentence in split_document(text, "latex").sentences] == [
        "one.",
        "two.",
    ]


def test_broken_latex_is_refused_with_its_line():
    with pytest.raises(SkgError, match="line 2"):
        split_document("fine\nnot } fine", "latex")
    with pytest.raises(SkgError, match="line 4"):
        split_document("\\begin{verbatim}\nu\n\\end{verbatim}\nnot } fine", "latex")


@pytest.mark.parametrize(
    ("name", "format"),
    [
        ("A.MD", "markdown"),
        (".git/COMMIT_EDITMSG", "commit"),
        ("a.rst.txt", "rst"),
        ("a.xyz", "plain"),
    ],
)
def test_the_name_gives_the_format(name, format):
    assert format_of(name) == format


def test_positions_count_in_the_editors_units():
    document = split_document("a\u2028b\r\n🎉é go")
    at = document.text.index("go")
    for unit, column in (("utf-8", 7), ("utf-16", 4), ("utf-32", 3)):
        assert document.position(at, unit) == (1, column)
        assert document.offset(1, column, unit) == at


def test_a_selection_or_a_cursor_picks_its_sentences():
    document = split_document("One. Two. Three.")
    picked = [document.within(*place).sentences for place in ((6, 11), (4, 4), (0, 5))]
    assert [[s.text for s in each] for each in picked] == [["Two.", "Three."], ["One."], ["One."]]


def test_an_edit_of_another_text_is_refused():
    (edit,) = edits(split_document("go now"), str.upper)
    assert (edit.start, edit.end, edit.text) == (0, 6, "GO NOW")
    with pytest.raises(SkgError, match="does not fit"):
        split_document("so go now").apply([edit])
