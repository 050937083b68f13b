"""The choices that the UI remembers from one start to the next."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import get_type_hints

from skgtool.errors import SkgError
from skgtool.files import data_folder, replacing
from skgtool.strategies import STRATEGIES
from skgtool.strategies.settings import Settings

ALTERNATIVES = 3


@dataclass(frozen=True, kw_only=True)
class Preferences:
    style: str = "formal"
    graph: str | None = None
    strategy: str = "guided"
    model: str | None = None
    device: str | None = None
    strength: str = "normal"
    shots: int = 0
    theme: str = "skgtool-dark"
    history: bool = True
    why: bool = True

    @property
    def settings(self) -> Settings:
        return Settings(
            strategy=self.strategy,
            model=self.model,
            device=self.device,
            strength=self.strength,
            shots=self.shots,
            alternatives=ALTERNATIVES,
        )


def preferences_path() -> Path:
    return data_folder() / "tui.json"


def load_preferences() -> Preferences:
    """The defaults stand in for a file that is absent or damaged."""
    try:
        stored = dict(json.loads(preferences_path().read_bytes()))
        types = get_type_hints(Preferences)
        known = {k: v for k, v in stored.items() if k in types and isinstance(v, types[k])}
        preferences = Preferences(**known)
        return preferences if preferences.settings.strategy in STRATEGIES else Preferences()
    except (OSError, ValueError, TypeError, SkgError):
        return Preferences()


def save_preferences(preferences: Preferences) -> None:
    path = preferences_path()
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as scratch:
        scratch.write_text(json.dumps(asdict(preferences), indent=2) + "\n", encoding="utf-8")
