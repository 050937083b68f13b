"""One-line commands through the resident process, and the memory that it takes."""

import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from statistics import median
from unittest.mock import patch

import psutil

from benchmarks.speed.bench import Bench, Line, duration, timed
from benchmarks.speed.prompts import sentences
from skgtool import Monitor, Settings, SkgError, Workspace
from skgtool.files import cache_folder
from skgtool.resident.record import running, stop
from skgtool.text import nltk_data


def resident(bench: Bench) -> list[Line]:
    """Only one process holds the model at any time."""
    db, (opening, *texts) = bench.scratch / "starters.db", sentences("formal")[: 1 + bench.sample]
    chosen = {"strategy": bench.strategy, "model": bench.model, "precision": bench.precision}
    chosen |= {"device": bench.device} if bench.device else {}

    def command(text: str, *more: str) -> str:
        options = [f"--{name}={value}" for name, value in chosen.items()]
        line = [sys.executable, "-m", "skgtool", "rewrite", "--to=formal", f"--db={db}", *options]
        done = subprocess.run([*line, *more, "--", text], capture_output=True, encoding="utf-8")
        if done.returncode:
            raise SkgError(done.stderr.strip().rpartition("\n")[2])
        return done.stdout.removesuffix("\n")

    with _empty_cache(bench), Workspace(db) as workspace:
        workspace.graph("formal")
        with _Peak() as peak:
            command(opening)
            command("\n".join(sentences("formal")[: bench.document]), "--lines")
        stop()
        first, _ = timed(lambda: command(opening))
        ours = [timed(lambda text=text: command(text)) for text in texts]
        stop()
        settings = Settings(**chosen)
        _, *theirs = [
            timed(lambda text=text: workspace.rewrite(text, "formal", settings).output)
            for text in (opening, *texts)
        ]
    second, loaded = (median(seconds for seconds, _ in side) for side in (ours, theirs))
    more = median(a[0] - b[0] for a, b in zip(ours, theirs, strict=True))
    same = sum(a[1] == b[1] for a, b in zip(ours, theirs, strict=True))
    return [
        Line(
            f"A second one-line `skgtool rewrite` (median of {len(texts)})",
            duration(second),
            f"the same call on a loaded `Workspace`: {duration(loaded)}",
            f"{more:.2f} s more; the same text in {same} of {len(texts)}",
            "at most 0.3 s more",
            more <= 0.3,
        ),
        Line(
            "The same",
            duration(second),
            f"the first command: {duration(first)}",
            f"{first / second:.1f}× as fast",
            "5×",
            first >= 5 * second,
        ),
        Line(
            f"Peak memory over converting the weights, one line and {bench.document} more",
            f"{peak.whole / 1e9:.1f} GB",
            "",
            f"{peak.own / 1e9:.1f} GB without mapped files",
            "at most 5 GB",
            peak.whole <= 5e9,
        ),
    ]


@contextmanager
def _empty_cache(bench: Bench) -> Iterator[None]:
    """So that the weights are converted, and the user's own resident process is left alone."""
    nltk_data.ensure(Monitor())
    found = filter(None, (os.environ.get("NLTK_DATA"), str(cache_folder() / "nltk_data")))
    variables = {"SKGTOOL_CACHE": str(bench.scratch / "cache"), "SKGTOOL_RESIDENT": "1"}
    with patch.dict(os.environ, variables, NLTK_DATA=os.pathsep.join(found)):
        try:
            yield
        finally:
            stop()


class _Peak(threading.Thread):
    """Samples the sum of the resident process and the command."""

    whole = own = 0

    def __enter__(self) -> "_Peak":
        self._ended = threading.Event()
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._ended.set()
        self.join()

    def run(self) -> None:
        while not self._ended.wait(0.1):
            with suppress(psutil.Error):
                family = [*psutil.Process().children(), *(running() or ())[1:]]
                sizes = [each.memory_info() for each in family]
                whole = sum(each.rss for each in sizes)
                self.whole = max(self.whole, whole)
                self.own = max(self.own, whole - sum(getattr(e, "shared", 0) for e in sizes))
