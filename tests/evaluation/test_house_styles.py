from itertools import combinations

import pytest
from click.testing import CliRunner

from benchmarks import house_styles
from benchmarks.house_styles import INPUTS, STYLES, is_followed, main, rows, written
from benchmarks.reading import Output
from skgtool import Workspace
from tests.models import Scripted
from tests.rewriting.conftest import verdicts  # noqa: F401


@pytest.mark.parametrize("style", STYLES)
def test_a_style_has_its_rows_and_none_is_used_twice(style):
    files = (INPUTS / style / f"{name}.txt" for name in ("samples", "test", "dev"))
    texts = [set(file.read_text("utf-8").splitlines()) for file in files]
    texts.append({text for pair in written(style).pairs for text in pair})
    assert list(map(len, texts)) == [40, 30, 15, 40]
    assert all(one.isdisjoint(other) for one, other in combinations(texts, 2))


@pytest.mark.parametrize(
    ("term", "output", "warnings", "expected"),
    [
        (0, "You signed in.", [], True),
        (0, "You signed in, then logged in.", [], False),
        (0, "You came.", [], False),
        (3, "Obviously not.", ["The glossary bans “Obviously”."], True),
        (3, "Obviously not.", ["Left alone."], False),
        (4, "Use PayPal.", [], True),
        (4, "Use Paypal.", [], False),
        (4, "Use a card.", [], False),
    ],
)
def test_a_term_is_judged_by_its_patterns(term, output, warnings, expected):
    row = rows(INPUTS / "support" / "terms.tsv")[term]
    assert is_followed(row, Output("support.test", "", output, warnings)) == expected


@pytest.mark.slow
@pytest.mark.usefixtures("verdicts")
def test_the_command_is_blind_and_resumes(tmp_path, monkeypatch):
    model = Scripted(lambda ask: ask.draft)
    monkeypatch.setattr(house_styles, "Workspace", lambda db, monitor: Workspace(db, backend=model))
    arguments = [str(tmp_path), "--style=support", "--limit=1", f"--labels={tmp_path / 'kept.tsv'}"]
    first = CliRunner().invoke(main, arguments, catch_exceptions=False).stdout
    assert "1 of 1 (100%)" in first and "Of 1 corrections" in first
    unread = tmp_path / "unread.tsv"
    assert all(written("support").description in row["style"] for row in rows(unread))
    assert not any(name in unread.read_text("utf-8") for name in ("pairs", "description"))

    unread.write_text(unread.read_text("utf-8").replace("\t\t", "\tgood\t"), "utf-8")
    model.requests.clear()
    second = CliRunner().invoke(main, arguments, catch_exceptions=False).stdout
    assert second.count("100% (21-100)") >= 6 and "0 outputs have no label" in second
    assert not model.requests
