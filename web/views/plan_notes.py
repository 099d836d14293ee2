"""What to say under a message about the plans that it changed or brought up."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...engine.model.journal import Message
from ...engine.model.plans import Plan, PlanChange
from ..visit import Visit


@dataclass(frozen=True)
class PlanNote:
    change: PlanChange
    plan: Plan
    """As it is now."""

    @property
    def undoable(self) -> bool:
        return self.plan == self.change.after

    @property
    def awaits_answer(self) -> bool:
        """Of several reminders of one plan, only the latest does."""
        if self.plan.state != "pending":
            return False
        if self.change.action == "raised":
            return self.plan.kind == "cue"
        return self.plan.reminded_at == self.change.after.reminded_at

    @property
    def put_off(self) -> bool:
        """Whether this reminder is to be given again."""
        plan, next_up = self.plan, self.change.after.due_at
        if plan.state != "pending" or plan.wake_at is None:
            return False
        return not plan.repeats or bool(next_up and plan.due_at and plan.due_at < next_up)


async def plan_notes_under(visit: Visit, messages: Sequence[Message]) -> dict[str, list[PlanNote]]:
    """By message id. A change that has been undone has no note."""
    ids = [message.id for message in messages if message.status != "writing"]
    notes: dict[str, list[PlanNote]] = {}
    for change, plan in await visit.entity.plans.caused_by(visit.person, ids) if ids else []:
        undone = plan == change.before != change.after
        if change.source and change.action != "asked" and not undone:
            notes.setdefault(change.source, []).append(PlanNote(change, plan))
    return notes
