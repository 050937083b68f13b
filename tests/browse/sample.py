"""A small database with a hub, awkward names, and runs of every kind."""

from skgtool import Example, Monitor
from skgtool.graph.parts import BuildOptions, Edge, Graph, Node, Substitution
from skgtool.store import runs
from skgtool.store.graphs import save_graph

SCRIPT = "<script>alert('x')</script>"
ODD_GRAPH = f"a/b ../?#%2F+é {SCRIPT}"
ODD_WORD = 'and/or.."><img src=x>'
ODD_STYLES = ("<i>plain</i>", f"up/down {SCRIPT}")
HUB_EDGES = 60
SOURCES = ["the food was bad", "we hate the slow service", "a dirty bed"]
REFERENCES = ["the food was good", "we love the fast service", "a clean bed"]


def node(word, first, second, pos="adjective"):
    polarity = (first + 1) / (second + 1)
    return Node(word, pos, (first, second), (polarity, 1 / polarity))


def add_graph(database, name, styles, nodes=(), edges=(), substitutions=(), pairs=()):
    examples = [Example(*pair) for pair in pairs]
    sentences = len(pairs), len(pairs)
    parts = nodes, edges, substitutions, {}, examples
    graph = Graph(styles, BuildOptions(), "corpus", sentences, len(pairs), *parts)
    return save_graph(database, name, graph, Monitor())


def add_run(database, label, outputs=REFERENCES, scores=None, *, judge=None, rows=None, **header):
    """`rows` gives each metric's score for each output. Too few outputs leave it unfinished."""
    signature, sources = header.pop("signature", "usual"), header.pop("sources", SOURCES)
    usual = {"test_name": "diner", "test_digest": "rows", "strategy": "system", "n": len(sources)}
    usual |= {"from_style": "sour", "to_style": "sweet", "key": label, "label": label}
    run = runs.start_run(database, runs.RunHeader(**usual | header))
    written = [
        runs.Output(at, source, text, (f"reference {at}",), (f"prompt {at}",), f"event {at}")
        for at, (source, text) in enumerate(zip(sources, outputs, strict=False))
    ]
    runs.add_outputs(database, run.id, written)
    measured = [
        runs.Measurement(
            metric,
            runs.Score(value, value - 2, value + 3, signature),
            (rows or {}).get(metric, [value] * len(outputs)),
            [[]] * len(outputs),
        )
        for metric, value in (scores or {}).items()
    ]
    runs.save_measurements(database, run.id, measured)
    if judge:
        runs.save_judge(database, run.id, judge, 91.5)
    return run.id


def fill(database):
    _add_reviews(database)
    _add_runs(database)
    _add_odd_names(database)


def _add_reviews(database):
    nodes = [
        node("bad", 39, 0),
        node("good", 1, 19),
        node("awful", 9, 0),
        node("food", 2, 5, "noun"),
    ]
    nodes += [node("good", 0, 2, "noun")]
    edges = [Edge(0, "antonym", 1, 1), Edge(1, "antonym", 0, 1), Edge(0, "synonym", 2, 1)]
    edges += [Edge(2, "pmi_1", 0, 9.0), Edge(3, "pmi_2", 1, 1.5)]
    edges += [Edge(0, "pmi_1", len(nodes) + n, n / 10) for n in range(HUB_EDGES)]
    nodes += [node(f"moan{n:02}", 2, 0, "verb") for n in range(HUB_EDGES)]
    substitutions = [
        Substitution(1, "bad", "good", "aligned", 12, 0.75, 0.9),
        Substitution(1, "badly", "", "aligned", 2, 1, 1),
        Substitution(0, "clean", "dirty", "antonym", 1, 0.5, 0.5),
    ]
    pairs = list(zip(SOURCES, REFERENCES, strict=True))
    add_graph(database, "reviews", ("sour", "sweet"), nodes, edges, substitutions, pairs)


def _add_runs(database):
    def judged(rbleu, acc):
        return {"scores": {"rbleu": rbleu, "acc": acc, "ppl": 200 - acc}, "judge": "strict"}

    add_run(database, "copy", SOURCES, **judged(30, 5), rows={"rbleu": [40, 10, 30]})
    edited = [REFERENCES[0], "we love the slow service", SOURCES[2]]
    rows = {"rbleu": [100, 20, 30], "ppl": [50, None, 900]}
    add_run(
        database,
        "edit",
        edited,
        **judged(70, 60),
        rows=rows,
        graph="reviews",
        graph_digest="corpus",
    )
    for shots, kept, ablation in ((0, "all", None), (1, "all", "all SR"), (1, "none", "no SR")):
        add_run(
            database,
            f"skg {shots} {kept}",
            **judged(40 + 5 * shots + (kept == "all"), 20),
            strategy="skg",
            shots=shots,
            ablation=ablation,
            settings={"shots": shots, "relations": [kept]},
        )
    add_run(database, "flattered", scores={"rbleu": 99, "acc": 97}, judge="lenient")
    add_run(database, "half done", REFERENCES[:1])
    add_run(database, "other rows", scores={"rbleu": 90}, test_digest="other", test_name="cafe")


def _add_odd_names(database):
    nodes = [node(ODD_WORD, 5, 0), node("..", 0, 5), node("alert", 3, 1, "verb")]
    edges = [Edge(0, "pmi_2", 1, 1), Edge(2, "pmi_1", 0, 1)]
    substitutions = [Substitution(1, ODD_WORD, SCRIPT, "aligned", 1, 1, 1)]
    add_graph(database, ODD_GRAPH, ODD_STYLES, nodes, edges, substitutions, [(SCRIPT, SCRIPT)])
    for shots in (0, 1):
        header = runs.RunHeader(
            key=f"odd {shots}",
            n=1,
            test_digest="odd",
            shots=shots,
            settings={SCRIPT: SCRIPT},
            **dict.fromkeys(("label", "test_name", "strategy", "model", "graph"), SCRIPT),
            **dict(zip(("from_style", "to_style"), ODD_STYLES, strict=True)),
        )
        run = runs.start_run(database, header)
        texts = (SCRIPT,)
        output = runs.Output(0, f"a {SCRIPT}", f"{shots} {SCRIPT}", texts, texts, SCRIPT, texts)
        runs.add_outputs(database, run.id, [output])
        score = runs.Score(50, None, None, SCRIPT)
        measured = [runs.Measurement(m, score, [50], [[]]) for m in ("acc", "sbleu", SCRIPT)]
        runs.save_measurements(database, run.id, measured)
        runs.save_judge(database, run.id, SCRIPT, None)
