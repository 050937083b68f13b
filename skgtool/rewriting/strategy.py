"""The default strategy, `guided`.

A model drafts each paragraph, and the graph raises the cost of copying its markers. Exact guards
and the meaning checker then read each sentence of the draft. One that fails is drafted again on
its own, and as a near copy if neither draft is safe. The candidate likeliest to be sent wins,
the source among them, and any doubt that is left becomes a warning.
"""

from collections.abc import Iterator, Sequence

from skgtool.backends.base import OnText
from skgtool.rewriting.alignment import parts_of
from skgtool.rewriting.drafting import Attempt, Draft, offer, segments_of, write
from skgtool.rewriting.judging import DOUBTFUL, SUSPECT, UNFINISHED, UNSAFE, Judge, is_under, ranked
from skgtool.rewriting.reporting import results_of
from skgtool.rewriting.segments import Candidate, Segment, passages_of
from skgtool.rewriting.writers import Writer, general_writer, trained_writer
from skgtool.strategies import edit
from skgtool.strategies.base import Context, Item, Strategy
from skgtool.strategies.results import SentenceRewrite
from skgtool.text.names import FUNCTION_WORDS
from skgtool.text.tokens import bare_words

# A draft that went too far is written again closer to its source, and a timid one further from it.
_LESS_PRESSURE, _MORE_PRESSURE = -2.0, 2.0
_LEAST_PRESSURE = -12.0  # a near copy, with only the changes that the model is sure of


def rewrite(
    items: Sequence[Item], context: Context, on_text: OnText | None
) -> list[SentenceRewrite]:
    judge = Judge(context)
    writer = trained_writer(context) or general_writer(context)
    segments = _first_drafts(items, writer, context, on_text)
    judge.judge(segments)
    retries = [attempt for each in segments for attempt in _retries(each, judge)]
    samples = range(1, context.settings.alternatives + 1)
    attempts = retries + [Attempt(each, sample=number) for each in segments for number in samples]
    if attempts:
        writer = general_writer(context) if writer.backend.info.encoder_decoder else writer
        for attempt, draft in zip(attempts, write(attempts, writer, context), strict=True):
            offer(attempt.segment, draft, context)
    judge.judge(segments)
    stuck = [each for each in segments if not any(is_under(UNSAFE, c) for c in ranked(each))]
    settled = _settled_by_near_copies(stuck, writer, judge, context) if stuck else []
    for attempt in retries:
        if attempt.segment not in settled:
            _offer_without_the_model(attempt.segment, writer, context)
    judge.judge(segments)
    return results_of(items, segments, judge, context)


def _first_drafts(
    items: Sequence[Item], writer: Writer, context: Context, on_text: OnText | None
) -> list[Segment]:
    passages = [Segment(p) for p in passages_of(items, whole_paragraphs=writer.reads_paragraphs)]
    so_far: list[dict[tuple[int, int], str]] = [{} for _ in items]

    def show(number: int, text: str) -> None:
        sentences = passages[number].sentences
        for at, part in enumerate(parts_of([each.text for each in sentences], text)):
            parts = so_far[sentences[at].item]
            if on_text and part != parts.get((number, at), ""):
                parts[number, at] = part
                on_text(sentences[at].item, " ".join(parts[key] for key in sorted(parts)))

    drafts = write([Attempt(each) for each in passages], writer, context, show if on_text else None)
    pairs = zip(passages, drafts, strict=True)
    return [segment for passage, draft in pairs for segment in segments_of(passage, draft, context)]


def _retries(segment: Segment, judge: Judge) -> Iterator[Attempt]:
    (first,) = segment.candidates.values()
    if first.verdict is None:
        yield Attempt(segment, _LESS_PRESSURE, hide=True)
    elif first.verdict.wrong > SUSPECT:
        _, new = judge.doubtful_change(segment.text, first.text)
        suspects = set(bare_words(new)) - set(bare_words(segment.text)) - FUNCTION_WORDS
        yield Attempt(segment, _LESS_PRESSURE, avoid=tuple(sorted(suspects)))
    elif first.verdict.unfinished > UNFINISHED:
        yield Attempt(segment, _MORE_PRESSURE)


def _settled_by_near_copies(
    segments: Sequence[Segment], writer: Writer, judge: Judge, context: Context
) -> list[Segment]:
    """Offer each a near copy. One that keeps the meaning is a better resort than the source."""
    attempts = [Attempt(each, _LEAST_PRESSURE, hide=True) for each in segments]
    offered = [
        (segment, offer(segment, draft, context))
        for segment, draft in zip(segments, write(attempts, writer, context), strict=True)
        if bare_words(draft.text) != bare_words(segment.text)  # a mere copy is no rewrite
    ]
    judge.judge(segments)
    return [segment for segment, near_copy in offered if is_under(DOUBTFUL, near_copy)]


def _offer_without_the_model(segment: Segment, writer: Writer, context: Context) -> None:
    """The source, and `edit`'s rewrite. That often breaks grammar, so an adapter's comes first."""
    if context.chosen_direction and not (ranked(segment) and writer.adapter):
        item = Item(segment.text, segment.markup, required=segment.required)
        (edited,) = edit.rewrite([item], context, None)
        if edited.origin:
            offer(segment, Draft(edited.output, True, edited.origin, "", (), ()), context)
    known = segment.candidates.get(segment.text)
    if known is None or known.fault:
        segment.candidates[segment.text] = Candidate(segment.text, "")


STRATEGY = Strategy(rewrite, uses_shots=False, follows_wording=True)
