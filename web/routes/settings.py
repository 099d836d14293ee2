"""Settings, the welcome card that gives the first of them, and retrying parked work."""

from contextlib import suppress
from dataclasses import replace
from functools import cache
from zoneinfo import available_timezones

from starlette.responses import Response

from ...engine.model.errors import BadInput, ProviderError
from ...engine.model.journal import Person, checked_locale, parse_zone
from ...engine.runtime.budgeting import ceiling
from ..visit import Routes, Visit, changed
from .people import people_choices
from .senses import sense_choices

routes = Routes()


@routes.get("/settings")
async def settings(visit: Visit) -> Response:
    return await visit.page(
        "settings/page.html",
        zones=_zones(),
        reranker=visit.entity.reranker.status,
        memory_model=await visit.entity.background_model.model_name(),
        patience=visit.entity.deep.patience,
        reach=await visit.entity.notifications.reach(visit.person),
        **await sense_choices(visit),
        **await people_choices(visit),
    )


@routes.post("/settings/person")
async def save_person(visit: Visit) -> Response:
    def as_given(person: Person) -> Person:
        person = replace(person, name=visit.text("name"), zone=visit.text("zone").strip(), welcomed=True)
        return replace(person, locale=visit.fields.get("locale", person.locale))

    await visit.entity.change_person(visit.person, as_given)
    return changed()


@routes.post("/settings/entity", "owner")
async def save_entity(visit: Visit) -> Response:
    await visit.entity.change_settings(name=visit.text("name"), persona=visit.text("persona"))
    return changed()


@routes.post("/settings/budget", "owner")
async def save_budget(visit: Visit) -> Response:
    if (
        visit.choice("sizing", ("automatic", "fixed"), "Choose an automatic or a fixed budget.", "fixed")
        == "automatic"
    ):
        await visit.entity.change_settings(automatic=True)
    else:
        await visit.entity.change_settings(budget=visit.number("budget"))
    return changed()


@routes.get("/settings/ceiling", "owner")
async def automatic_ceiling(visit: Visit) -> Response:
    """Apart from the page, which should not wait for a provider."""
    entity, found, speed, problem = visit.entity, None, None, ""
    settings = await entity.settings()
    if settings.chat_model:
        try:
            info = (await entity.models.ready(settings, settings.chat_model)).info
            speed = await entity.store.settings.reading_speed(info.name)
            found = ceiling(info, speed)
        except ProviderError as error:
            problem = str(error)
    return await visit.fragment("settings/ceiling.html", ceiling=found, speed=speed, problem=problem)


@routes.post("/settings/replies", "owner")
async def save_replies(visit: Visit) -> Response:
    await visit.entity.change_settings(
        local_reply_tokens=visit.number("local limit"),
        hosted_reply_tokens=visit.number("hosted limit"),
        think="think" in visit.fields,
    )
    return changed()


@routes.post("/settings/recall", "owner")
async def save_recall(visit: Visit) -> Response:
    mode = visit.choice("recall", ("ordinary", "thorough"), "Choose ordinary or thorough recall.")
    await visit.entity.change_settings(thorough=mode == "thorough")
    return changed()


@routes.post("/settings/deep", "owner")
async def save_deep(visit: Visit) -> Response:
    mode = visit.choice(
        "mode",
        ("off", "on", "opening"),
        "Choose whether deep recall is off, on, or on with an opening sentence.",
    )
    await visit.entity.change_settings(
        deep=mode != "off", deep_opening=mode == "opening", deep_tokens=visit.number("tokens")
    )
    return changed()


@routes.post("/welcome")
async def welcome(visit: Visit) -> Response:
    """Answer or skip the card. Either way the browser's time zone and locale are taken."""
    if visit.person.welcomed:
        return changed()  # The card was left open in another tab.
    answered = "skip" not in visit.fields
    name = visit.text("name").strip() if answered else ""
    if answered and visit.person.is_owner:
        await visit.entity.change_settings(name=visit.text("entity").strip() or None)
    await visit.entity.change_person(
        visit.person, lambda old: replace(_as_in_browser(old, visit), welcomed=True, name=name or old.name)
    )
    return changed()


@routes.post("/zone")
async def first_zone(visit: Visit) -> Response:
    """Take a newcomer's time zone and locale from their browser, before they say anything."""
    await visit.entity.change_person(
        visit.person, lambda old: old if old.welcomed else _as_in_browser(old, visit)
    )
    return Response(status_code=204)


@routes.post("/jobs/retry")
async def retry_parked(visit: Visit) -> Response:
    await visit.entity.retry_parked(visit.person)
    return changed()


def _as_in_browser(person: Person, visit: Visit) -> Person:
    """What the browser gives is passed over if it is not known."""
    with suppress(BadInput):
        parse_zone(visit.text("zone"))
        person = replace(person, zone=visit.text("zone"))
    with suppress(BadInput):
        person = replace(person, locale=checked_locale(visit.text("locale")) or person.locale)
    return person


@cache
def _zones() -> list[str]:
    return sorted(zone for zone in available_timezones() if "/" in zone or zone == "UTC")
