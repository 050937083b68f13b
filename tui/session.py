"""What the views share: the choices, the jobs, and signals when either changes."""

import threading
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from textual.app import App
from textual.signal import Signal

from skgtool.backends import model_name
from skgtool.backends.base import Backend, ModelInfo
from skgtool.corpus.starter_styles import STARTERS
from skgtool.files import default_database, expanded
from skgtool.monitor import Monitor
from skgtool.resident.workspace import ResidentWorkspace
from skgtool.store.graphs import find_graph
from skgtool.store.lookups import StoredGraph
from skgtool.tui.jobs import Jobs
from skgtool.tui.preferences import Preferences, save_preferences
from skgtool.workspace import Workspace

_building_starter = threading.RLock()


class _SharedWorkspace(ResidentWorkspace):
    def graph(self, name: str) -> StoredGraph:
        if self._is_unbuilt_starter(name):
            task = f"Preparing the {name} style, once"
            self.monitor.progress(task)
            graph = self._graph_in_turn(name)
            self.monitor.show(task, 1, 1)
            return graph
        return self._graph_in_turn(name)

    def _is_unbuilt_starter(self, name: str) -> bool:
        starter = any(each.name == name for each in STARTERS)
        return starter and not self.database.read_only and not find_graph(self.database, name)

    def _graph_in_turn(self, name: str) -> StoredGraph:
        # Two workers that both found a starter unbuilt would each replace the other's graph.
        while not _building_starter.acquire(timeout=0.1):
            self.monitor.check()
        try:
            return super().graph(name)
        finally:
            _building_starter.release()


class Session:
    def __init__(
        self, app: App[None], db: Path | None, preferences: Preferences, backend: Backend | None
    ) -> None:
        self.preferences = preferences
        self.jobs = Jobs(app, self._open_workspace)
        self.choices_changed: Signal[None] = Signal(app, "choices")
        self.graphs_changed: Signal[None] = Signal(app, "graphs")
        self.said: Signal[str] = Signal(app, "said")
        self._db = db
        self.database = expanded(db or default_database())
        self._backend = backend
        self._devices: dict[tuple[str | None, str | None], str] = {}

    @property
    def model(self) -> str:
        return self._backend.info.name if self._backend else model_name(self.preferences.model)

    @property
    def device(self) -> str | None:
        """Where the chosen model runs, once it has loaded."""
        return self._devices.get((self.preferences.model, self.preferences.device))

    def choose(self, **changes: Any) -> None:
        self.preferences = replace(self.preferences, **changes)
        with suppress(OSError):  # the choice still holds until the app closes
            save_preferences(self.preferences)
        self.choices_changed.publish(None)

    def loaded(self, choices: Preferences, info: ModelInfo | None) -> None:
        if info:
            self._devices[choices.model, choices.device] = info.device
            self.choices_changed.publish(None)

    def say(self, message: str) -> None:
        """Put a line in the status bar."""
        self.said.publish(message)

    def _open_workspace(self, monitor: Monitor) -> Workspace:
        return _SharedWorkspace(self._db, monitor=monitor, backend=self._backend)
