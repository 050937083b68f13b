"""Generation through the two local back ends, and a whole document."""

import importlib.util
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from benchmarks.speed.bench import Bench, Line, Unmeasurable, duration, spread, timed
from benchmarks.speed.plain import plain_generate, plain_llama
from benchmarks.speed.prompts import first_requests, sentences
from skgtool import Monitor, Settings, Workspace
from skgtool.backends import load_backend
from skgtool.backends.base import Backend, ModelOptions, Request
from skgtool.backends.batching import PREFIXES_KEPT
from skgtool.backends.devices import pick_device
from skgtool.backends.hub import gguf_file
from skgtool.cli.console import ConsoleMonitor

_WARM_UP = Request("Warm up", 2)


def transformers(bench: Bench) -> list[Line]:
    backend = _load(bench, bench.model)
    requests = first_requests(bench, backend, bench.sentences)
    return [_throughput(bench, "transformers", backend, requests, f"`{bench.strategy}`'s prompts")]


def gpu(bench: Bench) -> list[Line]:
    """Downloads nothing: the model has random weights and the prompts are made here."""
    if bench.device is None and pick_device() == "cpu":
        raise Unmeasurable("There is no GPU.")
    from benchmarks.random_model import save_random_model

    folder = save_random_model(bench.scratch / "random", width=512, layers=8, spread=0.02)
    shared = "These words come before every sentence. " * 12
    texts = [f"{shared}This is sentence number {n}." for n in range(bench.sentences)]
    requests = [Request(text, 24, shared=len(shared)) for text in texts]
    return [_throughput(bench, "gpu", _load(bench, str(folder)), requests, "random weights")]


def _throughput(
    bench: Bench, name: str, backend: Backend, requests: Sequence[Request], about: str
) -> Line:
    _warm_with_no_prefix(backend)
    seconds, answers = bench.timed(name, lambda: backend.generate(requests, Monitor()))
    plain, dtype = plain_generate(backend, bench.baseline_dtype)
    plain(_WARM_UP)
    sample = spread(range(len(requests)), bench.sample)
    plain_seconds, texts = timed(lambda: [plain(requests[at]) for at in sample])
    ours, theirs = seconds / len(requests), plain_seconds / len(sample)
    same = _same([answers[at].text for at in sample], texts)
    return Line(
        f"{len(requests)} sentences through transformers, {about}",
        f"{duration(ours)} a sentence on {backend.info.device}",
        f"a `generate` loop in {dtype}, on {len(sample)} of them: {duration(theirs)} a sentence",
        f"{theirs / ours:.1f}× the throughput; {same}",
        "4×",
        theirs >= 4 * ours,
    )


def llama(bench: Bench) -> list[Line]:
    if importlib.util.find_spec("llama_cpp") is None:
        raise Unmeasurable("It needs the llama extra.")
    file = gguf_file(bench.gguf, ConsoleMonitor()) if bench.gguf else _converted(bench)
    backend = load_backend(str(file), ModelOptions(bench.device), ConsoleMonitor())
    first, *requests = first_requests(bench, backend, 1 + bench.sample)
    backend.generate([first], Monitor())
    seconds, answers = bench.timed(
        "llama", lambda: [backend.generate([each], Monitor())[0].text for each in requests]
    )
    plain = plain_llama(file, backend)
    plain(_WARM_UP)
    plain_seconds, texts = timed(lambda: [plain(each) for each in requests])
    return [
        Line(
            f"One sentence through llama.cpp, warm ({file.name}, mean of {len(requests)})",
            duration(seconds / len(requests)),
            f"`Llama(...)` with no cached prefix: {duration(plain_seconds / len(requests))}",
            f"{plain_seconds / seconds:.1f}× as fast; {_same(answers, texts)}",
            "4×",
            plain_seconds >= 4 * seconds,
        )
    ]


def server(bench: Bench) -> list[Line]:
    """As many other messages go first, so that each of the server's slots has the prefix."""
    if bench.server is None:
        raise Unmeasurable("It needs --server.")
    sides = _load(bench, bench.model), load_backend(bench.server, ModelOptions(), Monitor())
    made = first_requests(bench, sides[0], 2 * bench.messages, adapted=True)
    # Plain text for both: a server would apply no chat template.
    made = [replace(each, reply_from=None) for each in made]
    warm_up, requests = made[::2], made[1::2]

    def answers(backend: Backend) -> tuple[float, list[str]]:
        backend.generate(warm_up, Monitor())
        return timed(lambda: [each.text for each in backend.generate(requests, Monitor())])

    (ours, our_texts), (theirs, their_texts) = map(answers, sides)
    return [
        Line(
            f"{len(requests)} messages, warm",
            f"{duration(ours)} on {sides[0].info.device}",
            f"a server with {Path(sides[1].info.revision).name}: {duration(theirs)}",
            f"{theirs / ours:.2f}× as fast; {_same(our_texts, their_texts)}",
            "at least as fast",
            ours <= theirs,
        )
    ]


def document(bench: Bench) -> list[Line]:
    backend = _load(bench, bench.model)
    texts = sentences("formal")[: bench.document]
    settings = Settings(device=bench.device)
    with Workspace(bench.scratch / "starters.db", backend=backend) as workspace:
        guided = workspace.rewriter("formal", settings)
        ecp = workspace.rewriter("formal", replace(settings, strategy="ecp", shots=bench.shots))
        guided.rewrite("this one just loads the checker, thx")
        _warm_with_no_prefix(backend)
        ours, _ = bench.timed("document", lambda: guided.rewrite("\n".join(texts), lines=True))
        theirs, _ = timed(lambda: [ecp.rewrite(text, lines=True) for text in texts])
    return [
        Line(
            f"A {len(texts)}-sentence document with `guided`",
            duration(ours),
            f"{bench.shots}-shot `ecp`, one sentence at a time: {duration(theirs)}",
            f"{theirs / ours:.1f}× as fast",
            "3×",
            theirs >= 3 * ours,
        )
    ]


def _load(bench: Bench, model: str) -> Backend:
    options = ModelOptions(bench.device, precision=bench.precision)
    return load_backend(model, options, ConsoleMonitor())


def _warm_with_no_prefix(backend: Backend) -> None:
    """Pushes out the cached prefixes, so that reading the demonstrations counts as our time."""
    starts = [f"{n} is a start" for n in range(PREFIXES_KEPT)]
    backend.generate([Request(f"{s} and more", 2, shared=len(s)) for s in starts], Monitor())


def _converted(bench: Bench) -> Path:
    from benchmarks.make_gguf import make_gguf

    return make_gguf(bench.model, bench.scratch / f"{Path(bench.model).name}-q8_0.gguf", "q8_0")


def _same(ours: Sequence[str], theirs: Sequence[str]) -> str:
    same = sum(a.strip() == b.strip() for a, b in zip(ours, theirs, strict=True))
    return f"the same text in {same} of {len(ours)}"
