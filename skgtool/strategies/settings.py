"""The choices that decide a rewrite."""

from dataclasses import dataclass
from pathlib import Path

from skgtool.backends.base import ModelOptions
from skgtool.errors import SkgError
from skgtool.graph.parts import RELATIONS
from skgtool.styles.terms import Term

MAX_SHOTS = 4
STRENGTHS = ("light", "normal", "full")


@dataclass(frozen=True, kw_only=True)
class Settings:
    strategy: str = "guided"
    model: str | None = None  # None: SKGTOOL_MODEL, else the default model
    device: str | None = None
    gpu_layers: int | None = None
    precision: str = "auto"
    seed: int = 0
    # The papers' strategies
    shots: int = 0
    relations: tuple[str, ...] = RELATIONS
    markers: str = "source"
    demos: Path | None = None
    embed_demos: bool = False
    decoding: str = "adapted"  # or "authors": no chat template, and the prompt counts as repeats
    # guided and edit
    strength: str = "normal"
    alternatives: int = 0
    protect: tuple[str, ...] = ()
    describe: str | None = None
    threshold: float | None = None
    glossary: tuple[Term, ...] = ()  # on top of the style's own

    def __post_init__(self) -> None:
        if not 0 <= self.shots <= MAX_SHOTS:
            raise SkgError(f"The number of shots must be from 0 to {MAX_SHOTS}.")
        if self.threshold is not None and not 0 <= self.threshold <= 1:
            raise SkgError("The threshold must be from 0 to 1.")
        _check_choice("strength", self.strength, STRENGTHS)
        _check_choice("side for markers", self.markers, ("source", "target"))
        _check_choice("decoding", self.decoding, ("adapted", "authors"))
        _check_choice("precision", self.precision, ("auto", "full", "int8"))
        for relation in self.relations:
            _check_choice("relation", relation, RELATIONS)

    @property
    def model_options(self) -> ModelOptions:
        return ModelOptions(self.device, self.gpu_layers, self.precision)


def _check_choice(what: str, value: str, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise SkgError(f"{value!r} is not a {what}.", f"Choose from {', '.join(choices)}.")
