"""Between a document's sentences and a strategy: items go in, and edits come out."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from skgtool.documents.document import Document, Edit, refusal
from skgtool.documents.sentences import Sentence
from skgtool.strategies.base import Item
from skgtool.strategies.results import SentenceRewrite
from skgtool.text.diff import word_diff
from skgtool.text.quotations import lost_quotations, with_quotations_of

_CHANGES_NAMED = 3


def items_of(paragraphs: Iterable[Sequence[Sentence]]) -> list[Item]:
    return [
        Item(
            sentence.text,
            sentence.protected,
            paragraph=None if sentence.paragraph is None or sentence.stands_alone else number,
        )
        for number, paragraph in enumerate(paragraphs)
        for sentence in paragraph
    ]


def fitted(sentence: Sentence, result: SentenceRewrite) -> SentenceRewrite:
    """The result as it can stand in its document: if need be, the source and a warning."""
    others = (replace(each, text=_repaired(sentence, each.text)) for each in result.alternatives)
    result = replace(
        result,
        output=_repaired(sentence, result.output),
        alternatives=tuple(each for each in others if not _fault(sentence, each.text)),
    )
    if not result.dropped and (fault := _fault(sentence, result.output)):
        return replace(_undone(result), warnings=(*result.warnings, refusal(fault)))
    return result


def edits_of(
    document: Document, results: Sequence[SentenceRewrite], style: str
) -> tuple[list[SentenceRewrite], list[Edit]]:
    """Each result as it stands in the document, and an edit for each that changes or warns."""
    own = [fitted(*pair) for pair in zip(document.sentences, results, strict=True)]
    # A sentence that was left out may have been merged into one whose rewrite is refused.
    refused = {
        sentence.paragraph
        for sentence, made, result in zip(document.sentences, results, own, strict=True)
        if made.origin and not result.origin
    }
    own = [
        _undone(result) if result.dropped and sentence.paragraph in refused else result
        for sentence, result in zip(document.sentences, own, strict=True)
    ]
    settled, edits = [], []
    outputs = [None if result.dropped else result.output for result in own]
    for result, edit in zip(own, document.edits(outputs), strict=True):
        warnings = (*result.warnings, *edit.warnings)
        result = replace(result if edit.is_change else _undone(result), warnings=warnings)
        settled.append(result)
        if edit.is_change or warnings:
            edits.append(replace(edit, reason=_reason(result, style), warnings=warnings))
    return settled, edits


def _undone(result: SentenceRewrite) -> SentenceRewrite:
    return (
        result
        if result.output == result.source
        else replace(result, output=result.source, origin="")
    )


def _repaired(sentence: Sentence, output: str) -> str:
    if output == sentence.text:
        return output
    output = with_quotations_of(sentence.text, output)
    gained = output.endswith(".") and not output.endswith("..") and not sentence.text.endswith(".")
    return output[:-1] if gained and sentence.open_ended else output


def _fault(sentence: Sentence, output: str) -> str | None:
    if lost_quotations(sentence.text, output):
        return "would change someone's quoted words"
    return sentence.misfit(output)


def _reason(result: SentenceRewrite, style: str) -> str:
    if result.output == result.source:
        return ""
    if result.dropped:
        return f"To {style}: left out."
    pairs = [["", ""]]
    for change in word_diff(result.source, result.output):
        if change.kind == "same":
            pairs.append(["", ""])
        else:
            pairs[-1][change.kind == "added"] += change.text.strip()
    words = [pair for pair in pairs if _letters(pair[0]) != _letters(pair[1])]
    named = [
        f'"{old}" to "{new}"' if old and new else f'without "{old}"' if old else f'with "{new}"'
        for old, new in words[:_CHANGES_NAMED]
    ]
    more = f" and {len(words) - len(named)} more" if len(words) > len(named) else ""
    return f"To {style}: {', '.join(named) or 'capitals and punctuation'}{more}."


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))
