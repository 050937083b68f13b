"""The rows of a table: strategies × models × shots × relations, without those that repeat."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product

from skgtool.errors import SkgError
from skgtool.graph.parts import RELATIONS
from skgtool.strategies import strategy_named, uses_model
from skgtool.strategies.settings import Settings

_SHORT = {"synonym": "Syn", "antonym": "Ant", "hypernym": "HypR", "hyponym": "HypO"}
# The SKG paper's Table 6, in its order and with its names.
ABLATIONS: dict[str, tuple[str, ...]] = {
    "no SR": (),
    **{f"o/ {short}": (kind,) for kind, short in _SHORT.items()},
    **{f"w/o {short}": tuple(r for r in RELATIONS if r != kind) for kind, short in _SHORT.items()},
    "all SR": RELATIONS,
}


@dataclass(frozen=True)
class Variant:
    settings: Settings
    ablation: str | None = None

    def label(self, model: str | None) -> str:
        settings, usual = self.settings, Settings()
        parts = [settings.strategy]
        if strategy_named(settings.strategy).uses_shots:
            parts.append(f"{settings.shots}-shot")
        if model:
            parts.append(model.rstrip("/").rpartition("/")[2])
        if self.ablation or settings.relations != RELATIONS:
            parts.append(self.ablation or "+".join(settings.relations) or "no SR")
        if settings.demos:
            parts.append(f"demos={settings.demos.stem}")
        for name in ("markers", "embed_demos", "decoding", "strength", "precision", "seed"):
            if getattr(settings, name) != getattr(usual, name):
                parts.append(f"{name}={getattr(settings, name)}")
        return " ".join(parts)


def variants(
    base: Settings,
    strategies: Sequence[str],
    models: Sequence[str | None] = (),
    shots: Sequence[int] = (),
    *,
    ablation: bool = False,
) -> list[Variant]:
    """Every distinct combination of settings, grouped by model so that each is loaded once."""
    if ablation and not any(strategy_named(name).uses_relations for name in strategies):
        strategies = [*strategies, "skg"]
    if ablation and base.relations != RELATIONS:
        raise SkgError("An ablation chooses the relations itself.", "Leave out --relations.")
    counts = shots or [base.shots or int(ablation)]  # the paper ablates its one-shot prompt
    found = []
    for model, name, count in product(models or [base.model], strategies, counts):
        settings = _reduced(replace(base, strategy=name, model=model, shots=count))
        if ablation and strategy_named(name).uses_relations:
            found += [Variant(replace(settings, relations=r), row) for row, r in ABLATIONS.items()]
        else:
            found.append(Variant(settings))
    return list(dict.fromkeys(found))


def _reduced(settings: Settings) -> Settings:
    """Choices that the strategy ignores go back to their defaults, so equal runs look equal."""
    strategy = strategy_named(settings.strategy)
    if settings.strategy == "copy":
        return Settings(strategy="copy")
    ignored = []
    if not uses_model(settings.strategy):
        ignored += ["model", "device", "gpu_layers", "precision"]
    if not strategy.uses_shots:
        ignored += ["shots", "decoding"]
    elif not settings.shots:
        ignored += ["demos", "embed_demos"]
    if not strategy.uses_relations:
        ignored += ["relations", "markers"]
    return replace(settings, **{name: getattr(Settings(), name) for name in ignored})
