"""Wraps a strategy so that it follows the style's corrections, glossary and spelling."""

from collections.abc import Sequence
from dataclasses import replace

from skgtool.backends.base import OnText
from skgtool.strategies.base import Context, Item, Strategy
from skgtool.strategies.guards import LeftAlone
from skgtool.strategies.results import Demonstration, SentenceRewrite
from skgtool.styles.corrections import Corrections
from skgtool.styles.wording import Prepared, Wording


def followed(
    strategy: Strategy, items: Sequence[Item], context: Context, on_text: OnText | None
) -> list[SentenceRewrite]:
    wording = context.wording
    results = _corrected(items, wording.corrections)
    due = [at for at in range(len(items)) if at not in results]
    prepared = {at: wording.prepared(items[at].text, items[at].protected) for at in due}
    ready = [
        replace(items[at], text=each.text, required=each.required, paragraph=paragraph)
        for (at, each), paragraph in zip(prepared.items(), _paragraphs(items, due), strict=True)
    ]
    if ready:  # or no model need be loaded
        relay = (lambda at, text: on_text(due[at], text)) if on_text else None
        results |= zip(due, strategy.rewrite(ready, context, relay), strict=True)
    return [
        _finished(item, prepared.get(at, Prepared(item.text)), results[at], items, wording)
        for at, item in enumerate(items)
    ]


def _corrected(items: Sequence[Item], corrections: Corrections) -> dict[int, SentenceRewrite]:
    """Results for items that the user has corrected.

    One for several sentences goes to the first.
    """
    results: dict[int, SentenceRewrite] = {}
    for first, item in enumerate(items):
        most = 1 if item.paragraph is None else corrections.most_sentences
        for run in (items[first:end] for end in range(first + 1, first + most + 1)):
            source = " ".join(each.text for each in run)
            is_open = first not in results and run[-1].paragraph == item.paragraph
            if is_open and (own := corrections.wording_of(source)):
                shown = (Demonstration(source, own),)
                for at, each in enumerate(run):
                    text = "" if at else own
                    results[first + at] = SentenceRewrite(
                        each.text, text, demonstrations=shown, origin="correction"
                    )
    return results


def _paragraphs(items: Sequence[Item], due: Sequence[int]) -> list[int | None]:
    """Paragraph numbers that break at each corrected sentence, so no draft merges across it."""
    step = 1 + max((item.paragraph or 0 for item in items), default=0)
    own = (items[at].paragraph for at in due)
    return [None if p is None else p + step * (due[n] - n) for n, p in enumerate(own)]


def _finished(
    item: Item, prepared: Prepared, result: SentenceRewrite, items: Sequence[Item], wording: Wording
) -> SentenceRewrite:
    is_alone = item.paragraph is None
    paragraph = (
        [item.text] if is_alone else [e.text for e in items if e.paragraph == item.paragraph]
    )
    # The user's own spelling stands in their correction.
    source = result.output if result.origin == "correction" else item.text

    def finished(text: str) -> str:
        text = wording.corrections.restored(text, prepared.swaps, item.protected)
        return wording.finished(text, source, paragraph, item.protected)

    output, warnings = finished(result.output), list(result.warnings)
    if output != item.text:
        warnings = [
            f"Otherwise {each[0].lower()}{each[1:]}" if isinstance(each, LeftAlone) else each
            for each in warnings
        ]
    warnings += dict.fromkeys(fault.advice for fault in wording.faults(output, item.protected))
    others = {finished(each.text): each for each in reversed(result.alternatives)}
    rule = "correction" if prepared.is_corrected else "glossary"
    return replace(
        result,
        source=item.text,
        output=output,
        warnings=tuple(warnings),
        alternatives=tuple(
            replace(each, text=text)
            for text, each in reversed(others.items())
            if text not in (output, item.text)
        ),
        origin="" if output == item.text else result.origin or rule,
    )


def _unchanged(items: Sequence[Item], *_: object) -> list[SentenceRewrite]:
    return [SentenceRewrite(item.text, item.text) for item in items]


# For a glossary with no style behind it, where a model would have nothing to go by.
WORDING_ALONE = Strategy(_unchanged, uses_shots=False, follows_wording=True)
