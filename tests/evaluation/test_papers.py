import tomllib
from dataclasses import replace

import pytest

from benchmarks.papers.__main__ import FILES, Choices, build_if_absent, experiment, is_baseline
from skgtool import Workspace
from skgtool.evaluation import MetricOptions, run_experiment
from tests.conftest import PAIRS
from tests.models import Scripted


@pytest.mark.parametrize(
    ("name", "count"), [("skg", 4), ("shots", 5), ("ablation", 10), ("ecp", 4)]
)
def test_each_experiment_runs_and_has_one_baseline(name, count, db, tmp_path, rows, write_lines):
    spec = tomllib.loads(FILES[name].read_text())
    test = spec["test"][0]
    (tmp_path / test["graph"]).mkdir()
    header = "negative\tpositive" if name == "ecp" else "toxic\tneutral"
    write_lines(f"{test['graph']}/{test['file']}", [header, *map("\t".join, rows)])
    write_lines(f"{test['graph']}/train.tsv", [header, *map("\t".join, PAIRS)])
    for style, texts in zip(("negative", "positive"), zip(*PAIRS, strict=True), strict=True):
        write_lines(f"{test['graph']}/train.{style}.txt", texts)
    planned = experiment(spec, test, Choices(tmp_path, limit=1))
    quick = replace(planned, metrics=["sbleu"], scoring=MetricOptions(), skip=0)
    with Workspace(db, backend=Scripted(lambda _: "fine")) as workspace:
        build_if_absent(workspace, tmp_path, test["graph"])
        runs = run_experiment(workspace, quick)
    assert len(runs) == count + 1
    assert sum(is_baseline(run, spec) for run in runs) == 1
