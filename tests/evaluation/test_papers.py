from dataclasses import replace

import pytest
from click.testing import CliRunner

from benchmarks.papers.__main__ import main
from benchmarks.papers.comparison import comparison
from benchmarks.papers.experiments import Choices, build_if_absent, read_tables
from skgtool import Workspace
from skgtool.evaluation import run_experiment
from tests.conftest import PAIRS
from tests.models import Scripted


@pytest.mark.parametrize(
    ("name", "count", "row"),
    [
        ("skg", 4, "| skg 2-shot scripted | 0.0 (11.1) | 0 | 0 |"),
        ("shots", 5, "| skg 3-shot scripted | 0.0 (32.3) | 0 | 0 |"),
        ("ablation", 10, "| skg 1-shot scripted w/o HypO | 0.0 (25.9) | 0 | 0 |"),
        ("ecp", 4, "| ecp 0-shot scripted | 0.0 (49.7) | 0 | 0 |"),
        ("one-shot", 2, "| ecp 1-shot scripted | 0.0 | 0 | 0 |"),
    ],
    ids=["skg", "shots", "ablation", "ecp", "one-shot"],
)
def test_each_experiment_runs_and_stands_beside_the_papers_figures(
    name, count, row, db, tmp_path, rows, write_lines
):
    paper = replace(read_tables(name)[0], skip=0)
    (tmp_path / paper.graph).mkdir()
    header = "negative\tpositive" if name == "ecp" else "toxic\tneutral"
    write_lines(f"{paper.graph}/{paper.file}", [header, *map("\t".join, rows)])
    write_lines(f"{paper.graph}/train.tsv", [header, *map("\t".join, PAIRS)])
    for style, texts in zip(("negative", "positive"), zip(*PAIRS, strict=True), strict=True):
        write_lines(f"{paper.graph}/train.{style}.txt", texts)
    planned = paper.experiment(Choices(corpora=tmp_path, limit=1, metrics=["sbleu"]))
    with Workspace(db, backend=Scripted(lambda _: "fine")) as workspace:
        build_if_absent(workspace, tmp_path, paper.graph)
        runs = run_experiment(workspace, planned)
        lines = comparison(workspace.database, paper, runs).splitlines()
    assert len(runs) == count + 1
    assert row in lines and "| copy | 100.0 | 1 | 0 |" in lines
    assert sum(line.endswith(") | 0 | 0 |") for line in lines) == len(paper.published)


def test_the_command_scores_published_outputs(db, tmp_path, rows, write_lines):
    (tmp_path / "yelp/outputs").mkdir(parents=True)
    for paper in read_tables("published"):
        source = "positive" if paper.to == "negative" else "negative"
        write_lines(f"yelp/{paper.file}", [f"{source}\t{paper.to}", *map("\t".join, rows * 2)])
        for system in paper.systems:
            write_lines(f"yelp/{system}", [reference for _, reference in rows * 2])
    arguments = [str(tmp_path), "published", "--metrics=rbleu", f"--db={db}"]
    done = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert r"| gptj-6b-0shot.from-positive.txt | 100.0\* (14.3) | 0 | 0 |" in done.stdout
    assert r"\* differs from copy at p \< 0.05." in done.stdout
