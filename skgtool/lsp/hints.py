"""Sentences that are out of the project's style or glossary, and why. No language model is used."""

from dataclasses import dataclass, replace

from lsprotocol import types

from skgtool.documents.sentences import Sentence
from skgtool.lsp.buffer import Buffer
from skgtool.store.evidence import support_in_words
from skgtool.strategies.results import StyleScore
from skgtool.strategies.settings import Settings
from skgtool.workspace import Workspace

_THRESHOLD = 0.8


@dataclass(frozen=True)
class Finding:
    sentence: Sentence
    score: StyleScore  # in the style to get away from
    wanted: str

    @property
    def message(self) -> str:
        words = f": {', '.join(self.score.words)}" if self.score.words else ""
        return f"Reads as {self.score.style}, not {self.wanted}{words}."


def diagnostics(workspace: Workspace, buffer: Buffer, settings: Settings) -> list[types.Diagnostic]:
    findings = _findings(workspace, buffer, buffer.document.sentences)
    marks = [(each.sentence, each.message) for each in findings]
    return [
        types.Diagnostic(
            buffer.range(sentence.start, sentence.end),
            message,
            types.DiagnosticSeverity.Hint,
            source="skgtool",
        )
        for sentence, message in marks + _wrong_terms(workspace, buffer, settings)
    ]


def hover(workspace: Workspace, buffer: Buffer, position: types.Position) -> types.Hover | None:
    """Explain the hint at a position. It is plain text, since it quotes the user and the corpus."""
    at = buffer.offset(position)
    for finding in _findings(workspace, buffer, buffer.document.within(at, at).sentences):
        sentence, settings = finding.sentence, Settings(protect=buffer.settings.protect)
        lines = [f"{finding.message} Score: {finding.score.score:.2f}."]
        found = workspace.inspect(sentence.text, finding.wanted, settings, pairs=1)
        best = {each.phrase: each for each in reversed(found.substitutions)}
        for each in reversed(best.values()):
            change = f"{each.phrase} → {each.replacement or '(left out)'}"
            lines += ["", f"{change} ({support_in_words(each)})"]
            lines += [f"  “{pair.source}” → “{pair.target}”" for pair in each.pairs]
        content = types.MarkupContent(types.MarkupKind.PlainText, "\n".join(lines))
        return types.Hover(content, buffer.range(sentence.start, sentence.end))
    return None


def _findings(
    workspace: Workspace, buffer: Buffer, sentences: tuple[Sentence, ...]
) -> list[Finding]:
    style = buffer.settings.style
    if not (style and sentences) or buffer.settings.is_excluded:
        return []
    rules = workspace.rewriter(style, Settings(strategy="edit"))
    if (direction := rules.direction) is None:  # a description or a glossary alone
        return []
    texts = [sentence.text for sentence in sentences]
    scores = workspace.score(texts, direction.source, graph=direction.graph.info.name)
    return [
        Finding(sentence, score, rules.style.name if rules.style else direction.target)
        for sentence, score in zip(sentences, scores, strict=True)
        if score.score > _THRESHOLD
    ]


def _wrong_terms(
    workspace: Workspace, buffer: Buffer, settings: Settings
) -> list[tuple[Sentence, str]]:
    """What `score --terms` lists."""
    style, sentences = buffer.settings.style, buffer.document.sentences
    if not ((style or settings.glossary) and sentences) or buffer.settings.is_excluded:
        return []
    wording = workspace.rewriter(style, replace(settings, strategy="edit")).wording
    return [
        (sentence, advice)
        for sentence in sentences
        for advice in dict.fromkeys(
            fault.advice for fault in wording.faults(sentence.text, sentence.protected)
        )
    ]
