"""The workspace of the front ends."""

from typing import TYPE_CHECKING, Any

import skgtool.resident.identity  # noqa: F401  (it notes which code this process started with)
from skgtool.resident.record import private_folder
from skgtool.workspace import Workspace

if TYPE_CHECKING:
    from skgtool.jobs.rewriter import Rewriter
    from skgtool.strategies.settings import Settings
    from skgtool.styles.record import Style
    from skgtool.training.style import Training


class ResidentWorkspace(Workspace):
    """A `Workspace` whose language model is in the resident process."""

    def rewriter(
        self,
        to: str | None,
        settings: "Settings | None" = None,
        *,
        graph: str | None = None,
        hold_out: bool = False,
    ) -> "Rewriter":
        local = super().rewriter(to, settings, graph=graph, hold_out=hold_out)
        demos = local.settings.demos
        # Only this process can read its own pipes, such as /dev/stdin.
        is_piped = demos and str(demos).startswith(("/dev/", "/proc/"))
        if self._backend or is_piped or not local.uses_model:
            return local
        if (folder := private_folder()) is None:
            return local
        from skgtool.resident.rewriter import ResidentRewriter

        db = self.database.path.absolute()
        return ResidentRewriter(local, self.monitor, folder, db, to, graph, hold_out)

    def like(self, *arguments: Any, **options: Any) -> "Style":
        self._free_the_memory()
        return super().like(*arguments, **options)

    def train(self, *arguments: Any, **options: Any) -> "Training":
        self._free_the_memory()
        return super().train(*arguments, **options)

    def _free_the_memory(self) -> None:
        """For a job that loads a copy of the model in this process."""
        from skgtool.resident.client import dismiss

        if folder := private_folder():
            dismiss(folder, self.monitor)
