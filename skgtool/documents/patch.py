"""The difference between two states of a file, as `git apply` takes it."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from patiencediff import PatienceSequenceMatcher

_LINE = re.compile(rb"[^\n]*+\n|[^\n]++")  # git knows no other line end


def unified_diff(path: Path, old: bytes, new: bytes) -> bytes:
    """A unified diff of one file, with its path relative to the current folder."""
    return b"".join(_lines(path, _LINE.findall(old), _LINE.findall(new))) if old != new else b""


def _lines(path: Path, old: list[bytes], new: list[bytes]) -> Iterator[bytes]:
    name = os.fsencode(Path(os.path.relpath(path.resolve())).as_posix())
    yield b"--- %s\n+++ %s\n" % (_quoted(b"a/" + name), _quoted(b"b/" + name))
    for hunk in PatienceSequenceMatcher(None, old, new).get_grouped_opcodes(3):
        (_, a, _, c, _), (_, _, b, _, d) = hunk[0], hunk[-1]
        yield b"@@ -%d,%d +%d,%d @@\n" % (a + (b > a), b - a, c + (d > c), d - c)
        for kind, a, b, c, d in hunk:
            marked = [(b" " if kind == "equal" else b"-") + line for line in old[a:b]]
            marked += [b"+" + line for line in new[c:d] if kind != "equal"]
            for line in marked:
                yield line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n"


def _quoted(name: bytes) -> bytes:
    escaped = re.sub(rb'["\\\x00-\x1f]', lambda found: b"\\%03o" % found[0][0], name)
    return b'"%s"' % escaped if escaped != name else name + b"\t" * (b" " in name)
