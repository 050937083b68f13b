"""Where a direction's trained model is kept: in the user's cache, under its corpus's digest."""

from pathlib import Path

from skgtool.backends.hub import revision_of
from skgtool.files import cache_folder
from skgtool.strategies.direction import Direction


def training_folder(direction: Direction) -> Path:
    """The cache folder with a subfolder for each finished training, named by its time."""
    return cache_folder("trained") / f"{direction.graph.info.digest[:24]}-{direction.side}"


def trained_folder(direction: Direction) -> Path | None:
    return max(training_folder(direction).glob("[0-9]*"), default=None)


def set_aside(folder: Path) -> Path:
    """Keep a trained model, under a name that is not looked for."""
    return folder.rename(folder.with_name(f"unused-{folder.name}"))


def trained_digest(direction: Direction) -> str | None:
    folder = trained_folder(direction)
    return f"{folder.name} {revision_of(folder)}" if folder else None
