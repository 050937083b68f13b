"""The prose of an HTML page, as Python's own parser reports it."""

import html
import re
from collections.abc import Iterator
from html.parser import HTMLParser
from itertools import pairwise

from skgtool.documents.blocks import Collector, Found, Mark, Role, Syntax, blanked, kept, switches
from skgtool.text.names import word_set

_EMPHASIS = word_set("b i em strong u")
_INLINE = _EMPHASIS | word_set("a span font mark small big s strike del ins dfn bdi bdo")
_VOID = word_set("area base br col embed hr img input link meta param source track wbr")
# These read as a word, whatever they hold.
_WORDS = word_set("code kbd samp var tt q cite abbr time data sub sup math svg img input ruby")
_NOT_PROSE = word_set("""
    script style pre xmp textarea blockquote address select iframe object noscript template
""")
_LABELS = word_set("h1 h2 h3 h4 h5 h6 title th dt button label summary caption legend option")
# How pages mark code and formulas, and how mail programs mark quotations and signatures.
_KEPT_CLASSES = word_set("""
    notranslate math katex mermaid highlight headerlink gmail_quote gmail_attr gmail_signature
    moz-signature moz-cite-prefix yahoo_quoted protonmail_quote protonmail_signature_block
""")
_TEMPLATE = re.compile(
    r"(?P<logic>\{%[^%]{0,2000}+%\}|\{#[^#]{0,2000}+#\}|<%[^%]{0,2000}+%>|<\?php(?:[^?]|\?(?!>))*+(?:\?>)?)"
    r"|\{\{(?:[^{}]|\{[^{}]*+\})*+\}\}"
)
_FRONT_MATTER = re.compile(r"\ufeff?(?:---\r?\n(?:.*+\n)*?---[ \t]*+\r?\n)?")
_IN_TEXT = re.compile(
    r"(?P<entity>&#?\w{1,32}+;)|\$\$[^$]{1,2000}+\$\$|\\\((?:[^\\]|\\(?![()])){1,2000}+\\\)"
    r"|\\\[(?:[^\\]|\\(?![\[\]])){1,2000}+\\\]|\x00++"
)


class _Html(Syntax):
    reads_as_written = False

    def escaped(self, character: str, before: str) -> str:
        opens_template = before == "{" and character in "{%#"
        return f"&#{ord(character)};" if opens_template else html.escape(character, quote=False)


def prose(text: str) -> Iterator[Found]:
    page = _Page(text)
    front_matter = _FRONT_MATTER.match(text)
    masked = blanked(text, [front_matter.span()] if front_matter else [])
    # A template's tags are not HTML, and may hold < and >.
    page.read(
        _TEMPLATE.sub(lambda found: ("\1" if found["logic"] else "\0") * len(found[0]), masked)
    )
    return iter(page.blocks.found)


class _Page(HTMLParser):
    """The parser tells where each thing starts, so each is taken when the next one comes."""

    def __init__(self, text: str) -> None:
        super().__init__(convert_charrefs=False)
        self._text = text
        self.blocks = Collector(text, _Html())
        self._events: list[tuple[int, str, str, bool]] = []  # start, kind, tag, whether it is kept

    def read(self, masked: str) -> None:
        self._masked = masked
        self._line_starts = [0, *(found.end() for found in re.finditer("\n", masked))]
        self.feed(masked)
        self._note("rest")  # a tag or a comment that is never closed
        self._walk()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        values = {name: (value or "").lower() for name, value in attrs}
        is_kept = (
            values.get("translate") == "no"
            or values.get("id") == "signature"
            or not _KEPT_CLASSES.isdisjoint(values.get("class", "").split())
        )
        self._note("void" if tag in _VOID else "start", tag, is_kept)

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._note("void", tag)

    def handle_endtag(self, tag: str) -> None:
        self._note("end", tag)

    def handle_data(self, data: str) -> None:
        if not self._events or self._events[-1][1] != "text":
            self._note("text")

    def handle_entityref(self, name: str) -> None:
        self.handle_data(name)

    def handle_charref(self, name: str) -> None:
        self.handle_data(name)

    def handle_comment(self, data: str) -> None:
        self._note("comment")

    def handle_decl(self, decl: str) -> None:
        self._note("other")

    def handle_pi(self, data: str) -> None:
        self._note("other")

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        """Read <![ as a comment, as browsers do. The parser's own rule raises on most of them."""
        return self.parse_bogus_comment(i)

    def _note(self, kind: str, tag: str = "", is_kept: bool = False) -> None:
        line, column = self.getpos()
        self._events.append((self._line_starts[line - 1] + column, kind, tag, is_kept))

    def _walk(self) -> None:
        blocks, label = self.blocks, ""
        skipped, depth, since = "", 0, 0  # the element that is being passed over
        for (start, kind, tag, is_kept), (end, *_) in pairwise(self._events):
            if not depth and kind == "start" and (is_kept or tag in _WORDS or tag in _NOT_PROSE):
                skipped, since = tag, start
                if tag not in _WORDS and tag not in _INLINE:
                    blocks.end_block(open_ended=True)
            if depth or (tag == skipped and start == since and kind == "start"):
                depth += (tag == skipped) * {"start": 1, "end": -1}.get(kind, 0)
                if not depth and (skipped in _WORDS or skipped in _INLINE):
                    is_note = skipped in ("sup", "sub") or "headerlink" in self._text[since:end]
                    blocks.mark(
                        Mark(since, end, Role.POINT) if is_note else kept(self._text, since, end)
                    )
            elif kind == "text":
                self._add_text(start, end)
            elif kind == "comment" and (found := switches(self._text[start:end], start, end)):
                blocks.end_block()
                blocks.found += found
            elif kind == "comment" or tag == "wbr":
                blocks.mark(Mark(start, end, Role.POINT))
            elif tag in _INLINE:
                role = {"start": Role.OPENS, "end": Role.CLOSES}.get(kind, Role.POINT)
                blocks.mark(
                    Mark(
                        start,
                        end,
                        role,
                        name=tag,
                        optional=end - start <= len(tag) + 3 and tag in _EMPHASIS,
                    )
                )
            elif tag in _WORDS:
                blocks.mark(kept(self._text, start, end))
            else:
                blocks.end_block(open_ended=bool(label) or tag in ("li", "td", "br"))
                label = tag if kind == "start" and tag in _LABELS else "" if tag == label else label
        blocks.end_block()

    def _add_text(self, start: int, end: int) -> None:
        """Collect a run of text.

        A template tag ends the block, so that no prose moves across it.
        """
        for run in re.compile("\1++|[^\1]++").finditer(self._masked, start, end):
            if run[0][0] == "\1":
                self.blocks.end_block(open_ended=True)
                self.blocks.found += switches(self._text[run.start() : run.end()], *run.span())
                continue
            first = run.start()
            if not first:
                first = run.end() - len(run[0].lstrip())  # after any front matter
            self.blocks.text(first, first)
            for found in _IN_TEXT.finditer(self._masked, first, run.end()):
                character = html.unescape(found[0]) if found["entity"] else ""
                if len(character) == 1:
                    self.blocks.mark(
                        Mark(*found.span(), Role.SPELLING, character.replace("\xa0", " "))
                    )
                else:
                    self.blocks.mark(kept(self._text, *found.span()))
            self.blocks.text(first, run.end())
