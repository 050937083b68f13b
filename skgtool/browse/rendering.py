"""Templates to HTML. They have their own Jinja environment, so that Datasette's is unchanged."""

import base64
import hashlib
from collections.abc import Mapping
from importlib.resources import files
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from skgtool.browse import metrics
from skgtool.browse.wording import edge_name, with_code, with_word_marked
from skgtool.evaluation.metrics import SHARES
from skgtool.evaluation.readings import LABELS
from skgtool.graph.parts import EDGE_KINDS, PARTS_OF_SPEECH
from skgtool.store.evidence import support_in_words
from skgtool.text.diff import word_diff

_CSS = files(__package__).joinpath("html", "style.css").read_text(encoding="utf-8")
_CSS_DIGEST = base64.b64encode(hashlib.sha256(_CSS.encode()).digest()).decode()
# A page is one response: it runs no script and fetches nothing.
HEADERS = {
    "content-security-policy": (
        f"default-src 'none'; style-src 'sha256-{_CSS_DIGEST}'; img-src data:; form-action 'self'"
    ),
    "cache-control": "no-cache",
}

_environment = Environment(
    loader=PackageLoader(__package__, "html"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_environment.globals.update(
    css=Markup(_CSS),
    labels=LABELS,
    shares=SHARES,
    edge_kinds=EDGE_KINDS,
    parts_of_speech=PARTS_OF_SPEECH,
    edge_name=edge_name,
    word_diff=word_diff,
)
_environment.filters.update(
    commas="{:,}".format,
    figure="{:,.1f}".format,
    percent="{:.0%}".format,
    metric_name=metrics.name,
    in_metric_order=metrics.in_order,
    with_code=with_code,
    support=support_in_words,
    marking=with_word_marked,
    as_choices=lambda names: [(name, name.capitalize()) for name in names],
    as_run_choices=lambda runs: [(run.id, f"{run.label} #{run.id}") for run in runs],
)


def render(page: str, context: Mapping[str, Any]) -> str:
    return _environment.get_template(f"{page}.html").render(context)
