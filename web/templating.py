"""The Jinja environment, and all that templates may call."""

import hashlib
from pathlib import Path
from typing import cast
from urllib.parse import quote, urlencode

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ..engine.chat.answering import REACHED_LIMIT
from ..engine.features.erase_requests.wording import NOT_ERASED, WITHHELD
from ..engine.features.plans.wording import next_few, other_reading
from ..engine.language.reading.passages import unread_part
from ..engine.model import entity_facets as facets
from ..engine.model.accounts import MAX_USERNAME_CHARS, MIN_PASSWORD_CHARS
from ..engine.model.journal import ERASED, MAX_NAME_CHARS
from ..engine.model.memory import TAKEN_BACK
from ..engine.model.personas import PERSONAS
from ..engine.model.plans import SNOOZES, Plan
from ..engine.model.receipt import PROMPTS_KEPT
from ..engine.model.settings import MAX_BUDGET, MAX_REPLY_TOKENS, MIN_BUDGET, MIN_REPLY_TOKENS
from ..engine.runtime import budgeting
from ..engine.tick.crystallization import DAYS_NEEDED
from .views.excerpt import around, chosen, clip, excerpt
from .views.markdown import as_read, to_html
from .views.memory_filters import LISTED
from .views.memory_wording import ACTION_LABELS, AUTHOR_LABELS, KIND_LABELS, outlook, runs, tags
from .views.plan_wording import standing, when
from .views.receipts import quotation, telling_first
from .views.wording import LANE_LABELS, PROVIDER_LABELS, consequences, cost, counted, dollars


def url(path: str, **query: str | float) -> str:
    """Ids travel in the query, where `/` and `..` mean nothing."""
    return f"{path}?{urlencode(query)}"


def dom_id(message_id: str) -> str:
    return f"m-{quote(message_id, safe='')}"


def digest(text: str) -> str:
    """Enough to tell whether a text has changed."""
    return hashlib.blake2b(text.encode(), digest_size=8).hexdigest()


def version(plan: Plan) -> str:
    return digest(repr(plan))


_FILTERS = {
    "around": around,
    "as_read": as_read,
    "clip": clip,
    "next_few": next_few,
    "other_reading": other_reading,
    "consequences": consequences,
    "cost": cost,
    "counted": counted,
    "digest": digest,
    "dollars": dollars,
    "dom_id": dom_id,
    "excerpt": excerpt,
    "markdown": to_html,
    "number": "{:,}".format,
    "outlook": outlook,
    "quotation": quotation,
    "runs": runs,
    "standing": standing,
    "chosen": chosen,
    "tags": tags,
    "telling_first": telling_first,
    "unread_part": unread_part,
    "version": version,
    "when": when,
}
_GLOBALS = {
    "url": url,
    "ACTION_LABELS": ACTION_LABELS,
    "AUTHOR_LABELS": AUTHOR_LABELS,
    "KIND_LABELS": KIND_LABELS,
    "LANE_LABELS": LANE_LABELS,
    "PROVIDER_LABELS": PROVIDER_LABELS,
    "DAYS_NEEDED": DAYS_NEEDED,
    "ERASED": ERASED,
    "LISTED": LISTED,
    "MAX_BUDGET": MAX_BUDGET,
    "MAX_NAME_CHARS": MAX_NAME_CHARS,
    "MAX_USERNAME_CHARS": MAX_USERNAME_CHARS,
    "MIN_BUDGET": MIN_BUDGET,
    "MIN_PASSWORD_CHARS": MIN_PASSWORD_CHARS,
    "NOT_ERASED": NOT_ERASED,
    "WITHHELD": WITHHELD,
    "OBSERVED_DAYS_NEEDED": facets.DAYS_NEEDED,
    "PERSONAS": PERSONAS,
    "PROMPTS_KEPT": PROMPTS_KEPT,
    "REACHED_LIMIT": REACHED_LIMIT,
    "REPLY_LIMITS": (MIN_REPLY_TOKENS, MAX_REPLY_TOKENS),
    "budgeting": budgeting,
    "SNOOZES": SNOOZES,
    "TAKEN_BACK": TAKEN_BACK,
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
