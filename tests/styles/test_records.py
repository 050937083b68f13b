import json
import shutil
import sqlite3
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from skgtool import Corpus, Example, Settings, SkgError, Style, Term, Workspace, read_style
from skgtool.corpus.starter_styles import Starter
from skgtool.styles.style_file import from_toml, to_toml
from tests.rewriting.test_few_shot import NOUNS

FIXTURES = Path(__file__).parents[2] / "fixtures"
EDIT = Settings(strategy="edit")
PAIRS = tuple(
    (f"Kindly upload the {each} to the portal.", f"Please upload the {each} to Acme Hub.")
    for each in NOUNS
)
HOUSE = Style(
    "house",
    description='Plain words, "short" sentences',
    may_drop="apologies",
    spelling="british",
    glossary=(Term("log in", "sign in"), Term("simply"), Term("", "GitHub")),
    examples=(("We regret the delay.", "Sorry we are late."),),
    corrections=(("A café\\bar.", "A café."),),
)


def save(db, *styles):
    with Workspace(db) as workspace:
        for style in styles:
            workspace.save_style(style, replace=True)


def test_a_style_comes_back_whole_from_the_database_and_from_toml(db):
    save(db, HOUSE)
    with Workspace(db) as workspace:
        assert workspace.style("House") == HOUSE == from_toml(to_toml(HOUSE), "")
        assert "house" in workspace.styles() and workspace.highlights("Hi.", "house") == []


def test_a_described_style_needs_no_graph(guided, db):
    save(db, HOUSE)
    result, (request,) = guided(
        "Do log in to pick a color.", "Sign in to pick a color.", to="house", db=db
    )
    assert result.output == "Sign in to pick a colour."
    for part in ('"short" sentences; it may leave out apologies', "Sorry we are late."):
        assert part in request.prompt


def test_a_strategy_that_needs_a_graph_is_refused_before_a_model_is_loaded(db, monkeypatch):
    save(db, HOUSE)
    monkeypatch.setattr("skgtool.strategies.base.load_backend", None)
    with Workspace(db) as workspace, pytest.raises(SkgError, match="'house' has none"):
        workspace.rewrite("Hello there.", "house", Settings(strategy="skg"))


def test_a_repeated_option_is_warned_of(skgtool):
    done = skgtool("style", "new", "house", "--describe", "warm", "--describe", "brief")
    assert "--describe takes one value" in done.stderr


def test_a_style_lies_over_the_one_it_extends(workspace):
    workspace.save_style(Style("sweet", glossary=(Term("soup", "broth"), Term("bed", "cot"))))
    workspace.save_style(Style("inn", extends="sweet", glossary=(Term("bed", "berth"),)))
    text = "The soup and the bed were bad."
    assert workspace.rewrite(text, "inn", EDIT).output == "The broth and the berth were good."
    assert workspace.rewrite(text, "sweet", EDIT).output == "The broth and the cot were good."


def test_additions_keep_a_starters_adapter_and_survive_its_upgrade(guided, db, monkeypatch):
    shipped = Starter._bytes
    monkeypatch.setattr(Starter, "_bytes", lambda own: b"\n".join(shipped(own).split(b"\n")[:20]))
    save(db, Style("formal", glossary=(Term("log in", "sign in"),)))
    result, (before,) = guided("pls log in", "Please log in.", db=db)
    assert result.output == "Please sign in." and before.adapter
    monkeypatch.setattr(Starter, "_bytes", lambda own: b"\n".join(shipped(own).split(b"\n")[:30]))
    assert guided("pls log in", "Please log in.", db=db)[0].output == "Please sign in."
    save(db, Style("formal", examples=(("ta", "Much obliged."),)))
    _, (request,) = guided("pls go", "Please go.", db=db)
    assert "Much obliged." in request.prompt and request.adapter is None
    with Workspace(db) as workspace:
        assert [(each.pairs, bool(each.starter)) for each in workspace.graphs()] == [(29, True)]
        assert "slang" in workspace.style("formal", whole=True).description


@pytest.mark.parametrize("as_record", [True, False])
def test_a_name_that_the_pairs_bring_in_keeps_its_capitals(guided, db, as_record):
    with Workspace(db) as workspace:
        if as_record:
            workspace.save_style(Style("house", pairs=PAIRS))
        else:
            workspace.build("own", Corpus(("stiff", "house"), [Example(*pair) for pair in PAIRS]))
        assert workspace.rewrite("Open the portal.", "house", EDIT).output == "Open Acme Hub."
        assert workspace.rewriter("house").wording.faults("Open the portal.") == []
    result, (request,) = guided(
        "Kindly open the portal.", "Please open acme hub.", to="house", db=db
    )
    assert (result.output, result.warnings) == ("Please open Acme Hub.", ())
    assert "acme" not in request.prompt and "the report to Acme Hub." in request.prompt


@pytest.mark.parametrize(
    ("may_change", "output"), [("wording", "It is hot."), ("meaning", "It is cold.")]
)
def test_a_style_says_whether_the_meaning_may_change(guided, verdicts, db, may_change, output):
    verdicts["wrong"].add("cold")
    save(db, Style("contrary", "say the opposite", may_change=may_change))
    assert guided("It is hot.", "It is cold.", to="contrary", db=db)[0].output == output


