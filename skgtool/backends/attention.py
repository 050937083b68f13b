"""Attention for many sequences packed into one row, over one copy of their shared prefix."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import torch

from skgtool.backends.batching import Feed
from skgtool.backends.memory import lazy_zeros

# By layer: keys [key heads, width, tokens] and values [key heads, tokens, width].
Prefix = dict[int, tuple[Any, Any]]
# From queries, a prefix's keys and values, and the scores of the queries' own tokens, to
# what is drawn from the prefix and the weights of those tokens.
OverPrefix = Callable[[Any, Any, Any, Any], Sequence[Any]]


def over_prefix(query: Any, keys: Any, values: Any, own_scores: Any) -> Sequence[Any]:
    weights = torch.cat([query @ keys, own_scores], -1).softmax(-1)
    shared = values.shape[1]
    return weights[..., :shared] @ values, weights[..., shared:]


class SlotMemory:
    """Keys and values by layer, each [key heads, slots, tokens, width]. It grows as needed."""

    def __init__(self, length: int = 0) -> None:
        self._length = length  # to start with: growing writes to every page
        self.layers: dict[int, tuple[Any, Any]] = {}

    def of(self, layer: int, like: Any, slots: int, length: int) -> tuple[Any, Any]:
        held = self.layers.get(layer)
        had_slots, had_length = held[0].shape[1:3] if held else (0, 0)
        if held is None or had_slots < slots or had_length < length:
            # Slots fill a few at a time, and fresh memory is slow, so it grows by leaps.
            slots = max(16 * math.ceil(slots / 16) if slots > 1 else 1, had_slots)
            length = had_length if length <= had_length else max(length + 48, self._length)
            shape = like.shape[0], slots, length, like.shape[-1]
            grown = lazy_zeros(like, shape), lazy_zeros(like, shape)
            for new, old in zip(grown, held or (), strict=False):
                new[:, :had_slots, :had_length] = old
            self.layers[layer] = held = grown
        return held

    def appended_to(self, prefix: Prefix, count: int) -> Prefix:
        """The prefix, and then the first slot's first tokens."""
        longer = {}
        for layer, (keys, values) in self.layers.items():
            new = keys[:, 0, :count].mT, values[:, 0, :count]
            old = prefix.get(layer) or (new[0][..., :0], new[1][:, :0])
            longer[layer] = torch.cat([old[0], new[0]], 2), torch.cat([old[1], new[1]], 1)
        return longer


class PackedStep:
    """Where each token of one forward pass belongs."""

    def __init__(
        self,
        feeds: Sequence[Feed],
        prefix: Prefix,
        memory: SlotMemory,
        device: str,
        fused: bool,
        kernel: OverPrefix,
    ) -> None:
        self.prefix, self.memory, self.fused, self.kernel = prefix, memory, fused, kernel
        self.shared = prefix[0][1].shape[1] if prefix else 0
        places = [(f.slot, n, f.position + n) for f in feeds for n in range(len(f.tokens))]
        self.slot, self.turn, self.position = torch.tensor(places, device=device).T
        self.cell = self.position - self.shared
        self.slots = max(feed.slot for feed in feeds) + 1
        self.turns = max(len(feed.tokens) for feed in feeds)
        self.length = max(feed.position + len(feed.tokens) for feed in feeds) - self.shared
        self.runs = [(feed.slot, len(feed.tokens)) for feed in feeds]
        self.future = torch.arange(self.length, device=device) > self.cell[:, None]

    def attend(self, layer: int, query: Any, key: Any, value: Any, scale: float) -> Any:
        """[heads, tokens, width] in, [tokens, heads, width] out."""
        memory = self.memory.of(layer, key, self.slots, self.length)
        for held, new in zip(memory, (key, value), strict=True):
            held[:, self.slot, self.cell] = new
        keys, values = (held[:, : self.slots, : self.length] for held in memory)
        # [key heads, tokens, queries for each key head, width]
        query = query.unflatten(0, (key.shape[0], -1)).transpose(1, 2) * scale
        attend = self._fused if self.fused else self._in_two_parts
        return attend(query, keys, values, self.prefix.get(layer)).transpose(0, 1).flatten(1, 2)

    def _in_two_parts(self, query: Any, keys: Any, values: Any, prefix: Any) -> Any:
        scores = self._each_times_its_own(query, keys.mT)
        scores.masked_fill_(self.future[:, None], float("-inf"))
        if prefix is None:
            return self._each_times_its_own(scores.softmax(-1), values)
        drawn, weights = self.kernel(
            query.flatten(1, 2), prefix[0], prefix[1], scores.flatten(1, 2)
        )
        own = self._each_times_its_own(weights.unflatten(1, query.shape[1:3]), values)
        return own + drawn.view_as(own)

    def _each_times_its_own(self, packed: Any, held: Any) -> Any:
        """Every token's rows times its slot's matrix."""
        if self.turns == 1:
            return self._packed(self._by_slot(packed) @ held)
        # Padding every slot to the length of one that reads its prompt would cost far more.
        parts = packed.split([count for _, count in self.runs], 1)
        products = [
            torch.bmm(part.flatten(1, 2), held[:, slot])
            for part, (slot, _) in zip(parts, self.runs, strict=True)
        ]
        return torch.cat(products, 1).unflatten(1, packed.shape[1:3])

    def _fused(self, query: Any, keys: Any, values: Any, prefix: Any) -> Any:
        """For GPUs, where one kernel matters more than a copy of the prefix."""
        if prefix is not None:
            keys, values = (
                torch.cat([shared[:, None].expand(-1, self.slots, -1, -1), own], 2)
                for shared, own in ((prefix[0].mT, keys), (prefix[1], values))
            )
        hidden = torch.nn.functional.pad(self.future, (self.shared, 0))
        allowed = ~self._by_slot(hidden[None, :, None].expand(-1, -1, query.shape[2], -1))
        attention = torch.nn.functional.scaled_dot_product_attention
        return self._packed(attention(self._by_slot(query), keys, values, allowed, scale=1.0))

    def _by_slot(self, packed: Any) -> Any:
        padded = packed.new_zeros(packed.shape[0], self.slots, self.turns, *packed.shape[2:])
        padded[:, self.slot, self.turn] = packed
        return padded.flatten(2, 3)

    def _packed(self, padded: Any) -> Any:
        return padded.unflatten(2, (self.turns, -1))[:, self.slot, self.turn]


def packed_attention(
    module: Any, query: Any, key: Any, value: Any, *_: Any, **options: Any
) -> tuple[Any, None]:
    """An attention function for transformers' `AttentionInterface`."""
    scale = options.get("scaling") or query.shape[-1] ** -0.5
    step = options["packed_step"]
    return step.attend(module.layer_idx, query[0], key[0], value[0], scale)[None], None
