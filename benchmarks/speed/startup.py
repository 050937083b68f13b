"""How long the quick commands take, from starting Python to the exit."""

import subprocess
import sys
from statistics import median

from benchmarks.speed.bench import Bench, Line, duration, timed
from skgtool import Workspace


def startup(bench: Bench) -> list[Line]:
    db = bench.scratch / "starters.db"
    with Workspace(db) as workspace:
        workspace.graph("formal")
    commands = {"--help": ["--help"], "graphs": ["graphs", "--db", str(db)]}
    runs = [["-c", "import sqlite_utils"], *(["-m", "skgtool", *c] for c in commands.values())]
    # In turns, so that a busy moment slows them all. The first round only warms the caches.
    rounds = [[_seconds(run) for run in runs] for _ in range(1 + bench.repeats)][1:]
    baseline, *ours = map(median, zip(*rounds, strict=True))
    if bench.profile:
        for name, arguments in commands.items():
            bench.skgtool(f"skgtool {name}", *arguments)
    return [
        Line(
            f"`skgtool {name}`",
            duration(seconds),
            f'`python -c "import sqlite_utils"`: {duration(baseline)}',
            f"{seconds / baseline:.2f}× the time",
            "at most 2×",
            seconds <= 2 * baseline,
        )
        for name, seconds in zip(commands, ours, strict=True)
    ]


def _seconds(arguments: list[str]) -> float:
    command = [sys.executable, *arguments]
    return timed(lambda: subprocess.run(command, check=True, stdout=subprocess.DEVNULL))[0]
