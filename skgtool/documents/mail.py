"""The parts of a message that its writer did not write, or that only name the writer."""

import re
from collections.abc import Iterator

from skgtool.documents.blocks import line_ranges
from skgtool.documents.pasted import pasted_lines
from skgtool.text.names import is_ordinary
from skgtool.text.sentences import Range

_QUOTED = re.compile(r"\s*+>(?![:.<_])|\s*+[A-Za-z]{1,12}+>++(?: |$)")  # or after initials: LK>
_HEADER = re.compile(r"[A-Za-z][\w-]*+:(?:\s|$)|From \S++ ")
_MAIL_HEADER = re.compile(r"(?i)\*?(?:from|to|cc|bcc|subject|date|sent|reply-to|message-id):")
_ATTRIBUTION = re.compile(r"(?i)\b(?:wrote|writes|schrieb|a écrit|escribió)\b[^.!?]{0,80}:$")
_HISTORY = re.compile(
    r"(?i)-{2,}+ ?(?:original|forwarded) (?:message|appointment) ?-{2,}+|begin forwarded message:"
)
_DEVICE = re.compile(r"(?:Sent from (?:my|Mail|Outlook)|Get Outlook for) [\w ]{1,30}+")
_SIGN_OFF = re.compile(
    r"(?i)(?:(?:many |all the |best |kind |warm |warmest |with |yours )*+"
    r"(?:thanks|thank you|thx|ta|ty|cheers|regards|wishes|best|sincerely|faithfully|truly|love"
    r"|warmly|take care|talk soon|rgds|br)(?: again| so much| a lot| in advance)?|yours|best)[,.!]?"
)
_NAME = re.compile(
    r"(?P<dash>[-–—~]{1,2} ?)?(?P<name>[^\W\d_][\w.'’-]*+(?: [^\W\d_][\w.'’-]*+){0,3})"
)
_PARTICLES = ("de", "da", "van", "von", "der", "bin", "al")
_SIGNATURE_LINES = 10


def kept_lines(text: str) -> list[Range]:
    """Headers, quoted lines with what introduces them, earlier messages, patches, the signature."""
    ranges = line_ranges(text)
    lines = [text[start:end] for start, end in ranges]
    kept = set(range(_header_length(lines, 0)))
    end = next(
        (at for at in range(len(lines)) if at not in kept and _is_history(lines, at)), len(lines)
    )
    kept.update(range(end, len(lines)), _quoted(lines), _delimited_signature(lines[:end]))
    kept.update(at for at, line in enumerate(lines) if _DEVICE.fullmatch(line.strip()))
    kept.update(pasted_lines(lines))
    own = [at for at, line in enumerate(lines) if at not in kept and line.strip()]
    kept.update(_name(lines, own))
    return [ranges[at] for at in sorted(kept)]


def _header_length(lines: list[str], first: int) -> int:
    """How many lines from `first` are a message's headers."""
    at = first
    while at < len(lines) and (_HEADER.match(lines[at]) or (at > first and _is_folded(lines[at]))):
        at += 1
    known = sum(bool(_MAIL_HEADER.match(line)) for line in lines[first:at])
    return at - first if known >= 2 or (known and lines[first].startswith("Subject:")) else 0


def _is_folded(line: str) -> bool:
    return line[:1] in (" ", "\t") and bool(line.strip())


def _is_history(lines: list[str], at: int) -> bool:
    """Whether an earlier message starts here and runs to the end, with no mark on its lines."""
    line = lines[at].strip()
    if line.lstrip("*").startswith("From:"):
        return sum(bool(_MAIL_HEADER.match(each)) for each in lines[at : at + 5]) >= 3
    if line.startswith("On ") and _ATTRIBUTION.search(line) and re.search(r"\d", line):
        return not any(_QUOTED.match(each) for each in lines[at + 1 : at + 4])
    if line.startswith("_" * 20):  # a mailing list's footer
        return any("mailing list" in each for each in lines[at + 1 : at + 2])
    return _HISTORY.fullmatch(line) is not None


def _quoted(lines: list[str]) -> Iterator[int]:
    last = None  # the last line that is not blank, unless it is quoted
    for at, line in enumerate(lines):
        if _QUOTED.match(line):
            yield at
            if last is not None and lines[last].rstrip().endswith(":"):
                yield last
                is_wrapped = last and lines[last - 1].startswith(("On ", "At "))
                if is_wrapped and _ATTRIBUTION.search(lines[last].rstrip()):
                    yield last - 1
            last = None
        elif line.strip():
            last = at


def _delimited_signature(lines: list[str]) -> Iterator[int]:
    """The numbers of the lines from "-- " on. A bare "--" counts only near the end."""
    inside = False
    for at, line in enumerate(lines):
        if line.rstrip() == "--":
            rest = lines[at + 1 : at + _SIGNATURE_LINES + 2]
            is_last = len(rest) <= _SIGNATURE_LINES or any(map(_QUOTED.match, rest))
            inside = inside or line == "-- " or is_last
        inside = inside and not _QUOTED.match(line)
        if inside:
            yield at


def _name(lines: list[str], own: list[int]) -> list[int]:
    """The sender's name and what stands under it: short lines that end the message."""
    postscript = next((i for i, at in enumerate(own) if re.match(r"(?i)p\.?s\b", lines[at])), None)
    own = own[:postscript]
    start = len(own)
    while start > max(1, len(own) - _SIGNATURE_LINES) and _is_label(lines[own[start - 1]]):
        start -= 1
    for index in range(start, len(own)):
        at, before = own[index], lines[own[index - 1]].strip()
        line = lines[at].strip()
        if _SIGN_OFF.fullmatch(line):
            continue
        name = _NAME.fullmatch(line.partition(",")[0].partition(" |")[0])
        if name and _SIGN_OFF.fullmatch(before):
            if before.endswith(",") or line[0].isupper() or _is_name(name):
                return own[index:]
        elif name and _is_name(name) and (not name["dash"] or not before.startswith(line[0])):
            return own[index:]
    return []


def _is_label(line: str) -> bool:
    words = line.split()
    ends_sentence = words[-1][-1] in "!?" or (words[-1].endswith(".") and len(words[-1]) > 4)
    return len(words) <= 10 and not ends_sentence


def _is_name(found: re.Match[str]) -> bool:
    words = [word for word in found["name"].split() if word not in _PARTICLES]
    if not all(word[0].isupper() for word in words) or found["name"].isupper():
        return len(words) == 1 and bool(found["dash"]) and not is_ordinary(words[0].lower())
    return len(words) > 1 or not all(is_ordinary(word.lower().rstrip(".")) for word in words)
