"""Makes a run's outputs, saving as it goes. A run's key is all that decides its outputs."""

import hashlib
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from skgtool.evaluation.grid import Variant
from skgtool.evaluation.methods import Methods
from skgtool.evaluation.placing import place_run
from skgtool.evaluation.provenance import all_versions, generating_code
from skgtool.evaluation.rows import EvalSet, digest_of
from skgtool.store import runs
from skgtool.store.runs import Output, Run, RunHeader
from skgtool.strategies.direction import Direction
from skgtool.workspace import Workspace

if TYPE_CHECKING:
    from skgtool.jobs.rewriter import Rewriter


@dataclass(frozen=True)
class Generator:
    workspace: Workspace
    test: EvalSet
    style: str  # it may extend the direction's target
    direction: Direction | None
    methods: Methods  # how the runs will be scored
    batch_size: int
    fresh: bool = False

    @cached_property
    def overlap(self) -> int:
        return self.test.overlap(self.direction.graph.examples) if self.direction else 0

    def copy(self) -> Run:
        """The baseline run, whose outputs are its sources.

        It needs no graph and never goes stale.
        """
        return self._record("copy", "copy", [row.source for row in self.test.rows], fresh=False)

    def system(self, label: str, lines: Sequence[str]) -> Run:
        return self._record("system", label, lines, fresh=self.fresh)

    def generate(self, variant: Variant) -> Run:
        assert self.direction
        graph = self.direction.graph.info.name
        rewriter = self.workspace.rewriter(self.style, variant.settings, graph=graph, hold_out=True)
        database, monitor, rows = self.workspace.database, self.workspace.monitor, self.test.rows
        run = place_run(database, self._describe(variant, rewriter), self.methods, fresh=self.fresh)
        if run.status == "done":
            monitor.note(f"Using the stored outputs of run {run.id}, {run.label}.")
        elif run.generated:
            monitor.note(f"Resuming run {run.id}, {run.label}, after {run.generated} of {run.n}.")
        # Batches are saved whole, so a resumed run has the same batches as an unbroken one.
        for start in range(run.generated, run.n, self.batch_size):
            monitor.progress(run.label, start, run.n)
            batch = rows[start : start + self.batch_size]
            made = rewriter.rewrite_sentences([row.source for row in batch])
            outputs = [
                Output(
                    position=at,
                    source=row.source,
                    output=result.output,
                    references=row.references,
                    prompts=result.prompts,
                    event=result.event,
                    warnings=result.warnings,
                    seconds=result.seconds,
                )
                for at, (row, result) in enumerate(zip(batch, made, strict=True), start)
            ]
            runs.add_outputs(database, run.id, outputs)
        monitor.show(run.label, run.n, run.n)
        return runs.get_run(database, run.id)

    def _record(self, strategy: str, label: str, lines: Sequence[str], *, fresh: bool) -> Run:
        database = self.workspace.database
        header = self._header(strategy, label, {}, [label, list(lines)])
        with database.writing():
            run = place_run(database, header, self.methods, fresh=fresh)
            rows = enumerate(zip(self.test.rows, lines, strict=True))
            outputs = [Output(at, row.source, line, row.references) for at, (row, line) in rows]
            runs.add_outputs(database, run.id, outputs[run.generated :])
        return runs.get_run(database, run.id)

    def _describe(self, variant: Variant, rewriter: "Rewriter") -> RunHeader:
        assert self.direction
        model, graph, chosen = rewriter.load(), self.direction.graph.info, variant.settings
        settings = asdict(chosen) | {
            "model": model and model.name,
            "backend": model and model.backend,
            "device": model and model.device,
            "demos": chosen.demos and hashlib.sha256(chosen.demos.read_bytes()).hexdigest(),
            "batch_size": self.batch_size,
            "graph": {**asdict(graph.options), "builder": graph.builder},
        }
        if rewriter.style and rewriter.strategy.follows_wording:
            settings["style"] = rewriter.style.digest()
        if chosen.strategy == "guided":
            from skgtool.rewriting.trained import trained_digest

            settings["trained"] = trained_digest(self.direction)
        return self._header(
            chosen.strategy,
            variant.label(model.name if model else None),
            settings,
            [settings, generating_code(), graph.digest, model and model.revision],
            graph=graph.name,
            graph_digest=graph.digest,
            model=model and model.name,
            model_revision=model and model.revision,
            shots=chosen.shots if rewriter.strategy.uses_shots else None,
            ablation=variant.ablation,
            overlap=self.overlap,
        )

    def _header(
        self, strategy: str, label: str, settings: dict[str, Any], decides: Any, **known: Any
    ) -> RunHeader:
        test = self.test
        return RunHeader(
            key=digest_of([test.digest, test.from_style, test.to_style, strategy, decides]),
            label=label,
            test_name=test.name,
            test_digest=test.digest,
            from_style=test.from_style,
            to_style=test.to_style,
            strategy=strategy,
            n=len(test.rows),
            settings={**settings, "skip": test.skip},
            versions=all_versions(),
            **known,
        )
