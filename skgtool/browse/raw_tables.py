"""What makes Datasette's own table pages readable."""

import json
from collections.abc import Sequence
from typing import Any

from datasette.database import Database
from markupsafe import Markup

from skgtool.browse.links import Links
from skgtool.browse.wording import edge_name
from skgtool.store.browsing_file import STYLES_OF_GRAPH, STYLES_OF_NODE

_LISTS_OF_TEXT = ("refs", "prompts", "warnings")
_LINK = Markup('<a href="{}">{}</a>')


def metadata(links: Links) -> dict[str, Any]:
    """Datasette's metadata for our tables.

    It is made anew, as Datasette merges the user's into it.
    """
    introduction = Markup("A skgtool database. {} or read the tables below.").format(
        _LINK.format(links.page(), "See its graphs and runs as pictures,")
    )
    return {"description_html": str(introduction), "tables": _tables()}


def cell(links: Links, table: str | None, column: str, value: Any) -> str | None:
    """A cell's HTML, or None to leave it to Datasette."""
    if isinstance(value, dict):  # a foreign key with its label
        label, row_id = value["label"], value["value"]
        if column == "graph_id":
            return _LINK.format(links.graph(label), label)
        if column == "run_id":
            return _LINK.format(links.run(row_id), label)
        return _LINK.format(links.raw_row("nodes", row_id), label) if table == "edges" else None
    if (table, column) in (("graphs", "name"), ("word_edges", "graph")):
        return _LINK.format(links.graph(value), value)
    if column == "run_id" and isinstance(value, int):
        return _LINK.format(links.run(value), value)
    if table == "outputs" and column in _LISTS_OF_TEXT:
        texts = json.loads(value)
        return Markup("<hr>").join(texts) or Markup("&nbsp;")
    if table and isinstance(value, float):
        return Markup('<span title="{}">{}</span>').format(value, f"{round(value, 3):g}")
    return None


async def pmi_cell(database: Database, kind: str, row: Any) -> str:
    """A PMI edge's kind with its style, from a row of `edges` or of `word_edges`."""
    cells = dict(row)
    if "graph" in cells:
        found = await database.execute(STYLES_OF_GRAPH, [cells["graph"]])
    else:
        source = cells.get("source")
        node = source["value"] if isinstance(source, dict) else source
        found = await database.execute(STYLES_OF_NODE, [node])
    styles = found.first()
    return Markup("{}").format(edge_name(kind, styles) if styles else kind)


def _table(
    description: str, *, facets: Sequence[str] = (), named_by: str | None = None, **columns: str
) -> dict[str, Any]:
    return {
        "description": description,
        "facets": list(facets),
        "label_column": named_by,
        "columns": columns,
    }


def _tables() -> dict[str, Any]:
    interval = {"low": "The 95% interval's lower end", "high": "Its upper end"}
    edge = {
        "kind": "pmi_1 or pmi_2: the words occur together in the graph's first or second style. "
        "Otherwise, the target is a WordNet relative of this kind",
        "weight": "Pointwise mutual information, or 1 for a WordNet edge",
    }
    return {
        "graphs": _table(
            "Style knowledge graphs. Columns that end in _1 and _2 belong to the two styles.",
            named_by="name",
            starter="A digest of the shipped corpus; empty for your own graph",
            window="Tokens in a co-occurrence window",
            smoothing="Added to both counts in a polarity",
            keep="The share of words kept as nodes",
            digest="Of the examples, whatever their order",
            builder="The version of the code that built it",
            pairs="Examples with a sentence in both styles",
            counts="Nodes by part of speech and edges by kind",
        ),
        "nodes": _table(
            "The words that tell a graph's two styles apart.",
            facets=["graph_id", "pos"],
            named_by="word",
            pos="Part of speech",
            count_1="Uses in the first style",
            count_2="Uses in the second style",
            polarity_1="Smoothed count_1 over count_2; above 1, the word leans to the first style",
            polarity_2="The same for the second style",
        ),
        "edges": _table(
            "Links between words. A PMI edge has no direction and is stored once.",
            facets=["kind"],
            **edge,
        ),
        "examples": _table(
            "The corpus. A pair fills both texts, an unpaired sentence one.",
            facets=["graph_id"],
            text_1="In the graph's first style",
            text_2="In its second style",
        ),
        "substitutions": _table(
            "What to write instead of a phrase.",
            facets=["graph_id", "to_style", "evidence"],
            to_style="1 or 2: the style being written",
            replacement="Empty for a deletion",
            evidence="Aligned pairs, shared contexts, or WordNet",
            support="Pairs, or shared contexts, that show it",
            confidence="0 to 1: how often the phrase alone is swapped for this",
            need="0 to 1: how often the phrase is changed at all",
        ),
        "cues": _table(
            "The style verifier: a logistic model over words and word pairs.",
            facets=["graph_id"],
            cue="The empty cue is the intercept",
            weight="Positive for the second style, negative for the first",
        ),
        "runs": _table(
            "Evaluations: one system on one test set.",
            facets=["test_name", "strategy", "model", "status"],
            named_by="label",
            key="A digest of all that decides the outputs",
            test_digest="Of the rows used; runs with equal digests can be compared",
            shots="Demonstrations in the prompt",
            ablation="The WordNet relations in the prompt",
            judge="The classifier that measured style accuracy",
            judge_accuracy="On rows that the judge never saw, 0 to 100",
            n="Rows in the finished run",
            overlap="Test rows that occur in the graph's corpus",
        ),
        "outputs": _table(
            "What each run wrote for each row of its test set.",
            facets=["run_id"],
            position="From 0, among the rows that the run used",
            refs="The reference rewrites",
            prompts="What was sent to the model",
            event="The result of event-centered prompting's first step",
            scores="This row's own score for each metric",
            statistics="What the bootstrap adds up",
        ),
        "scores": _table(
            "Each run's score on each metric.",
            facets=["metric", "run_id"],
            signature="How to repeat the score",
            **interval,
        ),
        "styles": _table("Your own styles, and your additions to the starters.", named_by="name"),
        "style_terms": _table("Each style's glossary.", facets=["style_id"]),
        "style_sentences": _table(
            "Each style's pinned examples, corrections, pairs and samples.",
            facets=["style_id", "kind"],
        ),
        "rewrites": _table("The terminal UI's history.", facets=["style", "strategy"]),
        "word_edges": _table(
            "Each word's edges, spelled out. A PMI edge has a row for each of its ends.",
            facets=["graph", "kind"],
            **edge,
        ),
        "run_scores": _table(
            "Scores beside the name of their run.", facets=["test_name", "metric"], **interval
        ),
        "sqlite_sequence": {"hidden": True},
    }
