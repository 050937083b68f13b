import json

import pytest

from skgtool import Settings, SkgError, Term, read_glossary
from skgtool.styles.glossary import Glossary
from skgtool.styles.spelling import respelt
from skgtool.styles.terms import merged, terms_described

ROWS = """avoid,use
log in,sign in
portal,Acme Hub
whitelist,allowlist
blacklist,denylist
commence,begin
set up,configure
ticket,support request
utilise,make use of
Hub,Acme Hub
2FA,two-step verification
link,URL
error,fault
login page,SSO page
IT,the help desk
good,great
chair,chairperson
e-mail,email
simply,
,GitHub
,Slack
"""
TERMS = tuple(Term(*row.split(",")) for row in ROWS.splitlines()[1:])
GLOSSARY = Glossary(TERMS)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("She logged in, and he logs in.", "She signed in, and he signs in."),
        ("Logging in is slow.", "Signing in is slow."),
        ("LOG IN NOW", "SIGN IN NOW"),
        ("How To Log In", "How To Sign In"),
        ("We logged you in at the log-in desk.", "We signed you in at the sign-in desk."),
        ("I logged into the portal's shop.", "I signed into the Acme Hub's shop."),
        ("A portal has a whitelist.", "An Acme Hub has an allowlist."),
        ("It was whitelisted in both whitelists.", "It was allowlisted in both allowlists."),
        ("Blacklisted hosts need no blacklisting.", "Denylisted hosts need no denylisting."),
        ("It commenced, or has just commenced.", "It began, or has just begun."),
        ("Set up what I have set up.", "Configure what I have configured."),
        ("Close old tickets.", "Close old support requests."),
        ("It utilises two links.", "It makes use of two URLs."),
        ("An error on a login page, by a link.", "A fault on an SSO page, by a URL."),
        ("Open Hub, not Acme Hub or acme hub.", "Open Acme Hub, not Acme Hub or Acme Hub."),
        ("Turn on 2FA on github.", "Turn on two-step verification on GitHub."),
        ("Ask IT about it.", "Ask the help desk about it."),
        ("Plan A portal e-mails", "Plan A Acme Hub emails"),
    ],
)
def test_terms_are_inflected_to_fit(text, expected):
    assert GLOSSARY.applied(text) == expected
    assert GLOSSARY.applied(expected) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Run `portal --whitelist` or see https://example.org/portal and portal.py.",
        'She said "log in to the portal" twice.',
        "Read the error_log, or the server log in your folder.",
        "A blog in Portaloo has some slack.",
        "She chaired a talk on goods.",
        "Simply ask.",
    ],
)
def test_what_is_no_term_or_is_not_the_writers_stays(text):
    assert GLOSSARY.applied(text) == text


def test_capitals_from_a_spreadsheet_make_no_names():
    glossary = Glossary([Term("Log in", "Sign in"), Term("Portal", "Jira")])
    assert glossary.applied("Log in, as I logged in to portal.") == (
        "Sign in, as I signed in to Jira."
    )


def test_a_later_term_overrules_and_chains_are_followed():
    assert merged([Term("a", "b"), Term("b", "a")]) == [Term("b", "a")]
    assert merged([Term("a", "b"), Term("b", "c")]) == [Term("a", "c"), Term("b", "c")]
    assert merged([Term("a", "b"), Term("A", "")]) == [Term("A", "")]


def test_the_model_drafts_from_the_terms_and_its_own_slips_are_mended(guided):
    answer = "Please log in to the Acme Hub and check the allowlist."
    result, (request,) = guided(
        "pls log in to the portal n check the whitelist", answer, glossary=TERMS
    )
    assert "sign in to the Acme Hub n check the allowlist" in request.prompt
    assert result.output == answer.replace("log in", "sign in") and not result.warnings
    assert result.sentences[0].source.startswith("pls log in")


def test_a_draft_that_loses_a_term_is_not_taken(guided):
    result, _ = guided("Check the whitelist.", "Check the list.", glossary=TERMS)
    assert result.output == "Check the allowlist."


def test_a_banned_term_is_warned_about_and_stays(guided):
    result, _ = guided("simply ask ur boss", "Simply ask your boss.", glossary=TERMS)
    assert result.output == "Simply ask your boss."
    assert result.warnings == ("The glossary bans “Simply”.",)


