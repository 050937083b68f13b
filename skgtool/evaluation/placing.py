"""Which stored run an evaluation goes on with, and what a new one is called.

Runs with the same outputs have keys that differ only after a colon. Each is measured in one way,
so that scoring with another judge, or with no regard to case, never replaces a score.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, count

from skgtool.evaluation.methods import Methods, conflicts, methods_of
from skgtool.store import runs
from skgtool.store.database import Database
from skgtool.store.runs import Run, RunHeader


def place_run(database: Database, header: RunHeader, methods: Methods, *, fresh: bool) -> Run:
    """The run that `methods` may score, with every output that is already stored for it."""
    with database.writing():
        rivals = runs.runs_on(database, header.test_digest, header.to_style)
        twins = [run for run in rivals if run.key.partition(":")[0] == header.key]
        fitting = (run.key for run in twins if not conflicts(methods, methods_of(run)))
        keys = chain([header.key], (f"{header.key}:{number}" for number in count(2)))
        taken = {run.key for run in twins}
        key = next(chain(fitting, (key for key in keys if key not in taken)))
        label = _free_label(header, methods, [run for run in rivals if run.key != key])
        run = runs.start_run(database, replace(header, key=key, label=label), fresh=fresh)
        furthest = max([run, *twins], key=lambda each: each.generated)
        if not fresh and furthest is not run:
            stored = runs.run_outputs(database, furthest.id, offset=run.generated)
            runs.add_outputs(database, run.id, stored)
        return runs.get_run(database, run.id)


def plain_label(run: Run) -> str:
    """The run's label, without the bracketed suffix that tells it from an earlier run."""
    return re.sub(r" \([^()]*\)$", "", run.label)


def _free_label(header: RunHeader, methods: Methods, others: Sequence[Run]) -> str:
    taken = {run.label: run for run in others}
    if header.label not in taken:
        return header.label
    marks = chain(_differences(header, methods, taken[header.label]), map(str, count(2)))
    return next(label for mark in marks if (label := f"{header.label} ({mark})") not in taken)


def _differences(header: RunHeader, methods: Methods, rival: Run) -> list[str]:
    differing = conflicts(methods, methods_of(rival))
    marks = {
        f"graph {header.graph}": header.graph != rival.graph,
        "lower-cased" if methods.get("case") == "lc" else "cased": "case" in differing,
        "other judge": "acc" in differing,
    }
    return [mark for mark, applies in marks.items() if applies]
