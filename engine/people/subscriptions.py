"""The secret link at which a person's calendar app reads their plans."""

from dataclasses import dataclass, replace

from ..model.accounts import Credential
from ..model.errors import NotFound
from ..model.journal import Person
from ..model.plans import Plan
from ..ports.plans import Plans
from ..runtime.local_only import LocalOnly
from ..runtime.masking import masked
from .credentials import Credentials


@dataclass(frozen=True)
class Subscriptions:
    credentials: Credentials
    plans: Plans
    local_only: LocalOnly

    async def of(self, person: Person) -> Credential | None:
        return next(iter(await self.credentials.held(person, "subscription")), None)

    async def renew(self, person: Person) -> str:
        """The code of a new link, which ends any earlier one."""
        await self.revoke(person)
        return await self.credentials.new_subscription(person)

    async def revoke(self, person: Person) -> None:
        await self.credentials.revoke_all(person, "subscription")

    async def read(self, code: str) -> tuple[Person, list[Plan]]:
        """Whose link it is, and those of their reminders that may leave the machine."""
        found = await self.credentials.holder("subscription", code)
        if found is None:
            raise NotFound("There is no such calendar. Its link may have been revoked or renewed.")
        person = found[0]
        plans = [plan for plan in await self.plans.pending(person.id) if plan.kind == "reminder"]
        egress = await self.local_only.egress(person.id, [id for plan in plans for id in _sources(plan)])
        return person, [
            replace(plan, text=masked(plan.text, egress.secrets))
            for plan in plans
            # Its words may have been typed on the Plans page, with no message to be judged by.
            if egress.allows(_sources(plan)) and egress.allows_loose(plan.text)
        ]


def _sources(plan: Plan) -> list[str]:
    return [plan.source.message] if plan.source else []
