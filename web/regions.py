"""The parts of a page that stay current by themselves. Each fills any `data-region` of its name."""

import time

from markupsafe import escape

from .routes.senses import sense_choices
from .views.questions import waiting
from .visit import Visit

_LOOK_SECONDS = 0.9


async def regions(visit: Visit) -> dict[str, str]:
    reports = await visit.entity.senses.reports(visit.person)
    return {
        "name": escape((await visit.entity.settings()).name),
        "model": await visit.render("models/choice.html"),
        "readings": await visit.render("senses/readings.html", reports=reports),
        "channels": await visit.render("senses/channels.html", reports=reports, **await sense_choices(visit)),
        "health": await visit.render("health.html", health=await visit.entity.health(visit.person)),
        "project": await visit.render(
            "projects/current.html", current=await visit.entity.projects.current(visit.person)
        ),
        "waiting": await visit.render("chat/waiting.html", waiting=await waiting(visit)),
    }


class RegionWatch:
    """The regions as one page last saw them."""

    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._seen: dict[str, str] = {}
        self._due = 0.0

    async def changes(self) -> dict[str, str]:
        """Those that differ now. However often it is called, it looks about once a second."""
        if time.monotonic() < self._due:
            return {}
        self._due = time.monotonic() + _LOOK_SECONDS
        earlier, self._seen = self._seen, await regions(self._visit)
        return dict(self._seen.items() - earlier.items())
