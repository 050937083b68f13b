"""The outputs that nobody has labelled yet, as a table for a reader."""

import csv
import io
from collections.abc import Sequence

from skgtool.evaluation.readings import reading_digest
from skgtool.store.database import Database
from skgtool.store.runs import get_run, run_outputs
from skgtool.text.cells import as_text


def unread_table(database: Database, run_ids: Sequence[int]) -> str:
    """Each text once, in the order of the digests, which hides the system that wrote it."""
    texts, read = {}, set()
    for run in (get_run(database, run_id) for run_id in run_ids):
        for row in run_outputs(database, run.id):
            digest = reading_digest(run.to_style, row.source, row.output)
            texts[digest] = run.to_style, row.source, row.output
            if "good" in row.scores:
                read.add(digest)
    table = io.StringIO()
    writer = csv.writer(table, "excel-tab", lineterminator="\n")
    writer.writerow(["digest", "label", "style", "source", "output"])
    for digest in sorted(texts.keys() - read):
        writer.writerow([digest, "", *(as_text(" ".join(text.split())) for text in texts[digest])])
    return table.getvalue()
