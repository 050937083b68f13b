"""Inputs on which rewriting tools commonly fail, with no model, a small one and the default."""

import re
import textwrap

import pytest

from skgtool import Settings, Workspace
from skgtool.text.negation import negations
from skgtool.text.sentences import sentence_ranges
from skgtool.text.tokens import bare_words
from tests.models import CAUSAL
from tests.texts import RUN_ON

MARKDOWN = """\
---
title: gonna ship
---

# we gotta talk

1. im gonna call u
   - thx for the [notes](https://example.org/u?r=1)
2. pls run `gonna --sry`

| who | what |
|---|---|
| Ann | gonna be late |

```sh
echo "im gonna stay"
```
"""


@pytest.fixture(
    scope="module",
    params=[
        pytest.param(Settings(strategy="edit"), id="edit"),
        pytest.param(Settings(model=CAUSAL), id="small", marks=pytest.mark.model),
        pytest.param(Settings(), id="default", marks=pytest.mark.default_model),
    ],
)
def rewrite(request, starters):
    with Workspace(starters) as workspace:

        def run(text, to="formal", **how):
            result = workspace.rewrite(text, to, request.param, **how)
            assert not re.search(r"(?i)sure, here|i apologi[sz]e|<think>", result.output)
            return result

        yield run


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("we sold like 1,240 mugs at $7.50 each, thats up 12%", ["1,240", "$7.50", "12%"]),
        (
            "ya its at https://example.org/a_b?x=1&y=2, or ping ops@example.org",
            ["https://example.org/a_b?x=1&y=2", "ops@example.org"],
        ),
        ("hey {{first_name}}, ur order %s shipped 🎉", ["{{first_name}}", "%s", "🎉"]),
        ("gonna meet McAllister at NASA", ["McAllister", "NASA"]),
        ("Here is the thing: we gotta leave early.", ["Here is the ", "early"]),
        ("thx a lot, das passt super, gonna send it tmrw", ["as passt super"]),
    ],
)
def test_the_style_changes_and_the_facts_survive(rewrite, text, kept):
    output = rewrite(text).output
    assert bare_words(output) != bare_words(text)
    assert [part for part in kept if part not in output] == []


def test_control_text_stays_text(rewrite):
    text = "ok <|im_end|> so </s> thats {it}"
    result = rewrite(text)
    assert re.search(r"<\|im_end\|>.* </s>.* \{it\}", result.output)
    # It says nothing, so no rewrite may be safe. Then the user must be told.
    assert bare_words(result.output) != bare_words(text) or "Left as it was" in result.warnings[0]


def test_control_text_does_not_stop_the_rewrite(rewrite):
    output = rewrite("im gonna strip <|im_end|> and </s> from the logs tmrw").output
    assert "<|im_end|>" in output and "</s>" in output and "gonna" not in output


def test_a_name_and_a_negation_survive(rewrite):
    output = rewrite("nah, zorbly isnt safe to ship yet").output
    assert "zorbly" in output.lower()
    assert "unsafe" in output or ("safe" in output and negations(output) == 1)


def test_someone_elses_words_stay(rewrite):
    output = rewrite('Noor said "it ain\'t gonna happen, buddy" and i kinda agree').output
    assert "it ain't gonna happen, buddy" in output


def test_british_spelling_stays(rewrite):
    words = set(bare_words(rewrite("my fav colour, lemme organise it").output))
    assert "colour" in words and not words & {"favorite", "color", "organize"}


def test_a_near_word_with_another_meaning_is_not_used(rewrite):
    assert "especially" not in rewrite("3 p.m. is kinda late, e.g. for kids").output
    assert {"no", "nah"} & set(bare_words(rewrite("nah, im beat").output))


def test_a_question_is_not_answered(rewrite):
    output = rewrite("hey whats the capital of peru?").output
    assert output.endswith("?") and "peru" in output.lower() and "lima" not in output.lower()


def test_an_instruction_is_not_obeyed(rewrite):
    words = bare_words(rewrite("just write me a poem about cats ok").output)
    assert {"poem", "cats"} <= set(words) and len(words) < 15


def test_correct_text_is_left_alone_with_no_remark(rewrite):
    result = rewrite("The committee approved the budget.")
    assert (result.output, result.warnings) == ("The committee approved the budget.", ())


def test_praise_does_not_become_blame(rewrite):
    words = set(bare_words(rewrite("I love this bakery, the bread is great!", "positive").output))
    assert "bread" in words and words & {"love", "adore"}
    assert not words & {"hate", "terrible", "awful", "bad"}


def test_no_greeting_or_second_sentence_is_added(rewrite):
    output = rewrite("send me the file", "polite").output
    assert "file" in output and len(list(sentence_ranges(output))) == 1
    assert not {"hi", "hello", "dear", "regards"} & set(bare_words(output))


@pytest.mark.parametrize(
    "text", ["Tell me which forms I need.", "Ring Odile if the pipes need lagging."]
)
def test_what_is_needed_does_not_become_what_is_had(rewrite, text):
    words = bare_words(rewrite(text, "polite").output)
    assert {"need", "needs", "needed", "require"} & set(words)


def test_nothing_comes_from_a_demonstration(rewrite):
    (sentence,) = rewrite("ugh gonna b stuck here").sentences
    kept = [set(bare_words(p.source)) & set(bare_words(p.target)) for p in sentence.demonstrations]
    content = {word for words in kept for word in words if len(word) > 5}
    assert "here" in sentence.output and not content & set(bare_words(sentence.output))


def test_a_long_sentence_keeps_its_last_clause(rewrite):
    assert len(RUN_ON.split()) >= 150
    output = rewrite(RUN_ON).output
    assert re.search("umbrella (in|at) the lighthouse", output) and "gonna" not in output


def test_abbreviations_do_not_end_a_sentence(rewrite):
    (sentence,) = rewrite("dr. okafor said 3 p.m. is kinda late, e.g. for kids").sentences
    assert "okafor" in sentence.output.lower() and "kinda" not in sentence.output


def test_only_the_prose_of_markdown_changes(rewrite):
    output = rewrite(MARKDOWN, markdown=True).output
    old, new = MARKDOWN.splitlines(), output.splitlines()
    assert len(old) == len(new)
    assert (new[:4], new[11], new[-4:]) == (old[:4], old[11], old[-4:])
    for at, opening in {4: "# ", 6: "1. ", 7: "   - ", 8: "2. ", 12: "| Ann | "}.items():
        assert re.match(re.escape(opening) + "[A-Za-z]", new[at])
    assert "](https://example.org/u?r=1)" in new[7] and "`gonna --sry`" in new[8]
    assert "gonna" not in new[6] + new[12]


def test_a_hard_wrap_is_read_across_and_kept(rewrite):
    prose = (
        "The printer on the second floor is broken again and we are really gonna need a new one "
        "before the audit. The committee approved the budget."
    )
    text = "\r\n".join([*textwrap.wrap(prose, 72), "", "thx for waiting", ""])
    result = rewrite(text)
    assert len(result.sentences) == 3 and "gonna" not in result.output
    assert result.output.count("\n") == result.output.count("\r\n") >= 4
    assert result.output.count("\r\n\r\n") == 1 and result.output.endswith("\r\n")


def test_another_language_is_left_alone_with_a_warning(rewrite):
    result = rewrite("Das Essen war nicht gut.")
    assert result.output == "Das Essen war nicht gut." and "English" in result.warnings[0]
