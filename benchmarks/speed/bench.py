"""What every measurement is given, how it is timed, and the line that it returns."""

import cProfile
import io
import pstats
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

import psutil

from skgtool import SkgError

T = TypeVar("T")
_PROFILED_FUNCTIONS = 20


class Unmeasurable(SkgError):
    """This machine, or this command line, lacks something that a row needs."""


@dataclass(frozen=True)
class Line:
    work: str
    ours: str
    baseline: str
    result: str
    target: str
    met: bool


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak_bytes: int

    def __str__(self) -> str:
        return f"{duration(self.seconds)}, {self.peak_bytes / 1e6:,.0f} MB"


@dataclass
class Bench:
    scratch: Path
    corpora: Path | None
    model: str
    gguf: str | None
    server: str | None
    messages: int
    device: str | None
    precision: str
    corpus_size: int | None
    smaller_size: int | None
    sentences: int
    document: int
    sample: int
    repeats: int
    strategy: str
    shots: int
    baseline_dtype: str
    profile: bool
    profiles: dict[str, str] = field(default_factory=dict)
    builds: dict[int, Cost] = field(default_factory=dict)  # by size; rows share them

    def timed(self, name: str, work: Callable[[], T]) -> tuple[float, T]:
        """Time our side of a row, under the profiler if that was asked for."""
        if not self.profile:
            return timed(work)
        with cProfile.Profile() as profiler:
            result = timed(work)
        self._keep_profile(name, profiler)
        return result

    def skgtool(self, name: str, *arguments: object) -> Cost:
        """The same for one of our commands. The profile leaves out its child processes."""
        file = self.scratch / "profile"
        profiler = ["-m", "cProfile", "-o", file] if self.profile else []
        cost = process_cost([sys.executable, *profiler, "-m", "skgtool", *arguments])
        if self.profile:
            self._keep_profile(name, str(file))
        return cost

    def _keep_profile(self, name: str, source: cProfile.Profile | str) -> None:
        text = io.StringIO()
        stats = pstats.Stats(source, stream=text).strip_dirs()
        stats.sort_stats("tottime").print_stats(_PROFILED_FUNCTIONS)
        stats.sort_stats("cumtime").print_stats(_PROFILED_FUNCTIONS)
        self.profiles[name] = "\n".join(filter(str.strip, text.getvalue().splitlines()))


def timed(work: Callable[[], T]) -> tuple[float, T]:
    started = time.perf_counter()
    result = work()
    return time.perf_counter() - started, result


def process_cost(command: Sequence[object]) -> Cost:
    """Memory is the largest sum, sampled, of the process and its children."""
    started, peak = time.perf_counter(), 0
    with psutil.Popen(list(map(str, command)), stdout=subprocess.DEVNULL) as job:
        while job.poll() is None:
            with suppress(psutil.NoSuchProcess):
                family = [job, *job.children(recursive=True)]
                peak = max(peak, sum(each.memory_info().rss for each in family))
            time.sleep(0.05)
    if job.returncode:
        raise SkgError(f"This failed: {' '.join(map(str, command))}")
    return Cost(time.perf_counter() - started, peak)


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:.1f} s"


def spread(items: Sequence[T], count: int) -> list[T]:
    """At most `count` items, evenly spaced."""
    count = min(count, len(items))
    return [items[at * len(items) // count] for at in range(count)]