def test_an_edited_style_is_not_answered_from_the_cache(db):
    identities = set()
    for style in (HOUSE, replace(HOUSE, spelling="american")):
        save(db, style)
        with Workspace(db) as workspace:
            identities.add(workspace.rewriter("house").identity())
    assert len(identities) == 2


@pytest.mark.parametrize(
    ("style", "message"),
    [
        (Style("a", extends="a"), "cannot extend itself"),
        (Style("a", extends="absent"), "no such style"),
        (Style("a", extends="sweet", graph="absent"), "no graph 'absent'"),
        (Style("formal", pairs=PAIRS), "is a starter"),
        (Style("reviews", pairs=PAIRS), "A graph named 'reviews' exists"),
    ],
)
def test_a_style_that_cannot_work_is_not_stored(workspace, style, message):
    with pytest.raises(SkgError, match=message):
        workspace.save_style(style, replace=True)
    assert workspace.own_styles() == [] and workspace.graph("reviews").info.pairs == 7


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name = ", "is not TOML"),
        ('description = "x"', "needs a name"),
        ('name = "a"\nglosary = []', "no key 'glosary'"),
        ('name = "a"\nglossary = [["a", "b"]]', "Row 1 of glossary"),
        ('name = "a"\nspelling = "french"', "british or american"),
        ('name = "a"\npairs = [{ source = "x" }]', "is empty"),
    ],
)
def test_a_bad_file_is_refused_by_name(text, message):
    with pytest.raises(SkgError, match=f"^house.toml.*{message}"):
        from_toml(text, "house.toml")


def test_a_style_goes_from_pairs_to_a_file_and_to_another_database(skgtool, tmp_path):
    pairs, terms, file, other = (tmp_path / n for n in ("p.csv", "t.csv", "house.toml", "other.db"))
    pairs.write_text("before,after\n" + "".join(f"{old},{new}\n" for old, new in PAIRS))
    terms.write_text("avoid,use\nlog in,sign in\n")
    done = skgtool("style", "new", "House", "--pairs", pairs)
    assert done.stdout == "Made house: 20 pairs.\n" and "warning" not in done.stderr
    assert "exists" in skgtool("style", "new", "house", "--describe", "x", status=1).stderr
    assert "style remove" in skgtool("remove", "house", status=1).stderr
    skgtool("style", "edit", "house", "--glossary", terms)
    skgtool("style", "save", "house", file)
    assert read_style(file) == Style("house", glossary=(Term("log in", "sign in"),), pairs=PAIRS)
    skgtool("--db", other, "style", "load", file)
    done = skgtool(
        "rewrite", "Log in to the portal.", "--to", "house", "--strategy", "edit", "--db", other
    )
    assert done.stdout == "Sign in to Acme Hub.\n"
    skgtool("style", "remove", "house")
    assert json.loads(skgtool("graphs", "--json").stdout) == []


def test_an_edit_that_is_refused_is_not_lost(skgtool, db, tmp_path, monkeypatch):
    save(db, HOUSE)
    script = tmp_path / "editor.py"
    script.write_text(
        "import pathlib, sys\nfile = pathlib.Path(sys.argv[2])\n"
        "file.write_text(file.read_text('utf-8').replace('british', sys.argv[1]), 'utf-8')\n"
    )
    monkeypatch.setenv("VISUAL", f'"{sys.executable}" "{script}" french')
    kept = skgtool("style", "edit", "house", status=1).stderr.split(" is in ")[1].split(": ")[0]
    assert "french" in Path(kept).read_text("utf-8")
    monkeypatch.setenv("VISUAL", f'"{sys.executable}" "{script}" american')
    skgtool("style", "edit", "house")
    assert json.loads(skgtool("style", "show", "house", "--json").stdout)["spelling"] == "american"


def test_format_1_is_migrated_once_and_a_backup_is_kept(db):
    def dump(path):
        with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as connection:
            tables = (
                "graphs",
                "examples",
                "outputs",
                "rewrites",
                "sqlite_master",
                "pragma_user_version",
            )
            return [connection.execute(f"SELECT * FROM {name}").fetchall() for name in tables]

    shutil.copyfile(FIXTURES / "format-1.db", db)
    (older := db.with_name("test.db.format-1.bak")).write_text("an earlier backup")
    for _ in range(2):
        save(db, HOUSE)
    backup = db.with_name("test.db.format-1.2.bak")
    assert (
        set(db.parent.iterdir()) == {db, older, backup} and older.read_text() == "an earlier backup"
    )
    assert dump(backup) == dump(FIXTURES / "format-1.db")


def test_the_style_in_the_sample_of_format_2_is_whole(db):
    shutil.copyfile(FIXTURES / "format-2.db", db)
    with Workspace(db) as workspace:
        result = workspace.rewrite("My soup was really bad.", "house", EDIT)
        assert workspace.style("house").examples == (("It is cold.", "It is warm."),)
    assert (result.output, len(result.warnings)) == ("My broth was really good.", 1)


def test_a_style_file_in_another_encoding_is_not_sent_to_an_option_that_it_lacks(tmp_path):
    (tmp_path / "house.toml").write_bytes('name = "café"'.encode("cp1252"))
    with pytest.raises(SkgError, match="is not utf-8") as raised:
        read_style(tmp_path / "house.toml")
    assert raised.value.remedy == "Save it as UTF-8."
