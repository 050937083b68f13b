"""A saved message: its text and HTML parts. Headers, attachments and signed parts stay."""

import base64
import binascii
import email
import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from email.message import Message
from functools import partial
from itertools import accumulate

from skgtool.documents import html, plain
from skgtool.documents.alignment import Reading
from skgtool.documents.blocks import Block, Found, Switch, Unpacked
from skgtool.documents.document import Document, Edit
from skgtool.documents.mail import kept_lines
from skgtool.errors import SkgError

_BETWEEN_PARTS = "\n\n"
_ASCII_FORMS = str.maketrans(
    {"’": "'", "‘": "'", "“": '"', "”": '"', "—": "--", "–": "-", "…": "..."}
)


@dataclass(frozen=True)
class _Part:
    start: int  # in the file
    body: bytes  # as it stands there
    transfer: str
    charset: str
    text: str
    is_html: bool


def unpack(data: bytes) -> Unpacked:
    parts = list(_parts(data))
    offsets = list(accumulate((len(part.text) + len(_BETWEEN_PARTS) for part in parts), initial=0))
    found = [
        _shifted(each, offset)
        for part, offset in zip(parts, offsets, strict=False)
        for each in (_html_prose(part.text) if part.is_html else plain.prose(part.text))
    ]
    text = _BETWEEN_PARTS.join(part.text for part in parts)
    return Unpacked(text, found, partial(_packed, data, parts, offsets))


def _parts(data: bytes) -> Iterator[_Part]:
    # Latin-1 gives each byte a character, so the parser's payloads can be found in the file.
    source = data.decode("latin-1")
    message = email.message_from_string(source.removeprefix("\xef\xbb\xbf"))
    if not message.keys():
        raise SkgError("It is not a saved message: it has no headers.", "Try --plain.")
    at = 0
    for part, is_own in _leaves(message, True):
        payload = str(part.get_payload())
        starts = [(source.find(gap + payload, at), gap) for gap in ("\n\n", "\n\r\n")]
        start = min((found + len(gap) for found, gap in starts if found >= 0), default=None)
        if start is None:
            continue
        at = start + len(payload)
        if is_own and payload and part.get_content_type() in ("text/plain", "text/html"):
            yield _decoded(part, start, data[start:at])


def _leaves(part: Message, is_own: bool) -> Iterator[tuple[Message, bool]]:
    kind = part.get_content_type()
    if kind in ("multipart/signed", "multipart/encrypted") and is_own:
        raise SkgError("It is signed or encrypted, and any change would break that.")
    is_attached = part.get_content_disposition() == "attachment" or part.get_filename()
    is_own = is_own and not is_attached and not kind.startswith("message/")
    if part.is_multipart():
        for inner in part.get_payload():
            assert isinstance(inner, Message)
            yield from _leaves(inner, is_own)
    else:
        yield part, is_own


def _decoded(part: Message, start: int, body: bytes) -> _Part:
    transfer = str(part.get("Content-Transfer-Encoding", "7bit")).strip().lower()
    charset = part.get_content_charset("ascii" if body.isascii() else "utf-8")
    try:
        content = binascii.a2b_qp(body) if transfer == "quoted-printable" else body
        text = (binascii.a2b_base64(body) if transfer == "base64" else content).decode(charset)
    except (LookupError, ValueError):
        raise SkgError(f"Its text is not the {transfer} {charset} that it claims to be.") from None
    return _Part(start, body, transfer, charset, text, part.get_content_subtype() == "html")


def _html_prose(text: str) -> Iterator[Found]:
    """The prose of an HTML part, less its quoted text and signature, found as in plain mail."""
    blocks = list(html.prose(text))
    lines = [
        " ".join(Reading.of(text[slice(*each.lines[0])], each.marks).text.split())
        if isinstance(each, Block)
        else ""
        for each in blocks
    ]
    kept = {start for start, _ in kept_lines("\n".join(lines))}
    starts = accumulate((len(line) + 1 for line in lines), initial=0)
    return (
        each
        for each, start in zip(blocks, starts, strict=False)
        if start not in kept or isinstance(each, Switch)
    )


def _shifted(found: Found, by: int) -> Found:
    if isinstance(found, Switch):
        return replace(found, start=found.start + by, end=found.end + by)
    return replace(found, lines=tuple((start + by, end + by) for start, end in found.lines))


def _packed(data: bytes, parts: list[_Part], offsets: list[int], edits: Sequence[Edit]) -> bytes:
    pieces, at = [], 0
    line_end = b"\r\n" if b"\r\n" in data else b"\n"
    for part, start, end in zip(parts, offsets, offsets[1:], strict=False):
        first, last = (bisect_left(edits, each, key=lambda e: e.start) for each in (start, end))
        own = [
            replace(
                edit, start=edit.start - start, end=edit.end - start, text=_fitted(edit.text, part)
            )
            for edit in edits[first:last]
        ]
        if own:
            content = Document(part.text, (), encoding=part.charset).to_bytes(own)
            pieces += [data[at : part.start], _encoded(content, part, line_end)]
            at = part.start + len(part.body)
    return b"".join([*pieces, data[at:]])


def _fitted(text: str, part: _Part) -> str:
    """The text with ASCII punctuation if the part's charset, which cannot change, needs that."""
    charset = "ascii" if part.transfer == "7bit" and part.body.isascii() else part.charset
    if text.encode(charset, "replace").decode(charset) == text:
        return text
    errors = "xmlcharrefreplace" if part.is_html else "strict"
    try:
        return text.translate(_ASCII_FORMS).encode(charset, errors).decode(charset)
    except UnicodeEncodeError:
        return text  # which the part's own charset holds, or reports


def _encoded(content: bytes, part: _Part, line_end: bytes) -> bytes:
    if part.transfer == "base64":
        lines = base64.encodebytes(content).rstrip().replace(b"\n", line_end)
        return lines + part.body[len(part.body.rstrip()) :]
    if part.transfer != "quoted-printable":
        return content
    # A line that has not changed keeps its own soft breaks.
    written = re.findall(rb"(?:[^\n]*+(?<==)\n|[^\n]*+(?<==\r)\n)*+[^\n]*+\n?", part.body)
    known = {binascii.a2b_qp(line): line for line in written}
    return b"".join(
        known.get(line) or _quoted_printable(line, line_end) for line in content.splitlines(True)
    )


def _quoted_printable(line: bytes, line_end: bytes) -> bytes:
    body = line.rstrip(b"\r\n")
    return binascii.b2a_qp(body).replace(b"\n", line_end) + line[len(body) :]
