"""Who writes the drafts: a model with an adapter, a few-shot model, or a tuned encoder-decoder."""

from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from skgtool.backends import load_backend
from skgtool.backends.adapters import base_of, is_adapter
from skgtool.backends.base import Backend, Request
from skgtool.rewriting.examples import FewShot, adapter_few_shot, few_shot_for
from skgtool.rewriting.prompts import AdapterPrompt, seq2seq_input
from skgtool.rewriting.shipped import REWRITER, shipped_style
from skgtool.rewriting.trained import trained_folder
from skgtool.strategies.base import Context
from skgtool.strategies.demonstrations import is_crowd_made
from skgtool.strategies.direction import Direction
from skgtool.strategies.few_shot import answer_length, fitted
from skgtool.strategies.results import Demonstration
from skgtool.text.tokens import bare_words

Shown = tuple[Demonstration, ...]


class Writer(Protocol):
    backend: Backend
    origin: str
    reads_paragraphs: bool

    @property
    def adapter(self) -> Path | None: ...

    def request(self, text: str) -> tuple[Request, Shown]: ...


@dataclass
class AdapterWriter:
    backend: Backend
    adapter: Path
    prompt: AdapterPrompt
    origin: str = "model"
    reads_paragraphs: bool = True

    def request(self, text: str) -> tuple[Request, Shown]:
        opening = self.prompt.instruction
        prompt, length = opening + self.prompt.question(text), answer_length(text, self.backend)
        return Request(prompt, length, ("\n",), shared=len(opening), adapter=self.adapter), ()


@dataclass
class FewShotWriter:
    backend: Backend
    few_shot: FewShot
    adapter: Path | None = None
    origin: str = "model"
    reads_paragraphs: bool = False

    def request(self, text: str) -> tuple[Request, Shown]:
        heading, turns = self.few_shot.heading, self.few_shot.turns
        own = bare_words(text) if self.few_shot.context.hold_out else None
        pairs = [pair for pair in reversed(turns) if bare_words(pair.source) != own]
        length = answer_length(text, self.backend)
        room = length + self.backend.count_tokens(heading)
        question = self.few_shot.question(text)
        prompt, count = fitted([turns[pair] for pair in pairs], question, room, self.backend)
        shared = len(heading) + (len(prompt) - len(question)) * (count == len(turns))
        shown = (*self.few_shot.corrections(text), *pairs[:count])
        request = Request(heading + prompt, length, ("\n",), shared=shared, adapter=self.adapter)
        return request, shown


@dataclass
class Seq2SeqWriter:
    backend: Backend
    adapter: None = None
    origin: str = "trained"
    reads_paragraphs: bool = False

    def request(self, text: str) -> tuple[Request, Shown]:
        return Request(seq2seq_input(text), answer_length(text, self.backend)), ()


def adapter_prompt(direction: Direction) -> AdapterPrompt:
    return AdapterPrompt(shipped_style(direction) or direction.target.lower())


def trained_writer(context: Context) -> Writer | None:
    """The model that `skgtool train` made for this graph, if it can be used."""
    direction, settings = context.chosen_direction, context.settings
    folder = trained_folder(direction) if direction else None
    if direction is None or folder is None or settings.describe or settings.demos:
        return None
    if not is_adapter(folder):
        return Seq2SeqWriter(load_backend(str(folder), settings.model_options, context.monitor))
    if _fits(folder, context.backend):
        prompt = adapter_prompt(direction)  # it learnt from single sentences
        return AdapterWriter(context.backend, folder, prompt, "trained", reads_paragraphs=False)
    context.monitor.warn(f"This style's training is not used: it needs --model {base_of(folder)}.")
    return None


def shipped_writer(context: Context) -> Writer | None:
    """The shipped adapter, if it knows the style by name and nothing else defines that."""
    direction, settings = context.chosen_direction, context.settings
    style = shipped_style(direction)
    if direction and style and not (context.needs_a_prompt or settings.demos):
        graph = direction.graph
        # Pairs that the user picked say what they mean by the style.
        picked = graph.info.pairs and not (graph.info.starter or is_crowd_made(graph))
        if not picked and _fits(REWRITER, context.backend):
            return AdapterWriter(context.backend, REWRITER, AdapterPrompt(style))
    return None


def general_writer(context: Context) -> Writer:
    if shipped := shipped_writer(context):
        return shipped
    if _adapter_can_read_the_style(context) and _fits(REWRITER, context.backend):
        return FewShotWriter(context.backend, adapter_few_shot(context), REWRITER)
    return FewShotWriter(context.backend, few_shot_for(context))


def _adapter_can_read_the_style(context: Context) -> bool:
    """Whether the user's own pairs, or a description alone, say what the style is."""
    record = context.style
    if context.chosen_direction:
        return bool(record and record.pairs)
    return bool(context.description and not (record and record.examples))


def _fits(adapter: Path, backend: Backend) -> bool:
    return backend.info.takes_adapters and backend.info.name == base_of(adapter)
