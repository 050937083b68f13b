"""Checks that text handling grows in step with its input.

    python benchmarks/scaling.py [--size CHARACTERS] [NAME...]

Each input is handled at the usual size and at ten times that. A ratio near 10 is linear and one
near 100 is quadratic. The exit status is 1 if any ratio is over 20.
"""

import argparse
import gc
import io
import sys
import time
import tracemalloc
from collections.abc import Callable
from functools import partial

import docx

from skgtool.corpus.documents import stream_document
from skgtool.documents.document import split_document
from skgtool.jobs.edits import edits_of
from skgtool.strategies.results import SentenceRewrite
from skgtool.text.diff import word_diff
from skgtool.text.protected import lost_spans

WORST_RATIO = 20


def repeated(unit: str, before: str = "", after: str = "") -> Callable[[int], str]:
    return lambda size: before + unit * (size // len(unit)) + after


def each_repeated(*units: str) -> Callable[[int], str]:
    """A paragraph for each unit."""
    return lambda size: "\n\n".join(
        repeated(unit, "so ", "x")(size // len(units)) for unit in units
    )


def staircase(size: int) -> str:
    return "".join(f"{'  ' * depth}- so it goes\n" for depth in range(int(size**0.5)))


INPUTS = {
    "wrapped prose": repeated("so we told Ann about the 12 mugs. she said the\nprice was fine.\n"),
    "Markdown page": repeated("# so\n\n- a **b** [c](d) `e`\n\n|so|b|\n|-|-|\n|c|d|\n\n> so\n\n"),
    "one enormous line": repeated("so we went on and on "),
    "one enormous word": repeated("a"),
    "one wrapped sentence": repeated("so we went on to the\n"),
    "nested quotes": repeated("> ", after="so"),
    "nested lists": repeated("- ", after="so"),
    "list staircase": staircase,
    "nested brackets": lambda size: "[" * (size // 5) + "so" + "](a)" * (size // 5),
    "nested emphasis": lambda size: "*so " * (size // 7) + "a* " * (size // 7),
    "unclosed markup": each_repeated("[a](", "<a ", "<!--", "*a _b ", "{{", '[a](b "'),
    "backticks": lambda size: "".join("`" * n + " so " for n in range(int((2 * size) ** 0.5))),
    "interrupted quotes": repeated("> # so\nb\n"),
    "unclosed reference": repeated("so it goes\n", before="["),
    "unclosed titles": repeated("[a]: b\n(so\n# c\n"),
    "references": repeated("[so]: b\n"),
    "ragged table": lambda size: (
        "|so" * (size // 20) + "\n" + "|-" * (size // 20) + "\n" + "so\n" * (size // 4)
    ),
    "runs of marks": each_repeated(".", " ", "!?", "_", "\\", "-"),
    "almost addresses": each_repeated("a.", "a@", "a-", "a/", "a_", "1,", "a("),
    "emoji and joiners": each_repeated("😀\u200d", "😀. ", ". :) "),
}


def word_file(size: int, runs: int) -> bytes:
    """With this many runs to a paragraph, every other one bold."""
    file = docx.Document()
    for at in range(size // 20):
        if at % runs == 0:
            paragraph = file.add_paragraph()
        paragraph.add_run("and left the rest. " if at % 2 else "so we told Ann a lot ").bold = (
            at % 2
        )
    file.save(data := io.BytesIO())
    return data.getvalue()


CUE = "1\n00:00:01,000 --> 00:00:02,000\n"
MAIL = "Content-Type: text/plain; charset=utf-8\nContent-Transfer-Encoding: quoted-printable\n\n"
# Each name starts with its format.
FILES: dict[str, Callable[[int], str | bytes]] = {
    "plain mail": repeated(
        "so we went.\n\nOn Tue, Noor wrote:\n> so did we\n\n", after="Priya Nair"
    ),
    "markdown with extensions": repeated("> [!tip] so\n> so $u$ [[a]] {b} #c\n\n%% so %%\n\n"),
    "commit": repeated("so we went on to the\nend of it.\n\n# so\n", before="fix(a): so\n\n"),
    "eml": repeated("so we went to the caf=C3=A9 and=\n on.\n\n> so\n\n", before=MAIL),
    "html page": repeated('<h2>so</h2>\n<p>so we <a href="a">went</a> &amp; <code>b</code>.</p>\n'),
    "html in one paragraph": repeated("so we <b>went</b> on.\n", before="<p>"),
    "html never closed": each_repeated("<b>so ", "<div>", "{{ so ", "{% so ", "<a so "),
    "rst page": repeated("so\n====\n\nso we *went* to :func:`a`.\n\n.. note:: so\n\n- so\n\n"),
    "rst in one paragraph": repeated("so we *went* to ``a``.\n"),
    "latex page": repeated("\\section{so}\n% a\nso we \\emph{went}~\\cite{a}, and $u$ too.\n\n"),
    "latex in one paragraph": repeated("so we \\emph{went} to $u$.\n"),
    "srt": repeated(f"{CUE}<i>so we went</i>\n\n{CUE}on to it.\n\n"),
    "vtt with no punctuation": repeated(f"{CUE}so we went on\n\n", before="WEBVTT\n\n"),
    "docx": partial(word_file, runs=4),
    "docx in one paragraph": partial(word_file, runs=sys.maxsize),
}


def rewrite_file(data: bytes, format: str) -> bytes:
    document = stream_document(io.BytesIO(data), "The input", format)
    results = [
        SentenceRewrite(s.text, s.text.replace("so", "and thus"), origin="model")
        for s in document.sentences
    ]
    return document.to_bytes(edits_of(document, results, "formal")[1])


def rewrite(text: str, markdown: bool) -> str:
    document = split_document(text, markdown=markdown)
    return document.join([s.text.replace("so", "and thus") for s in document.sentences])


STEPS: dict[str, Callable[[str], object]] = {
    "plain": lambda text: rewrite(text, markdown=False),
    "Markdown": lambda text: rewrite(text, markdown=True),
    "spans": lambda text: lost_spans(text, text, ["so"]),
    "diff": lambda text: word_diff(text, "well " + text.replace("so", "and thus")),
}


def cpu_seconds(step: Callable[[], object]) -> float:
    """The mean of as many runs as fit in a twentieth of a second."""
    gc.collect()
    started, runs = time.process_time(), 0
    while (spent := time.process_time() - started) < 0.05:
        step()
        runs += 1
    return spent / runs


def peak_bytes(step: Callable[[], object]) -> int:
    tracemalloc.start()
    step()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def text_ratios(name: str, size: int) -> tuple[list[float], float]:
    """For each step and for memory; and the slowest step's seconds on the large input."""
    texts = INPUTS[name](size), INPUTS[name](size * 10)
    times = [[cpu_seconds(partial(step, text)) for text in texts] for step in STEPS.values()]
    peaks = [peak_bytes(partial(split_document, text, "markdown")) for text in texts]
    return [large / usual for usual, large in [*times, peaks]], max(large for _, large in times)


def file_ratios(name: str, size: int) -> tuple[list[float], float]:
    made = FILES[name](size), FILES[name](size * 10)
    files = (each.encode() if isinstance(each, str) else each for each in made)
    steps = [partial(rewrite_file, data, name.split()[0]) for data in files]
    steps[0]()  # which imports the parser
    times, peaks = [*map(cpu_seconds, steps)], [*map(peak_bytes, steps)]
    return [large / usual for usual, large in (times, peaks)], times[1]


def main() -> int:
    parser = argparse.ArgumentParser(description="Check that text handling is linear.")
    parser.add_argument("names", nargs="*", metavar="NAME", help="inputs to run; all by default")
    parser.add_argument("--size", type=int, default=5_000, help="the usual size, in characters")
    options = parser.parse_args()
    known = [*INPUTS, *FILES]
    if unknown := set(options.names) - set(known):
        parser.error(f"no input is named {min(unknown)!r}; choose from {', '.join(known)}")
    for step in STEPS.values():
        step("so NASA loads the *tables* 🎉")
    worst = 0.0
    for inputs, steps, measure in ((INPUTS, STEPS, text_ratios), (FILES, ["time"], file_ratios)):
        print("\n| Input |", " | ".join(steps), "| memory | slowest step, large (s) |")
        print("|---" * (len(steps) + 3) + "|")
        for name in (name for name in options.names or known if name in inputs):
            ratios, slowest = measure(name, options.size)
            worst = max(worst, *ratios)
            cells = " | ".join(f"{ratio:.0f}" for ratio in ratios)
            print(f"| {name} | {cells} | {slowest:.2f} |", flush=True)
    return int(worst > WORST_RATIO)


if __name__ == "__main__":
    sys.exit(main())
