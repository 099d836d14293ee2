"""Setting up senses: the place, the units, and which are on."""

from typing import Any

from starlette.responses import Response

from ...engine.model.errors import BadInput
from ...engine.model.senses import Place
from ..visit import Routes, Visit, changed

routes = Routes()


async def sense_choices(visit: Visit) -> dict[str, Any]:
    """What Settings needs beside the readings."""
    senses = visit.entity.senses
    return {"natures": senses.natures, "home": await senses.home(), "units": await senses.units(visit.person)}


@routes.post("/senses/places", "owner")
async def find_places(visit: Visit) -> Response:
    """A POST, because it calls out."""
    senses = visit.entity.senses
    places = await senses.find_places(visit.person, visit.text("name"))
    return await visit.fragment("senses/places.html", places=places, credit=senses.place_credit)


@routes.post("/senses/home", "owner")
async def move(visit: Visit) -> Response:
    try:
        latitude, longitude = float(visit.text("latitude")), float(visit.text("longitude"))
    except ValueError:
        raise BadInput("The latitude and longitude must be numbers.") from None
    place = Place(visit.text("name"), visit.text("region"), latitude, longitude, visit.text("zone"))
    await visit.entity.senses.move(visit.person, place)
    return changed("senses-changed")


@routes.post("/senses/units")
async def set_units(visit: Visit) -> Response:
    await visit.entity.senses.set_units(visit.person, visit.text("units"))
    return changed()


@routes.post("/senses/on")
async def turn_on(visit: Visit) -> Response:
    await visit.entity.senses.turn_on(visit.person, *map(visit.text, ("sense", "address", "label")))
    return changed("senses-changed")


@routes.post("/senses/addresses", "owner")
async def allow_addresses(visit: Visit) -> Response:
    allowed = visit.choice("addresses", ("public", "network"), "Choose which addresses others may add.")
    await visit.entity.change_settings(private_calendars=allowed == "network")
    return changed()


@routes.post("/senses/off")
async def turn_off(visit: Visit) -> Response:
    await visit.entity.senses.turn_off(visit.person, visit.text("id"))
    return changed("senses-changed")


@routes.post("/senses/retry")
async def retry(visit: Visit) -> Response:
    await visit.entity.senses.retry(visit.person, visit.text("id"))
    return changed("senses-changed")


@routes.post("/senses/facet", "owner")
async def mute_facet(visit: Visit) -> Response:
    await visit.entity.senses.mute_facet(visit.person, visit.text("id"), visit.switch("to"))
    return changed("store-changed")
