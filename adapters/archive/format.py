"""Version 2 of the format: each type of line, and the fields that it has.

The lines of what is derived from the journal are declared by their kinds.
"""

from ...engine.language.repeats import Repeat
from ...engine.language.schedule import Schedule
from ...engine.language.when.timing import Doubt
from ...engine.model import export as records
from ...engine.model.amendments import Edit
from ...engine.model.anchors import Anchor
from ...engine.model.entity_facets import EntityFacet
from ...engine.model.journal import Message, Span
from ...engine.model.observations import Observation
from ...engine.model.receipt import Item
from ...engine.model.senses import Place
from ..sql.kinds import KINDS

KEY = "perdure_export"
VERSION = 2
END = "end"

_LINES: dict[str, tuple[type, str]] = {
    "person": (records.Holder, "name zone units check_ins quiet_from quiet_until brief_at locale"),
    "entity": (records.Character, "name persona budget home"),
    "observation": (Observation, "id place sense extreme at severity text"),
    "entity_facet": (EntityFacet, "place sense extreme text days first_at last_at muted"),
    "message": (
        Message,
        "id role text said_at stored_at speaker status reply_to replaced_by model hosted recall_mode error "
        "notice sitting place offset thinking prompt_tokens reply_tokens cost file page sorts_at withheld_by",
    ),
    "unlearnt": (records.Unlearnt, "message"),
    **{line.name: (line.record, line.fields) for kind in KINDS for line in kind.lines},
}
_NESTED: dict[type, str] = {
    Span: "message start end",
    Place: "name region latitude longitude zone",
    Schedule: "day at repeat also_at also_on except_on zone",
    Repeat: "unit every weekdays nth monthdays months count until",
    Doubt: "other unused assumed",
    Anchor: "minutes words title start due_at calendar uid gone",
    Edit: "record id field old new",
    records.TaughtPart: "cause role span",
    Item: "lane text reason spans sources said_at role speaker score tokens place memory plan mark standing "
    "carried opens_sitting freshness credit file",
}

TYPES = {name: kind for name, (kind, _) in _LINES.items()}
FIELDS = {kind: tuple(names.split()) for kind, names in (*_LINES.values(), *_NESTED.items())}
SPARSE = (Item,)
"""These are many, so a field at its default is left out."""
