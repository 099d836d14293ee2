"""Version 1 of the format: each type of line, and the fields that it has.

Fields are listed, and not read off the engine's classes, so that a new field there can neither change the
format nor carry a secret into it.
"""

from ...engine.language.schedule import Repeat, Schedule
from ...engine.model import export as records
from ...engine.model.amendments import Amendment, Edit
from ...engine.model.entity_facets import EntityFacet
from ...engine.model.insights import Insight
from ...engine.model.journal import Message, Span
from ...engine.model.memory import Echo, Memory
from ...engine.model.observations import Observation
from ...engine.model.plans import Plan, PlanChange
from ...engine.model.profile import ProfileEntry
from ...engine.model.receipt import Item
from ...engine.model.senses import Place
from ...engine.model.subjects import Relation, Subject
from ...engine.model.topics import Filing, Topic

KEY = "perdure_export"
VERSION = 1
END = "end"

_LINES: dict[str, tuple[type, str]] = {
    "person": (records.Holder, "name zone units check_ins quiet_from quiet_until"),
    "entity": (records.Character, "name persona budget home"),
    "observation": (Observation, "id place sense extreme at severity text"),
    "entity_facet": (EntityFacet, "place sense extreme text days first_at last_at muted"),
    "message": (
        Message,
        "id role text said_at stored_at speaker status reply_to replaced_by model hosted recall_mode error "
        "notice sitting place offset",
    ),
    "unlearnt": (records.Unlearnt, "message"),
    "memory": (
        Memory,
        "id kind text spans said_at last_said_at touched_at place subject speaker cue about state critical "
        "pinned muted edited strength expires_at ended_at successor revised_by settled",
    ),
    "memory_change": (records.MemoryChange, "memory at action by reason source undone before"),
    "echo": (Echo, "memory span"),
    "plan": (Plan, "id kind text made_at source schedule cue state due_at wake_at reminded_at"),
    "plan_change": (PlanChange, "action before after source"),
    "receipt": (records.ReplyReceipt, "reply tokens history_tokens budget used unused notices"),
    "topic": (Topic, "id active_at title description merged_into"),
    "filing": (Filing, "id topic said_at sitting spans"),
    "subject": (Subject, "id kind title merged_into"),
    "relation": (Relation, "id sort subject word said_at other speaker span ends state"),
    "amendment": (Amendment, "about reason edits at by other undone"),
    "profile_entry": (ProfileEntry, "memory aspect said_at left_out"),
    "insight": (Insight, "id kind text evidence last_seen edited dismissed"),
    "workflow": (records.TaughtWorkflow, "id taught_at name wording corrected_at dismissed parts"),
    "local_only": (records.LocalOnlyMark, "id memory topic messages filed_under"),
}
_NESTED: dict[type, str] = {
    Span: "message start end",
    Place: "name region latitude longitude zone",
    Schedule: "day at repeat",
    Repeat: "unit every weekdays",
    Edit: "record id field old new",
    records.TaughtPart: "cause role span",
    Item: "lane text reason spans sources said_at role speaker score tokens place memory plan mark standing "
    "carried opens_sitting freshness credit",
}

TYPES = {name: kind for name, (kind, _) in _LINES.items()}
FIELDS = {kind: tuple(names.split()) for kind, names in (*_LINES.values(), *_NESTED.items())}
SPARSE = (Item,)
"""These are many, so a field at its default is left out."""
