"""Training pairs as rows of tokens: several pairs a row, after one copy of their instruction."""

import random
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Any

import torch

from skgtool.rewriting.prompts import AdapterPrompt

_ROW_TOKENS = 300
# Most of a target is a copy, which is soon learnt; the edits need more of the gradient.
_EDIT_WEIGHT = 2.0


@dataclass(frozen=True)
class TrainingPair:
    prompt: AdapterPrompt
    source: str
    target: str


@dataclass(frozen=True)
class _Tokenised:
    tokens: list[int]
    weights: list[float]  # of each token in the loss; 0 for the prompt's


@dataclass(frozen=True)
class Row:
    instruction: list[int]
    pairs: list[_Tokenised]

    @property
    def weight(self) -> float:
        return sum(sum(pair.weights) for pair in self.pairs)

    def loss(self, model: Any, device: str) -> Any:
        """The weighted sum over the targets' tokens. A pair sees the instruction and itself."""
        shared = len(self.instruction)
        tokens, weights = list(self.instruction), [0.0] * shared
        positions, owners = list(range(shared)), [0] * shared
        for number, pair in enumerate(self.pairs, 1):
            tokens += pair.tokens
            weights += pair.weights
            positions += range(shared, shared + len(pair.tokens))
            owners += [number] * len(pair.tokens)
        token, weight, position, owner = (
            torch.tensor(each, device=device) for each in (tokens, weights, positions, owners)
        )
        visible = ((owner[:, None] == owner) | (owner == 0)).tril()
        scored = weight.nonzero()[:, 0]
        logits = model(
            input_ids=token[None],
            position_ids=position[None],
            attention_mask=visible[None, None],
            logits_to_keep=scored - 1,
            use_cache=False,
        ).logits[0]
        losses = torch.nn.functional.cross_entropy(logits.float(), token[scored], reduction="none")
        return losses @ weight[scored]


def packed_rows(pairs: Iterable[TrainingPair], tokenizer: Any, chance: random.Random) -> list[Row]:
    """One pass over the pairs, in random order."""
    by_prompt = defaultdict(list)
    for pair in pairs:
        by_prompt[pair.prompt].append(_tokenised(pair, tokenizer))
    rows = []
    for prompt, members in by_prompt.items():
        chance.shuffle(members)
        instruction, used = tokenizer.encode(prompt.instruction), _ROW_TOKENS
        for member in members:
            if used + len(member.tokens) > _ROW_TOKENS:
                rows.append(Row(instruction, []))
                used = 0
            rows[-1].pairs.append(member)
            used += len(member.tokens)
    chance.shuffle(rows)
    return rows


def _tokenised(pair: TrainingPair, tokenizer: Any) -> _Tokenised:
    question, source, target = (
        tokenizer.encode(text, add_special_tokens=False)
        for text in (pair.prompt.question(pair.source), f" {pair.source}\n", f" {pair.target}\n")
    )
    return _Tokenised(question + target, [0.0] * len(question) + target_weights(source, target))


def target_weights(source: Sequence[int], target: Sequence[int]) -> list[float]:
    """More for each token that departs from the source, the first after a cut included."""
    weights = [1.0] * len(target)
    for kind, _, _, start, end in SequenceMatcher(None, source, target, False).get_opcodes():
        if kind != "equal":
            for at in range(start, min(max(end, start + 1), len(target))):
                weights[at] = _EDIT_WEIGHT
    return weights
