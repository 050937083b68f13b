"""The form for building a graph from files."""

from dataclasses import dataclass
from pathlib import Path

from textual import on, work
from textual.app import ComposeResult
from textual.containers import Grid, Horizontal
from textual.widgets import Button, Input, Label, Static

from skgtool.errors import SkgError
from skgtool.graph.parts import BuildOptions
from skgtool.tui.dialogs.dialog import Dialog
from skgtool.tui.dialogs.paths import PathDialog, typed_path
from skgtool.tui.marking import plain
from skgtool.tui.widgets.field import Field
from skgtool.tui.widgets.tick import Tick


@dataclass(frozen=True)
class BuildForm:
    """The form as it was typed, so that it can be shown again after an error."""

    name: str = ""
    first: str = ""
    second: str = ""
    style_1: str = ""
    style_2: str = ""
    window: str = str(BuildOptions.window)
    smoothing: str = str(BuildOptions.smoothing)
    keep: str = str(BuildOptions.keep)
    encoding: str = "utf-8"
    paired: bool = False
    replace: bool = False

    def paths(self) -> list[Path]:
        paths = [typed_path(path) for path in (self.first, self.second) if path]
        if not paths:
            raise SkgError("Name a table, or two text files.")
        return paths

    def styles(self) -> tuple[str, str] | None:
        if bool(self.style_1) != bool(self.style_2):
            raise SkgError("Name both styles, or neither.")
        return (self.style_1, self.style_2) if self.style_1 else None

    def options(self) -> BuildOptions:
        try:
            return BuildOptions(int(self.window), float(self.smoothing), float(self.keep))
        except ValueError:
            raise SkgError("Window, smoothing and keep must be numbers.") from None

    def check(self) -> None:
        if not self.name:
            raise SkgError("A graph needs a name.")
        self.paths(), self.styles(), self.options()


class BuildDialog(Dialog[BuildForm]):
    def __init__(self, form: BuildForm) -> None:
        super().__init__("Build a graph", "tab moves · enter builds", confirm="Build")
        self._form = form

    def body(self) -> ComposeResult:
        form = self._form
        yield Static(
            "Give one table with a column for each style, or two text files, one a style, "
            "with a sentence on each line.",
            classes="hint",
        )
        with Grid(classes="form"):
            yield Label("Name")
            yield Field(form.name, "what to call the graph", "name")
            for label, name, hint in (
                ("File", "first", "a table, or the first style's text"),
                ("Second file", "second", "the second style's text"),
            ):
                yield Label(label)
                with Horizontal():
                    yield Field(getattr(form, name), hint, name)
                    yield Button("Browse", name=name, classes="browse", compact=True)
            yield Label("Styles")
            with Horizontal():
                yield Field(form.style_1, "first (optional)", "style_1")
                yield Field(form.style_2, "second (optional)", "style_2")
            yield Label("Window")
            with Horizontal():
                yield Field(form.window, id="window")
                yield Label("Smoothing")
                yield Field(form.smoothing, id="smoothing")
                yield Label("Keep")
                yield Field(form.keep, id="keep")
            yield Label("Encoding")
            yield Field(form.encoding, id="encoding")
        yield Tick("The two files pair line by line", form.paired, "paired")
        yield Tick("Replace a graph of this name", form.replace, "replace")
        yield Static(id="problem")

    @on(Button.Pressed, ".browse")
    @work
    async def _browse(self, event: Button.Pressed) -> None:
        field = self.query_one(f"#{event.button.name}", Field)
        if path := await self.app.push_screen_wait(PathDialog("Corpus", "Pick", field.value)):
            field.value = str(path)

    @on(Input.Submitted)
    def action_confirm(self) -> None:
        typed = {str(field.id): field.value.strip() for field in self.query(Field)}
        paired, replace = (box.value for box in self.query(Tick))
        form = BuildForm(**typed, paired=paired, replace=replace)
        try:
            form.check()
        except SkgError as error:
            self.query_one("#problem", Static).update(plain(str(error), "warning"))
        else:
            self.answer(form)
