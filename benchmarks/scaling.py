"""Checks that text handling grows in step with its input.

    python benchmarks/scaling.py [--size CHARACTERS] [NAME...]

Each input is handled at the usual size and at ten times that. A ratio near 10 is linear and one
near 100 is quadratic. The exit status is 1 if any ratio is over 20.
"""

import argparse
import gc
import sys
import time
import tracemalloc
from collections.abc import Callable

from skgtool.text.diff import word_diff
from skgtool.text.documents import split_document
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


def rewrite(text: str, markdown: bool) -> str:
    document = split_document(text, markdown=markdown)
    return document.join([s.text.replace("so", "and thus") for s in document.sentences])


STEPS: dict[str, Callable[[str], object]] = {
    "plain": lambda text: rewrite(text, markdown=False),
    "Markdown": lambda text: rewrite(text, markdown=True),
    "spans": lambda text: lost_spans(text, text, ["so"]),
    "diff": lambda text: word_diff(text, "well " + text.replace("so", "and thus")),
}


def cpu_seconds(step: Callable[[str], object], text: str) -> float:
    """The mean of as many runs as fit in a twentieth of a second."""
    gc.collect()
    started, runs = time.process_time(), 0
    while (spent := time.process_time() - started) < 0.05:
        step(text)
        runs += 1
    return spent / runs


def peak_bytes(text: str) -> int:
    tracemalloc.start()
    split_document(text, markdown=True)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def main() -> int:
    parser = argparse.ArgumentParser(description="Check that text handling is linear.")
    parser.add_argument("names", nargs="*", metavar="NAME", help="inputs to run; all by default")
    parser.add_argument("--size", type=int, default=5_000, help="the usual size, in characters")
    options = parser.parse_args()
    if unknown := set(options.names) - set(INPUTS):
        parser.error(f"no input is named {min(unknown)!r}; choose from {', '.join(INPUTS)}")
    for step in STEPS.values():
        step("so NASA loads the *tables* 🎉")
    print("| Input |", " | ".join(STEPS), "| memory | slowest step, large (s) |")
    print("|---" * (len(STEPS) + 3) + "|")
    worst = 0.0
    for name in options.names or INPUTS:
        usual, large = INPUTS[name](options.size), INPUTS[name](options.size * 10)
        times = [(cpu_seconds(step, usual), cpu_seconds(step, large)) for step in STEPS.values()]
        ratios = [after / before for before, after in times]
        ratios.append(peak_bytes(large) / peak_bytes(usual))
        worst = max(worst, *ratios)
        slowest = max(after for _, after in times)
        cells = " | ".join(f"{ratio:.0f}" for ratio in ratios)
        print(f"| {name} | {cells} | {slowest:.2f} |", flush=True)
    return int(worst > WORST_RATIO)


if __name__ == "__main__":
    sys.exit(main())
