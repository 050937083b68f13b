"""skgtool fetch"""

from pathlib import Path

import click

from skgtool.cli import options
from skgtool.cli.build import describe_graph, describe_reading
from skgtool.cli.console import open_workspace, write_json, write_line, write_table


@click.command("fetch")
@click.argument("corpus", required=False)
@click.option("--name", metavar="NAME", help="The graph's name. [default: the corpus's]")
@click.option("--mirror", metavar="URL", help="Another address of the same file.")
@click.option("--replace", is_flag=True, help="Take the place of a graph with this name.")
@options.as_json
@options.db
def command(
    corpus: str | None,
    name: str | None,
    mirror: str | None,
    replace: bool,
    as_json: bool,
    db: Path | None,
) -> None:
    """Download a public corpus and build its graph.

    With no CORPUS, lists them.
    """
    from skgtool.corpus.public import download, public_corpus
    from skgtool.corpus.reading import ReadOptions, read_corpus

    if corpus is None:
        _list(as_json)
        return
    public = public_corpus(corpus)
    with open_workspace(db) as workspace:
        monitor = workspace.monitor
        workspace.check_name(name or public.name, replace=replace)
        path = download(public, monitor, mirror)
        monitor.note(f"{public.name} is by {public.credit}. Its file is {path}")
        examples = read_corpus([path], ReadOptions(styles=public.styles), monitor)
        monitor.note(describe_reading(examples))
        info = workspace.build(name or public.name, examples, replace=replace)
    if as_json:
        write_json(info.to_json())
    else:
        write_line(describe_graph(info))


def _list(as_json: bool) -> None:
    from dataclasses import asdict

    from skgtool.corpus.public import PUBLIC

    if as_json:
        write_json([asdict(each) | {"downloaded": each.is_downloaded()} for each in PUBLIC])
        return
    rows = [(each.name, ", ".join(each.styles), each.summary, each.credit) for each in PUBLIC]
    write_table([("corpus", "styles", "text", "by"), *rows])
