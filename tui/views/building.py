"""From the build form to a stored graph."""

from collections.abc import Callable

from skgtool.errors import SkgError
from skgtool.store.graphs import GraphInfo
from skgtool.tui.dialogs.build import BuildDialog, BuildForm
from skgtool.tui.jobs import Job
from skgtool.tui.marking import counted
from skgtool.tui.session import Session
from skgtool.workspace import Workspace


class Building:
    def __init__(self, session: Session, built: Callable[[GraphInfo], None]) -> None:
        self._session = session
        self._built = built
        self._form = BuildForm()  # kept until a build succeeds

    async def ask(self) -> None:
        session = self._session
        if not (form := await session.jobs.app.push_screen_wait(BuildDialog(self._form))):
            return
        self._form = form
        session.jobs.start(
            "build",
            lambda workspace, job: _build(workspace, job, form),
            self._done,
            title=f"Building {form.name}",
            queue=True,
            ended=lambda: session.graphs_changed.publish(None),
        )

    def _done(self, info: GraphInfo) -> None:
        self._form = BuildForm()
        self._built(info)
        self._session.choose(style=info.styles[1], graph=info.name)
        self._session.say(f"Built “{info.name}”. The style is now {info.styles[1]}.")


def _build(workspace: Workspace, job: Job, form: BuildForm) -> GraphInfo:
    from skgtool.corpus.reading import ReadOptions, read_corpus

    own = {graph.name.lower() for graph in workspace.graphs() if not graph.starter}
    if form.name.lower() in own and not form.replace:
        raise SkgError(f"A graph named {form.name!r} exists.", "Tick Replace, or rename it.")
    workspace.check_name(form.name, replace=form.replace)
    reading = ReadOptions(styles=form.styles(), paired=form.paired, encoding=form.encoding)
    corpus = read_corpus(form.paths(), reading, job)
    for reason, rows in corpus.skipped.items():
        job.warn(f"Skipped {counted(rows, 'row')}: {reason}.")
    return workspace.build(form.name, corpus, form.options(), replace=form.replace)
