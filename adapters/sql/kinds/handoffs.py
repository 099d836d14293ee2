"""The hand-offs that sittings of work leave."""

from ....engine.model.handoffs import Handoff
from ....engine.model.losses import Loss
from .kind import DerivedKind, Line


class Handoffs(DerivedKind):
    table = "handoffs"
    cited_as = "handoff"
    words = ("prose",)
    lines = (Line("handoff", Handoff, "id last began_at ended_at spans prose"),)
    order = "ended_at DESC, id"

    def after(self, record: Handoff, loss: Loss) -> Handoff | None:
        return record.after(loss)
