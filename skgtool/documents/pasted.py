"""What programmers put in a mail or a commit message with no fence: patches, code and trailers."""

import re
from collections.abc import Iterator, Sequence

_OPENS_DIFF = re.compile(r"diff -\S++ \S|Index: \S++$|@@++ -\d[^@]*+@@")
_IN_DIFF = re.compile(r"[-+\\ \t]|$")
_DIFFSTAT = re.compile(
    r" ?\S++(?: => \S++)?\s++\|\s++(?:\d++ ?[-+]*+|Bin\b.*+)$| ?\d++ files? changed, "
    r"| (?:create|delete) mode \d| rename \S.* => "
)
_TRAILER = re.compile(
    r"[A-Z][a-z]++(?:-[A-Za-z]++)*-[Bb]y: |[A-Z][\w -]{1,24}+: [^<>]{0,80}+<\S+@\S+>\W*+$"
    r"|(?i:close[sd]?|fix(?:e[sd])?|resolve[sd]?|refs?|bug|link|cc|cve)(?::? #\d++\W*+$|: \S++$)"
    r"|Fixes: (?:[0-9a-f]{7,}+|[A-Z]{2,}+)\b"
)
_CODE = re.compile(
    r"\s*+(?:\$ [a-z./]|[{}][\s);,]*+$|.*(?:\S\);|\) ?\{)\s*+$|[^=]*+(?<= )= .*;\s*+$)"
)
_WORDS = re.compile(r"(?:\b[a-z]++,? ){4}")


def pasted_lines(lines: Sequence[str]) -> Iterator[int]:
    in_diff = False
    for at, line in enumerate(lines):
        # A mail program may wrap a patch's line, so only a new paragraph of prose ends one.
        in_diff = in_diff and bool(_IN_DIFF.match(line) or lines[at - 1].strip())
        is_pair = line.startswith("--- ") and "".join(lines[at + 1 : at + 2]).startswith("+++ ")
        in_diff = in_diff or is_pair or bool(_OPENS_DIFF.match(line))
        is_code = _CODE.match(line) and not _WORDS.search(line)
        if in_diff or is_code or _DIFFSTAT.match(line) or _TRAILER.match(line):
            yield at
