"""Examples kept in a temporary file, so that memory does not grow with the corpus."""

import json
import tempfile
import threading
import weakref
from collections.abc import Iterable, Iterator
from itertools import islice

from skgtool.corpus.examples import Example

_PAGE = 500


class SpooledExamples:
    """The file has no name, so not even a killed process leaves it behind."""

    def __init__(self, examples: Iterable[Example]) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._lock = threading.Lock()
        self._offsets: list[int] = []
        self._length = 0
        remaining = iter(examples)
        while page := [(e.first, e.second) for e in islice(remaining, _PAGE)]:
            self._offsets.append(self._file.tell())
            self._file.write(json.dumps(page).encode() + b"\n")
            self._length += len(page)
        self._file.flush()

    def __len__(self) -> int:
        return self._length

    def __contains__(self, example: object) -> bool:
        return any(example == spooled for spooled in self)

    def __iter__(self) -> Iterator[Example]:
        for offset in self._offsets:
            with self._lock:
                self._file.seek(offset)
                page = self._file.readline()
            yield from (Example(*sides) for sides in json.loads(page))
