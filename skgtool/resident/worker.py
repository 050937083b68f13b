"""Does one turn of one order, as its caller would have in its own process."""

import contextlib
import os
import traceback
from collections.abc import Callable

from skgtool.backends import model_name, unload_backends
from skgtool.errors import SkgError, first_line
from skgtool.files import expanded
from skgtool.resident.messages import Order
from skgtool.resident.turns import SHORT, GaveWay, Job, short_part
from skgtool.workspace import Workspace


class Worker:
    def __init__(self, on_model: Callable[[str], None]) -> None:
        self._on_model = on_model
        self._model: object = None
        self._is_warm = False

    def turn(self, job: Job, order: Order) -> bool:
        """False if the job needs another."""
        try:
            job.check()
            _set_variables(order.caller.variables)
            with contextlib.chdir(order.caller.folder), Workspace(order.db, monitor=job) as opened:
                self._make_room(order)
                return self._work(opened, job, order)
        except GaveWay:
            job.has_given_way = True
            return False
        except SkgError as error:
            job.send("failed", SkgError(error.cause, error.remedy))
        except MemoryError:
            job.send("failed", MemoryError())
        except OSError as error:
            job.send("failed", OSError(error.errno, error.strerror or str(error), error.filename))
        except Exception as error:  # a library's own class may not survive pickling
            failure = RuntimeError(f"{type(error).__name__}: {first_line(error)}")
            failure.add_note(traceback.format_exc())
            job.send("failed", failure)
        finally:
            job.may_give_way = False
        return True

    def _work(self, workspace: Workspace, job: Job, order: Order) -> bool:
        # The style is looked up for every turn, so a rebuilt one is never missed.
        rewriter = workspace.rewriter(
            order.to, order.settings, graph=order.graph, hold_out=order.hold_out
        )
        if order.items is None:
            job.send("done", rewriter.load())
            return True
        start = len(job.results)
        items = job.items[start:]
        if job.has_given_way:
            items = tuple(short_part(items))
        is_long = len(items) > SHORT and not job.has_given_way
        # Giving way must not cost the model's loading, which the first text shows to be over.
        job.may_give_way = is_long and self._is_warm

        def stream(at: int, text: str) -> None:
            job.may_give_way, self._is_warm = is_long, True
            if order.streams:
                job.send("text", start + at, text)

        listens = order.streams or (is_long and not self._is_warm)
        job.results += rewriter.rewrite_sentences(items, stream if listens else None)
        self._is_warm = True
        if len(job.results) < len(job.items):
            return False
        job.send("done", job.results)
        return True

    def _make_room(self, order: Order) -> None:
        """Keep one caller's model at a time, and none whose name has come to mean another."""
        name = model_name(order.settings.model)
        model = name, order.settings.model_options, _meaning(name, order)
        if model != self._model:
            unload_backends()
            self._model, self._is_warm = model, False
            self._on_model("a server's model" if "://" in name else name)  # a URL may hold a key


def _meaning(name: str, order: Order) -> object:
    if "://" in name:  # each caller has its own key, and the server may have a new model
        return order.caller.pid
    path = expanded(name).absolute()
    files = sorted(path.iterdir()) if os.path.isdir(path) else [path]
    return [(file, file.stat().st_mtime_ns) for file in files if os.path.isfile(file)]


def _set_variables(variables: dict[str, str]) -> None:
    for name in [name for name in os.environ if name.startswith("SKGTOOL_")]:
        del os.environ[name]
    os.environ.update(variables)
