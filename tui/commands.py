"""Every command, once. The palette, the help screen and the global keys are made from this."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Command:
    title: str
    help: str
    target: str  # the id of the widget that has the action; "" is the main screen
    action: str
    key: str = ""
    anywhere: bool = False  # the key works in every view
    footer: str = ""


def _anywhere(key: str, title: str, help: str, target: str, action: str, foot: str = "") -> Command:
    return Command(title, help, target, action, key, anywhere=True, footer=foot)


COMMANDS = (
    _anywhere(
        "ctrl+r", "Rewrite", "Rewrite the source in the chosen style", "", "rewrite", "Rewrite"
    ),
    _anywhere("ctrl+t", "Choose style", "The style to write in", "choices", "style", "Style"),
    _anywhere(
        "ctrl+g",
        "Choose strategy",
        "How to rewrite, with or without a model",
        "choices",
        "strategy",
    ),
    _anywhere("ctrl+l", "Choose model", "The language model and its device", "choices", "model"),
    Command("Edit style", "Its terms and corrections, or a new style", "choices", "edit_style"),
    Command("Choose strength", "How much guided and edit may change", "choices", "strength"),
    Command("Choose shots", "Demonstrations in the papers' prompts", "choices", "shots"),
    _anywhere("ctrl+n", "New text", "Start again with an empty source", "write", "new", "New"),
    _anywhere("ctrl+o", "Open file", "Read a text or Markdown file", "write", "open", "Open"),
    _anywhere("ctrl+s", "Save", "Write the result to a file", "write", "save", "Save"),
    Command("Save as", "Write the result to another file", "write", "save(True)"),
    Command("Accept sentence", "Keep the rewrite and move on", "result", "accept", "a"),
    Command("Accept all", "Keep every undecided rewrite", "result", "accept_all", "A"),
    Command("Reject sentence", "Keep your own wording", "result", "reject", "r"),
    Command("Reject one change", "Keep the sentence's other changes", "result", "changes", "x"),
    Command("Edit sentence", "Correct the rewrite", "result", "edit", "e"),
    Command("Other wordings", "Take an alternative", "result", "alternatives", "o"),
    Command("Edit event", "Run ECP's second step again", "result", "event", "v"),
    Command("Undo", "Take back the last decision or rewrite", "result", "undo", "u"),
    Command("Redo", "Put back what was undone", "result", "redo", "U"),
    Command("Copy result", "Put the whole result on the clipboard", "result", "copy", "c"),
    Command("Learn", "Teach the style accepted and edited sentences", "result", "learn", "l"),
    _anywhere("f7", "Why", "Show or hide the reasons for a sentence", "write", "why"),
    _anywhere("f8", "Evidence", "The pairs behind a sentence's substitutions", "write", "evidence"),
    Command("Compare strategies", "Run the ticked ones on the source", "compare", "run"),
    Command("Choose graph", "The graph to explore", "graphs", "pick", "g"),
    Command("Search words", "Any word or phrase of the corpus", "graphs", "search", "/"),
    Command("Build a graph", "Make a style from your own files", "graphs", "build", "b"),
    Command("Remove graph", "Delete the graph that is shown", "graphs", "remove", "delete"),
    Command("Sort words", "By the other style's polarity", "graphs", "sort", "s"),
    Command("Walk back", "Return to the previous word", "graphs", "back", "backspace"),
    Command("Next outputs", "A run's next page", "runs", "turn(1)", "n"),
    Command("Previous outputs", "A run's previous page", "runs", "turn(-1)", "p"),
    Command("Search history", "By words of the source or the result", "history", "search", "/"),
    Command("Restore rewrite", "Bring it back to Write", "history", "restore", "enter"),
    Command("Delete rewrite", "Remove it from the history", "history", "forget", "delete"),
    Command("Clear history", "Erase every stored rewrite", "history", "clear", "X"),
    Command("History on or off", "Whether rewrites are stored", "history", "switch", "h"),
    _anywhere("f2", "Go to Write", "The source and its rewrite", "", "show('write')"),
    _anywhere("f3", "Go to Compare", "Strategies side by side", "", "show('compare')"),
    _anywhere("f4", "Go to Graphs", "Words, polarities and edges", "", "show('graphs')"),
    _anywhere("f5", "Go to Runs", "Stored evaluations", "", "show('runs')"),
    _anywhere("f6", "Go to History", "Earlier rewrites", "", "show('history')"),
    Command("Stop", "Stop a download, a build or a rewrite", "", "stop", "escape"),
    Command("Light or dark", "Switch between the two themes", "", "app.flip_theme"),
    _anywhere("f1", "Help", "What this view does, and its keys", "", "help", "Help"),
)
