"""Asks a writer for drafts, and turns its answers into candidates."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from skgtool.backends.base import Decoding
from skgtool.rewriting.alignment import aligned
from skgtool.rewriting.masking import Masked, masked
from skgtool.rewriting.segments import Candidate, Segment
from skgtool.rewriting.steering import PRESSURE, steering_for
from skgtool.rewriting.writers import Writer
from skgtool.strategies.base import Context, Item
from skgtool.strategies.conventions import finished, is_label
from skgtool.strategies.guards import exact_fault
from skgtool.strategies.results import Demonstration
from skgtool.styles.wording import lost_term
from skgtool.text.language import foreign_clauses
from skgtool.text.natural import cased_like, respaced, with_digits
from skgtool.text.tokens import bare_words

_SAMPLING = Decoding(temperature=0.7, top_p=0.9)


@dataclass(frozen=True)
class Attempt:
    """How one draft of a segment is to be written."""

    segment: Segment
    more_pressure: float = 0.0
    avoid: tuple[str, ...] = ()
    hide: bool = False  # links, code and terms
    sample: int = 0  # which sample it is; 0 is the likeliest draft


@dataclass(frozen=True)
class Draft:
    text: str
    finished: bool
    origin: str
    prompt: str
    demonstrations: tuple[Demonstration, ...]
    steered: tuple[str, ...]


def write(
    attempts: Sequence[Attempt],
    writer: Writer,
    context: Context,
    on_text: Callable[[int, str], None] | None = None,
) -> list[Draft]:
    masks, requests, shown, markers = [], [], [], []
    for attempt in attempts:
        text, terms = attempt.segment.text, terms_of(attempt.segment, context)
        required = {s: term for term in attempt.segment.required for s in term.spellings_in(text)}
        # A model reads a stand-in as a name. If it hid a verb, the model would supply another.
        names = [spelling for spelling, term in required.items() if term.is_name]
        hide = attempt.hide or writer.backend.info.encoder_decoder
        masks.append(masked(text, (*terms, *names)) if hide else Masked(text))
        request, demonstrations = writer.request(masks[-1].text)
        draft = f" {masks[-1].text}"  # as an answer that copied it would begin
        pressure = PRESSURE[context.settings.strength] + attempt.more_pressure
        steering = steering_for(draft, context.chosen_direction, terms, list(required), pressure)
        requests.append(
            replace(
                request,
                draft=draft,
                copy_penalties=tuple(steering.copy_penalties.items()),
                avoid=attempt.avoid,
                decoding=_SAMPLING if attempt.sample else Decoding(),
                seed=context.seed_for(f"{attempt.sample}{draft}"),
            )
        )
        shown.append(demonstrations)
        markers.append(steering.markers)

    relay = (lambda at, text: on_text(at, masks[at].restored(text.strip()))) if on_text else None
    answers = writer.backend.generate(requests, context.monitor, relay)
    return [
        Draft(
            masks[at].restored(_unquoted(answer.text.strip(), masks[at].text)),
            answer.finished,
            writer.origin,
            requests[at].prompt,
            shown[at],
            tuple(markers[at][offset] for offset in answer.overruled if offset in markers[at]),
        )
        for at, answer in enumerate(answers)
    ]


def segments_of(passage: Segment, draft: Draft, context: Context) -> list[Segment]:
    """The passage cut where its first draft can be cut, each part with its share of that draft."""
    segments = []
    for part in aligned([sentence.text for sentence in passage.sentences], draft.text):
        sentences = [passage.sentences[at] for at in part.sources]
        segments.append(Segment(sentences, may_go=bool(bare_words(draft.text))))
        offer(segments[-1], replace(draft, text=part.text), context)
        segments[-1].may_go = False
    return segments


def offer(segment: Segment, draft: Draft, context: Context) -> Candidate:
    """Add the draft to the segment's candidates, with the verdict of the exact guards."""
    source, terms = segment.text, terms_of(segment, context)
    text = _tidied(draft.text, source, terms, context)
    fault = exact_fault(Item(source, segment.markup), text, terms, may_go=segment.may_go)
    fault = fault or lost_term(segment.required, source, text)
    steered = tuple(word for word in draft.steered if word in source)
    candidate = Candidate(text, draft.origin, fault if draft.finished else "was cut short", steered)
    if text not in segment.candidates or segment.candidates[text].fault:
        segment.candidates[text] = candidate
    segment.prompts += filter(None, [draft.prompt])
    segment.demonstrations += draft.demonstrations
    return segment.candidates[text]


def terms_of(segment: Segment, context: Context) -> tuple[str, ...]:
    kept = (*segment.markup, *segment.quotations, *foreign_clauses(segment.text))
    return (*context.settings.protect, *kept)


def _unquoted(answer: str, source: str) -> str:
    return answer if '"' in source else re.sub(r'^"(.*)"$', r"\1", answer)


def _tidied(text: str, source: str, terms: tuple[str, ...], context: Context) -> str:
    style = context.direction.target.lower() if context.chosen_direction else ""
    text = with_digits(cased_like(respaced(text), source), source)
    # Capitals and commas are part of few styles, and a heading needs no full stop.
    only_marks = bare_words(text) == bare_words(source)
    if only_marks and (is_label(source) or style not in ("", "formal", "polite")):
        return source
    if not text or (text == source and style != "formal"):
        return text
    return finished(text, style, source, terms)
