"""Choose the language model and its device."""

from dataclasses import dataclass
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Grid
from textual.widgets import Input, Label, OptionList, Static

from skgtool.backends import DEFAULT_MODEL, model_name
from skgtool.tui.dialogs.dialog import Dialog
from skgtool.tui.marking import line, plain
from skgtool.tui.preferences import Preferences
from skgtool.tui.widgets.field import Field

_SUGGESTED = {
    "HuggingFaceTB/SmolLM2-1.7B-Instruct": "half the size, with no adapter",
    "HuggingFaceTB/SmolLM2-360M-Instruct": "smaller and quicker",
    "HuggingFaceTB/SmolLM2-135M-Instruct": "tiny, for trying things out",
    "google/flan-t5-base": "an encoder-decoder",
}


@dataclass(frozen=True)
class ModelChoice:
    model: str | None
    device: str | None


class ModelDialog(Dialog[ModelChoice]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("up", "move(-1)"), Binding("down", "move(1)")]

    def __init__(self, chosen: Preferences, running_on: str | None) -> None:
        super().__init__("Model", "↑↓ suggestions · enter loads", confirm="Load")
        self._chosen = chosen
        self._running_on = running_on
        self._models = {DEFAULT_MODEL: "the default"} | {
            name: note for name, note in _SUGGESTED.items() if name != DEFAULT_MODEL
        }

    def body(self) -> ComposeResult:
        with Grid(classes="form"):
            yield Label("Model")
            yield Field(model_name(self._chosen.model), id="name")
            yield Label("Device")
            yield Field(self._chosen.device or "", "the best there is; or cpu, cuda, mps", "device")
            yield Label("Now")
            now = f"running on {self._running_on}" if self._running_on else "not loaded"
            yield Label(plain(now), id="now")
        rows = (line(f"{name:38}", (note, "quiet")) for name, note in self._models.items())
        options = OptionList(*rows, compact=True)
        options.can_focus = False
        options.highlighted = None
        yield options
        yield Static(
            "Or type a Hugging Face id, a folder, a .gguf file or a server's URL. "
            "A model is downloaded once. Your text is sent to a server that you name.",
            classes="hint",
        )

    def action_move(self, step: int) -> None:
        options = self.query_one(OptionList)
        options.action_cursor_down() if step > 0 else options.action_cursor_up()

    @on(OptionList.OptionHighlighted)
    def _suggest(self, event: OptionList.OptionHighlighted) -> None:
        self.query_one("#name", Field).value = list(self._models)[event.option_index]

    @on(Input.Submitted)
    def action_confirm(self) -> None:
        model, device = (field.value.strip() for field in self.query(Field))
        # The default is stored as None, so that a better default is picked up later.
        self.answer(ModelChoice(None if model in ("", model_name(None)) else model, device or None))
