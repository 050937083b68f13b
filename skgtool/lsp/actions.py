"""What the editor's menu offers. An action only names a command, so the menu never waits."""

from collections import Counter

from lsprotocol import types

from skgtool.corpus.starter_styles import STARTERS
from skgtool.lsp.buffer import Buffer
from skgtool.workspace import Workspace

REWRITE, STOP = "skgtool.rewrite", "skgtool.stop"
KIND = types.CodeActionKind.RefactorRewrite


def rewrite_actions(
    workspace: Workspace, buffer: Buffer, selection: types.Range
) -> list[types.CodeAction]:
    """The project's style, then the user's own, then the starters."""
    if not buffer.selected(selection).sentences:
        return []
    records = workspace.own_styles()
    of_records = {each.name for each in records if each.has_corpus}
    own = [g for g in workspace.graphs() if not g.starter and g.name.lower() not in of_records]
    of_graphs = [(style, graph.name) for graph in own for style in reversed(graph.styles)]
    graphs_with = Counter(style.lower() for style, _ in of_graphs)
    usual = (buffer.settings.style or "").strip().lower()
    # With no graph named, a style's record decides, as it does for `rewrite --to`.
    offers = [(each.name, "") for each in records if each.name not in graphs_with] + of_graphs
    for name in filter(None, [*(each.name for each in STARTERS), usual]):
        if all(style.lower() != name for style, _ in offers):
            offers.append((name, ""))
    return [
        _action(
            f"Rewrite as {style}" + f" ({graph})" * (graphs_with[style.lower()] > 1),
            REWRITE,
            [buffer.uri, buffer.version, selection, style, graph],
        )
        for style, graph in sorted(offers, key=lambda offer: offer[0].lower() != usual)
    ]


def stop_action(uri: str) -> types.CodeAction:
    """A menu entry that cancels the rewrite, as few editors can from their progress display."""
    return _action("Stop rewriting", STOP, [uri])


def _action(title: str, command: str, arguments: list[object]) -> types.CodeAction:
    return types.CodeAction(title, KIND, command=types.Command(title, command, arguments=arguments))
