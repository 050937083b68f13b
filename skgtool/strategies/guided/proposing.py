"""Where guided's candidates come from: edits, a trained model and the language model."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property, partial

from skgtool.backends import load_backend
from skgtool.backends.base import Completion, Decoding, OnText, Request
from skgtool.strategies import prompts
from skgtool.strategies.base import Context
from skgtool.strategies.conventions import finished, is_label
from skgtool.strategies.demonstrations import Demonstrations
from skgtool.strategies.editing import Edit, best_edits
from skgtool.strategies.few_shot import answer_length, fitted
from skgtool.strategies.guided.barring import barred_words
from skgtool.strategies.guided.draft import Draft
from skgtool.strategies.guided.exemplars import teachable
from skgtool.strategies.guided.lesson import Lesson, answered_turn, lesson_for, turn
from skgtool.strategies.guided.masking import Masked, masked
from skgtool.strategies.guided.mending import mended
from skgtool.strategies.guided.ranking import Ranker
from skgtool.strategies.guided.trimming import needed_changes, without_loaded_modifiers
from skgtool.strategies.hints import Swap, swaps_for
from skgtool.strategies.results import Demonstration
from skgtool.strategies.trained import trained_folder
from skgtool.text.natural import cased_like, respaced
from skgtool.text.tokens import bare_words

Round = Callable[[Sequence[Draft]], None]
_EDITS = 2
_NEAREST = 3
_SAMPLING = Decoding(temperature=0.7, top_p=0.9)
# A language model's first answer is the likeliest to be grammatical and true.
_TRUST = {"first": 1.0, "again": 0.7, "sampled": 0.5, "trained": 0.7, "cut": 0.45}
# Edits, by their weakest swap.
_TRUST |= {"sure": 0.5, "likely": 0.0, "guessed": -1.0, "context": -2.0}


class Proposer:
    def __init__(self, context: Context, ranker: Ranker, on_text: OnText | None) -> None:
        self._context = context
        self._ranker = ranker
        self._on_text = on_text
        self._style = context.direction.target.lower() if context.chosen_direction else ""

    def rounds(self) -> list[Round]:
        settings = self._context.settings
        samples = max(settings.alternatives, 1)
        rounds: list[Round] = [partial(self._ask, "first"), partial(self._ask, "again")]
        rounds += [partial(self._ask, "sampled")] * samples
        return [self._without_the_model, *rounds] if self._context.chosen_direction else rounds

    def last_resort(self, drafts: Sequence[Draft]) -> None:
        """In a long sentence each best edit holds some doubtful swap, which sinks the sure ones."""
        for draft in drafts:
            self._edit_surely(draft, draft.text, _TRUST["sure"])

    def _without_the_model(self, drafts: Sequence[Draft]) -> None:
        for draft in drafts:
            for edit in self._edits(draft, draft.text, sure_only=False):
                draft.offer(self._finished(draft, edit.text), "edit", _trust_in(edit.swaps))
            self._cut(draft)
        if folder := trained_folder(self._context.direction):
            context = self._context
            backend = load_backend(str(folder), context.settings.model_options, context.monitor)
            masks = [masked(draft.text, self._terms(draft), hide=True) for draft in drafts]
            requests = [
                Request(prompts.trained_input(mask.text), answer_length(mask.text, backend))
                for mask in masks
            ]
            answers = backend.generate(requests, context.monitor)
            for draft, mask, answer in zip(drafts, masks, answers, strict=True):
                self._take(draft, mask, answer, "trained", _TRUST["trained"])

    def _edit_surely(self, draft: Draft, text: str, trust: float) -> None:
        for edit in self._edits(draft, text, sure_only=True):
            draft.offer(self._finished(draft, edit.text), "edit", trust)

    def _edits(self, draft: Draft, text: str, *, sure_only: bool) -> list[Edit]:
        context, sense = self._context, self._ranker.sense
        if sense is None:
            return []
        context.monitor.check()
        swaps = swaps_for(text, context.direction, self._terms(draft))
        swaps = [swap for swap in swaps if swap.is_sure or not sure_only]
        edits = best_edits(text, swaps, sense.cues, context.settings.strength)
        return [each for each in edits[:_EDITS] if each.swaps]

    def _cut(self, draft: Draft) -> None:
        sense = self._ranker.sense
        if sense and sense.is_light_touch:
            text = without_loaded_modifiers(
                draft.text, draft.source.markers.keys(), self._terms(draft)
            )
            if text != draft.text:
                draft.offer(self._finished(draft, text), "edit", _TRUST["cut"])

    @cached_property
    def _lesson(self) -> Lesson:
        return lesson_for(self._context, self._ranker.sense)

    def _ask(self, attempt: str, drafts: Sequence[Draft]) -> None:
        context, on_text, sense = self._context, self._on_text, self._ranker.sense
        hide = context.backend.info.encoder_decoder
        masks = [masked(d.text, self._terms(d), hide=hide or _lost_something(d)) for d in drafts]
        requests = [self._request(attempt, d, m.text) for d, m in zip(drafts, masks, strict=True)]

        def show(at: int, text: str) -> None:
            if on_text and attempt == "first":
                on_text(drafts[at].at, masks[at].restored(text.strip()))

        answers = context.backend.generate(requests, context.monitor, show if on_text else None)
        for draft, mask, request, answer in zip(drafts, masks, requests, answers, strict=True):
            draft.asked += 1
            draft.prompts.append(request.prompt)
            text = self._take(draft, mask, answer, "model", _TRUST[attempt])
            if text and text != draft.text:
                if request.avoid and sense and sense.is_light_touch:
                    draft.candidates[text].steered = True
                self._edit_surely(draft, text, 0.8 * _TRUST[attempt])
                self._trim(draft, text, _TRUST[attempt])

    def _trim(self, draft: Draft, text: str, trust: float) -> None:
        sense = self._ranker.sense
        if sense and sense.is_light_touch:
            needed = needed_changes(draft.text, text, draft.source.markers.keys())
            trimmed = self._finished(draft, needed)
            if _is_only_tidied(trimmed, draft.text):
                if not sense.strict:  # there, the model may have seen an insult that we did not
                    draft.offer(draft.text, "edit", 0.85 * trust)
            elif not _is_only_tidied(trimmed, text):
                draft.offer(trimmed, "edit", 0.85 * trust)

    def _request(self, attempt: str, draft: Draft, text: str) -> Request:
        context, lesson, backend = self._context, self._lesson, self._context.backend
        pairs, turns = list(lesson.pairs), list(lesson.turns)
        own = bare_words(text) if context.hold_out else None
        if context.chosen_direction and attempt != "first":
            near = [p for p in self._pairs_near(draft.text) if p not in pairs][:_NEAREST]
            pairs += reversed(near)
            turns += [answered_turn(pair, context) for pair in reversed(near)]
        kept = [at for at, pair in enumerate(pairs) if bare_words(pair.source) != own][::-1]
        length = answer_length(text, backend)
        room = length + backend.count_tokens(lesson.heading)
        prompt, count = fitted([turns[at] for at in kept], turn(text, context), room, backend)
        draft.demonstrations[:0] = [pairs[at] for at in kept[:count]]
        opening = "".join(f"{each}\n\n" for each in lesson.turns)
        sense = self._ranker.sense
        # A model copies an insult more readily than any other word, so none is ever allowed.
        steered = sense and (attempt != "first" or context.direction.removes_abuse)
        return Request(
            lesson.heading + prompt,
            length,
            ("\n",),
            _SAMPLING if attempt == "sampled" else Decoding(),
            seed=context.seed_for(f"{draft.asked} {text}"),
            avoid=barred_words(draft, sense, self._terms(draft)) if sense and steered else (),
            shared=len(lesson.heading) + len(opening) * prompt.startswith(opening),
            draft=f" {text}",
        )

    def _pairs_near(self, text: str) -> list[Demonstration]:
        """A large corpus's own are too often careless, and the model copies their words."""
        source = self._demonstrations
        found = source.nearest(text, 3 * _NEAREST) if source.has_pairs else []
        usable = filter(None, (teachable(pair, self._context) for pair in found))
        return [pair for pair in usable if pair.source != pair.target]

    @cached_property
    def _demonstrations(self) -> Demonstrations:
        return Demonstrations(self._context, picked=True)

    def _take(
        self, draft: Draft, mask: Masked, answer: Completion, origin: str, trust: float
    ) -> str | None:
        text = cased_like(respaced(mask.restored(_unquoted(answer.text, mask.text))), draft.text)
        tidying_counts = self._style in ("", "formal") and not is_label(draft.text)
        if _is_only_tidied(text, draft.text) and not tidying_counts:
            text = draft.text
        else:
            text = self._finished(draft, mended(text, draft.text))
        draft.offer(text, origin, trust, None if answer.finished else "was cut short")
        return text if answer.finished else None

    def _finished(self, draft: Draft, text: str) -> str:
        return finished(text, self._style, draft.text, self._terms(draft))

    def _terms(self, draft: Draft) -> tuple[str, ...]:
        return (*self._context.settings.protect, *draft.item.protected)


def _trust_in(swaps: Sequence[Swap]) -> float:
    if all(swap.is_sure for swap in swaps):
        return _TRUST["sure"]
    if any(swap.substitution.evidence == "context" for swap in swaps):
        return _TRUST["context"]
    return _TRUST["likely" if all(swap.is_likely for swap in swaps) else "guessed"]


def _lost_something(draft: Draft) -> bool:
    return any((each.fault or "").startswith("lost") for each in draft.candidates.values())


def _unquoted(answer: str, source: str) -> str:
    answer = answer.strip() if prompts.DROP in source else answer.replace(prompts.DROP, "").strip()
    return answer if '"' in source else re.sub(r'^"(.*)"$', r"\1", answer)


def _is_only_tidied(text: str, source: str) -> bool:
    return bare_words(text) == bare_words(source)
