"""skgtool graphs"""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from skgtool.cli import options
from skgtool.cli.console import open_workspace, write_json, write_line, write_table

if TYPE_CHECKING:
    from skgtool.corpus.starter_styles import Starter
    from skgtool.store.graphs import GraphInfo

_NODES = {"noun": "Nouns", "verb": "Verbs", "adjective": "Adj", "adverb": "Adv"}
_EDGES = {
    "pmi_1": "PMI 1",
    "pmi_2": "PMI 2",
    "synonym": "Syn",
    "antonym": "Ant",
    "hyponym": "Hypo",
    "hypernym": "Hyper",
}


@click.command("graphs")
@click.option("--starters", "only_starters", is_flag=True, help="List only the starter styles.")
@options.as_json
@options.db
def command(only_starters: bool, as_json: bool, db: Path | None) -> None:
    """List the graphs with their counts, and the starter styles.

    --json gives the graphs that are built, or with --starters the starter styles.
    """
    from skgtool.corpus.starter_styles import STARTERS

    with open_workspace(db) as workspace:
        graphs = workspace.graphs()
    if as_json and only_starters:
        write_json([_starter_json(starter, graphs) for starter in STARTERS])
    elif as_json:
        write_json([graph.to_json() for graph in graphs])
    else:
        if graphs and not only_starters:
            _write_counts(graphs)
            write_line()
        _write_starters(STARTERS, {graph.name.lower() for graph in graphs if not graph.starter})


def _write_counts(graphs: Sequence["GraphInfo"]) -> None:
    rows = (
        (
            *(graph.name, ", ".join(graph.styles), sum(graph.sentences)),
            *(graph.nodes[pos] for pos in _NODES),
            *(graph.edges[kind] for kind in _EDGES),
        )
        for graph in graphs
    )
    write_table([("Graph", "Styles", "Sentences", *_NODES.values(), *_EDGES.values()), *rows])


def _write_starters(starters: Sequence["Starter"], own_names: set[str]) -> None:
    write_line("Starter styles, built on first use. Each works in both directions.")
    rows = []
    for starter in starters:
        remarks = " (experimental)" * starter.experimental
        remarks += " (your graph has its name)" * (starter.name in own_names)
        rows.append((f"  {' -> '.join(starter.styles)}", starter.summary + remarks))
        rows.append(("", '  "{}" -> "{}"'.format(*starter.example)))
    write_table(rows)


def _starter_json(starter: "Starter", graphs: Sequence["GraphInfo"]) -> dict[str, Any]:
    return {
        "name": starter.name,
        "styles": starter.styles,
        "summary": starter.summary,
        "example": starter.example,
        "experimental": starter.experimental,
        "built": any(graph.starter and graph.name == starter.name for graph in graphs),
    }
