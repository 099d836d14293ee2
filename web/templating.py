"""The Jinja environment, and all that templates may call."""

from pathlib import Path
from typing import cast
from urllib.parse import quote, urlencode

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ..engine.context.receipt import PROMPTS_KEPT
from ..engine.journal import MAX_NAME_CHARS
from ..engine.settings import MAX_BUDGET, MIN_BUDGET
from .excerpt import excerpt
from .markdown import to_html
from .wording import LANE_LABELS, PROVIDER_LABELS, counted


def url(path: str, **query: str) -> str:
    """Ids travel in the query, where `/` and `..` mean nothing."""
    return f"{path}?{urlencode(query)}"


def dom_id(message_id: str) -> str:
    return f"m-{quote(message_id, safe='')}"


_FILTERS = {
    "counted": counted,
    "dom_id": dom_id,
    "excerpt": excerpt,
    "markdown": to_html,
    "number": "{:,}".format,
}
_GLOBALS = {
    "url": url,
    "LANE_LABELS": LANE_LABELS,
    "PROVIDER_LABELS": PROVIDER_LABELS,
    "MAX_BUDGET": MAX_BUDGET,
    "MAX_NAME_CHARS": MAX_NAME_CHARS,
    "MIN_BUDGET": MIN_BUDGET,
    "PROMPTS_KEPT": PROMPTS_KEPT,
}

_environment = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
cast(dict[str, object], _environment.filters).update(_FILTERS)
cast(dict[str, object], _environment.globals).update(_GLOBALS)


def render(template: str, **context: object) -> str:
    return _environment.get_template(template).render(context)