def test_a_description_that_names_terms_is_a_glossary(guided):
    words = "say sign in not log in, Acme Hub not portal, allowlist not whitelist"
    text = "Log in to the portal and edit the whitelist."
    result, _ = guided(text, lambda ask: ask.draft, to=None, describe=words)
    assert (
        result.output == "Sign in to the Acme Hub and edit the allowlist." and not result.warnings
    )
    assert terms_described("warm not gushing; use short words, not long ones") == []
    assert terms_described('Be brief. Write "you", not "the user". Warm not cold.') == [
        Term("the user", "you")
    ]


@pytest.mark.parametrize(
    ("source", "answer", "expected"),
    [
        (
            "luv the colour, ur fave?",
            "I love the color; is it your favorite?",
            "colour; is it your favourite",
        ),
        (
            "luv the color, ur fave?",
            "I love the colour; is it your favourite?",
            "color; is it your favorite",
        ),
        ("the colour meter n app r ok", "The colour meter and program work.", "meter and program"),
    ],
)
def test_spelling_follows_the_source(guided, source, answer, expected):
    assert expected in guided(source, answer)[0].output


def test_respelling_leaves_names_code_and_other_words():
    text = "Colour the centre of the Labour Party's `colour` gauge on buses."
    assert respelt(text, "american") == text.replace("Colour the centre", "Color the center")


@pytest.mark.parametrize(("strategy", "applies"), [("edit", True), ("copy", False)])
def test_edit_follows_a_glossary_and_the_baseline_does_not(workspace, strategy, applies):
    result = workspace.rewrite(
        "The portal was bad.", "sweet", Settings(strategy=strategy, glossary=TERMS)
    )
    assert result.output == ("The Acme Hub was great." if applies else "The portal was bad.")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("log in,sign in\nportal,Hub\n", "no header with the columns avoid and use"),
        ("avoid,use\n", "has no terms"),
        ("avoid,use\nportal,Hub\nPortal,Site\n", "lines 2 and 3 disagree"),
        ("avoid,use\nportal,#N/A\n", "line 2: #N/A"),
    ],
)
def test_a_bad_glossary_is_refused(tmp_path, content, message):
    (tmp_path / "terms.csv").write_text(content)
    with pytest.raises(SkgError, match=message):
        read_glossary(tmp_path / "terms.csv")


def test_a_glossary_as_a_spreadsheet_saves_it(tmp_path):
    saved = (
        "\ufeffOur terms;;\r\n;;\r\nUse;Note;Avoid \r\nsign in;why;log  in\r\n;;\r\n;;simply\r\n"
    )
    (tmp_path / "terms.csv").write_bytes(saved.encode())
    assert read_glossary(tmp_path / "terms.csv") == (Term("log in", "sign in"), Term("simply"))


def test_the_commands_take_a_glossary_alone(skgtool, tmp_path):
    (terms := tmp_path / "terms.csv").write_text(ROWS)
    (page := tmp_path / "page.html").write_text(
        "<p>Simply log in.</p>\n<p>Type <code>portal</code> in a portal.</p>\n"
    )
    done = skgtool("rewrite", "--file", page, "--glossary", terms)
    assert (
        done.stdout == "<p>Simply sign in.</p>\n<p>Type <code>portal</code> in an Acme Hub.</p>\n"
    )
    assert "bans “Simply”" in done.stderr
    done = skgtool("score", "--file", page, "--glossary", terms, "--json", status=3)
    found = [(each["line"], each["avoid"], each["use"]) for each in json.loads(done.stdout)]
    assert found == [(1, "Simply", ""), (1, "log in", "sign in"), (2, "portal", "Acme Hub")]
    assert skgtool("score", "Sign in.", "--glossary", terms).stdout == ""


def test_score_lists_terms_after_its_scores(skgtool, workspace, tmp_path):
    (terms := tmp_path / "terms.csv").write_text(ROWS)
    done = skgtool("score", "A bad portal.", "--style", "sour", "--glossary", terms, status=3)
    score, term = done.stdout.splitlines()
    assert "[bad" in score and term == "1: Write “Acme Hub”, not “portal”."


@pytest.mark.parametrize(
    "form",
    ["```csv\n{}```\n", "Here it is:\n\n~~~\n{}~~~\n\nAdd more, if you like, any time.\n", "{}```"],
)
def test_the_fence_around_a_pasted_glossary_is_no_term(tmp_path, form):
    (tmp_path / "terms.csv").write_text(form.format("avoid,use\nlog in,sign in\nsimply,\n"))
    assert read_glossary(tmp_path / "terms.csv") == (Term("log in", "sign in"), Term("simply"))
