"""Makes a strategy follow the style's wording: its glossary and its spelling."""

from collections.abc import Sequence
from dataclasses import replace

from skgtool.backends.base import OnText
from skgtool.strategies.base import Context, Item, Strategy
from skgtool.strategies.results import SentenceRewrite
from skgtool.styles.wording import Wording


def followed(
    strategy: Strategy, items: Sequence[Item], context: Context, on_text: OnText | None
) -> list[SentenceRewrite]:
    wording = context.wording
    prepared = [wording.prepared(item.text, item.protected) for item in items]
    due = [
        replace(item, text=each.text, required=each.required)
        for item, each in zip(items, prepared, strict=True)
    ]
    made = strategy.rewrite(due, context, on_text)
    return [_finished(*pair, items, wording) for pair in zip(items, made, strict=True)]


def _finished(
    item: Item, result: SentenceRewrite, items: Sequence[Item], wording: Wording
) -> SentenceRewrite:
    is_alone = item.paragraph is None
    paragraph = (
        [item.text] if is_alone else [e.text for e in items if e.paragraph == item.paragraph]
    )

    def finished(text: str) -> str:
        return wording.finished(text, item.text, paragraph, item.protected)

    output, warnings = finished(result.output), list(result.warnings)
    if output != item.text:
        warnings = [each.replace("Left as it was", "Otherwise left as it was") for each in warnings]
    warnings += dict.fromkeys(fault.advice for fault in wording.faults(output, item.protected))
    others = {finished(each.text): each for each in reversed(result.alternatives)}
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
        origin="" if output == item.text else result.origin or "glossary",
    )


def _unchanged(items: Sequence[Item], *_: object) -> list[SentenceRewrite]:
    return [SentenceRewrite(item.text, item.text) for item in items]


# For a glossary with no style behind it, where a model would have nothing to go by.
WORDING_ALONE = Strategy(_unchanged, uses_model=False, uses_shots=False, follows_wording=True)
