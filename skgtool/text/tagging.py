"""Parts of speech from NLTK's tagger, in this process or in several."""

import os
import pickle
import subprocess
import sys
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from functools import cache
from typing import Any

from skgtool.errors import SkgError
from skgtool.monitor import Monitor
from skgtool.text import nltk_data
from skgtool.text.tokens import folded_tokens, split_clitic

# A folded word and one of the graph's four parts of speech, or "" for any other.
Tagged = tuple[str, str]
_NODE_TYPES = {"NOUN": "noun", "VERB": "verb", "ADJ": "adjective", "ADV": "adverb"}


@cache
def _tagger() -> Any:
    from nltk.tag import PerceptronTagger

    nltk_data.ensure(Monitor())
    return PerceptronTagger()


@cache
def node_type(penn_tag: str) -> str:
    from nltk.tag import map_tag

    return _NODE_TYPES.get(map_tag("en-ptb", "universal", penn_tag), "")


def penn_tags(words: Sequence[str]) -> list[str]:
    # The tagger takes a lower-case "i" for a noun.
    return [tag for _, tag in _tagger().tag(["I" if word == "i" else word for word in words])]


def tag(text: str) -> list[Tagged]:
    words = [part for token in folded_tokens(text) for part in split_clitic(token)]
    return [
        (word, node_type(penn) if word[-1].isalnum() else "")
        for word, penn in zip(words, penn_tags(words), strict=True)
    ]


def tag_all(texts: Sequence[str]) -> list[list[Tagged]]:
    tagged = {text: tag(text) for text in set(texts)}
    return [tagged[text] for text in texts]


def tag_chunks(chunks: Iterable[Sequence[str]], processes: int) -> Iterator[list[list[Tagged]]]:
    """`tag_all` of each chunk, in order.

    The workers are plain child processes on pipes. Unlike multiprocessing's, they need no guard
    in the caller's script, start under the terminal UI, and end when their parent is killed.
    """
    if processes < 2:
        yield from map(tag_all, chunks)
        return
    with ExitStack() as stack:
        busy: deque[Any] = deque()
        try:
            for chunk in chunks:
                worker = busy.popleft() if len(busy) == processes else None
                result = pickle.load(worker.stdout) if worker else None
                worker = worker or _start_worker(stack)
                pickle.dump(chunk, worker.stdin)
                worker.stdin.flush()
                busy.append(worker)
                if result is not None:
                    yield result
            for worker in busy:
                yield pickle.load(worker.stdout)
        except (EOFError, BrokenPipeError, pickle.UnpicklingError) as error:
            raise SkgError("A tagging process died.", "Check the free memory.") from error


def _start_worker(stack: ExitStack) -> Any:
    pipe = subprocess.PIPE
    command = [sys.executable, "-P", "-m", __name__]
    environment = {**os.environ, "OMP_NUM_THREADS": "1"}
    worker = stack.enter_context(
        subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, env=environment
        )
    )
    stack.callback(worker.kill)
    return worker


if __name__ == "__main__":
    while True:  # until the pipe closes
        pickle.dump(tag_all(pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
        sys.stdout.buffer.flush()
