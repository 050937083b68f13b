"""The style, the strategy and the model, each a click or a key away."""

from dataclasses import replace
from pathlib import PurePath

from textual import work
from textual.app import ComposeResult
from textual.containers import Horizontal

from skgtool.backends.base import ModelInfo
from skgtool.strategies import uses_model
from skgtool.strategies.settings import MAX_SHOTS
from skgtool.tui.dialogs.choices import (
    STRENGTH_SUMMARIES,
    strategy_picker,
    style_choices,
    style_picker,
    summary_picker,
)
from skgtool.tui.dialogs.model import ModelDialog
from skgtool.tui.dialogs.picker import Picker
from skgtool.tui.dialogs.style import edit_style
from skgtool.tui.jobs import Job
from skgtool.tui.marking import counted, line
from skgtool.tui.session import Session
from skgtool.tui.styles_on_offer import Offer, styles_in, styles_on_offer
from skgtool.tui.widgets.key_button import KeyButton
from skgtool.workspace import Workspace


class ChoiceBar(Horizontal):
    def __init__(self, session: Session) -> None:
        super().__init__(id="choices")
        self._session = session
        self._offers = styles_on_offer([])

    def compose(self) -> ComposeResult:
        for name in ("style", "strategy", "strength", "shots", "model"):
            yield KeyButton("", "", name, id=name)

    def on_mount(self) -> None:
        self._session.choices_changed.subscribe(self, self._draw)
        self._session.graphs_changed.subscribe(self, lambda _: self._read_styles(None))
        self._draw(None)
        self._read_styles(None)

    def _draw(self, _: None) -> None:
        session, chosen = self._session, self._session.preferences
        model = session.model if "://" in session.model else PurePath(session.model).name
        editing = chosen.strategy in ("guided", "edit")
        shown = {
            "style": line(("To ", "quiet"), (chosen.style, "strong")),
            "strategy": line(("by ", "quiet"), chosen.strategy),
            "strength": line(chosen.strength),
            "shots": line(counted(chosen.shots, "shot")),
            "model": line(model, (f" on {session.device}" if session.device else "", "quiet")),
        }
        for name, content in shown.items():
            self.query_one(f"#{name}", KeyButton).update(line(content, (" ▾", "quiet")))
        self.query_one("#strength").display = editing
        self.query_one("#shots").display = not editing and uses_model(chosen.strategy)
        self.query_one("#model").set_class(not uses_model(chosen.strategy), "-unused")

    def action_style(self) -> None:
        # At once, with the styles as last seen, or the next letters would land in the source.
        picker = style_picker(self._offers, self._session.preferences)
        self.app.push_screen(picker, self._style_picked)
        self._read_styles(picker)

    def action_edit_style(self) -> None:
        edit_style(self._session)

    def _style_picked(self, offer: Offer | None) -> None:
        if offer:
            self._session.choose(style=offer.name, graph=offer.graph)

    def _read_styles(self, picker: Picker[Offer] | None) -> None:
        def read(offers: list[Offer]) -> None:
            if picker and picker.is_active and offers != self._offers:
                picker.relist(style_choices(offers))
            self._offers = offers

        self._session.jobs.start("styles", lambda space, _: styles_in(space), read)

    @work
    async def action_strategy(self) -> None:
        picker = strategy_picker(self._session.preferences.strategy)
        if strategy := await self.app.push_screen_wait(picker):
            self._session.choose(strategy=strategy)

    @work
    async def action_strength(self) -> None:
        picker = summary_picker("Strength", STRENGTH_SUMMARIES, self._session.preferences.strength)
        if strength := await self.app.push_screen_wait(picker):
            self._session.choose(strength=strength)

    @work
    async def action_shots(self) -> None:
        counts = {str(n): f"{counted(n, 'demonstration')} a prompt" for n in range(MAX_SHOTS + 1)}
        picker = summary_picker("Shots", counts, str(self._session.preferences.shots))
        if shots := await self.app.push_screen_wait(picker):
            self._session.choose(shots=int(shots))

    @work
    async def action_model(self) -> None:
        session = self._session
        dialog = ModelDialog(session.preferences, session.device)
        if not (picked := await self.app.push_screen_wait(dialog)):
            return
        wanted = replace(session.preferences, model=picked.model, device=picked.device)

        def load(workspace: Workspace, _: Job) -> ModelInfo | None:
            settings = replace(wanted.settings, strategy="standard")
            return workspace.rewriter(wanted.style, settings, graph=wanted.graph).load()

        def loaded(info: ModelInfo | None) -> None:
            # Only now, so that a mistyped name does not take a working model's place.
            session.choose(model=picked.model, device=picked.device)
            session.loaded(wanted, info)
            session.say(f"{session.model} is ready on {session.device}.")

        session.jobs.start("model", load, loaded, title="Loading the model", queue=True)
