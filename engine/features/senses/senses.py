"""The entity's senses: turning them on and off, and looking at what they have found."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import get_args

from ...context.offers import ContextRequest
from ...model.entity_facets import EntityFacet, Standing, standings
from ...model.errors import BadInput, NotFound
from ...model.journal import MAX_NAME_CHARS, OWNER, Person, checked_name, parse_zone
from ...model.observations import SPELL_BREAK, Observation, onsets
from ...model.receipt import Item
from ...model.senses import Channel, Nature, Place, Units, Viewpoint, one_line
from ...ports.clock import Clock
from ...ports.sensed import Sensed
from ...ports.senses import Surroundings
from ...ports.store import SettingsStore
from ...runtime.outgoing import Outgoing
from .attention import viewpoint_of
from .introspection import Introspection
from .polling import Poller
from .reports import ChannelReport, report

MAX_CHANNELS = 24
MAX_ADDRESS_CHARS = 2_000

_URL = re.compile(r"\w+://(?:[^/?#]*@)?(?P<host>[^/?#]*)")


@dataclass(frozen=True)
class FacetStory:
    facet: EntityFacet
    standing: Standing
    evidence: Sequence[Observation]
    credit: str


class Senses:
    def __init__(
        self,
        sensed: Sensed,
        settings: SettingsStore,
        surroundings: Surroundings,
        clock: Clock,
        introspection: Introspection,
        outgoing: Outgoing,
    ) -> None:
        self.sensed = sensed
        self.introspection = introspection
        self._clock, self._outgoing = clock, outgoing
        self._gazetteer = surroundings.gazetteer
        self._senses = {sense.nature.name: sense for sense in surroundings.senses}
        self.natures = [sense.nature for sense in surroundings.senses]
        self.poller = Poller(sensed, settings, self._senses, clock, outgoing)

    @property
    def place_credit(self) -> str:
        return self._gazetteer.credit

    async def find_places(self, by: Person, name: str) -> list[Place]:
        _require_owner(by)
        name = checked_name(name, "A place's name")
        if len(name) < 2:
            raise BadInput("Type at least two letters of the place's name.")
        with self._outgoing.errand(by.id, "senses"):
            return await self._gazetteer.search(name)

    async def home(self) -> Place | None:
        return await self.sensed.home()

    async def move(self, by: Person, place: Place) -> None:
        """Make this the entity's home. Senses that are on move with it, and start with no reading."""
        _require_owner(by)
        place = _checked_place(place)
        old = [channel for channel in await self.sensed.channels(by.id) if channel.place]
        await self.sensed.move(place, [Channel(each.sense, place.name, place=place) for each in old])
        self.poller.wake()

    async def turn_on(
        self, by: Person, sense: str, address: str = "", label: str = "", *, whose: Person | None = None
    ) -> Channel:
        """A private channel is its maker's own, unless the owner sets it up for someone else."""
        nature, viewer = self._nature(sense), whose or by
        if not (nature.for_anyone and nature.private and viewer.id == by.id):
            _require_owner(by)
        if nature.needs == "place":
            channel = await self._at_home(nature)
        else:
            channel = await self._at_address(by, nature, address.strip(), label)
        channel = replace(channel, person=viewer.id if nature.private else None)
        if len({channel.id, *(each.id for each in await self.channels(viewer))}) > MAX_CHANNELS:
            raise BadInput(f"At most {MAX_CHANNELS} senses can be on. Remove one first.")
        await self.sensed.add(channel, self._clock.now() + nature.every if channel.reading else None)
        self.poller.wake()
        return channel

    async def turn_off(self, by: Person, id: str) -> None:
        """Forget a channel, its address and its reading. What was observed through it is kept."""
        channel = await self._channel(by, id)
        if channel.person != by.id:
            _require_owner(by)
        await self.sensed.remove(id)

    async def retry(self, by: Person, id: str) -> None:
        """Poll a channel without waiting for its turn."""
        channel = await self._channel(by, id)
        if channel.person != by.id:
            _require_owner(by)
        await self.sensed.record(channel, self._clock.now())
        self.poller.wake()

    async def units(self, person: Person) -> Units:
        return await self.sensed.units(person.id)

    async def set_units(self, person: Person, units: str) -> None:
        known: tuple[Units, ...] = get_args(Units)
        if units not in known:
            raise BadInput(f"The units must be {' or '.join(known)}.")
        await self.sensed.set_units(person.id, units)

    async def channels(self, person: Person) -> list[Channel]:
        """The entity's and this person's own."""
        return [each for each in await self.sensed.channels(person.id) if each.sense in self._senses]

    async def reports(self, person: Person, request: ContextRequest | None = None) -> list[ChannelReport]:
        """Each channel as it stands, described with a message in mind if there is one."""
        if not (channels := await self.channels(person)):
            return []
        units = await self.units(person)
        now = self._clock.now().astimezone(person.tz)
        viewpoint = viewpoint_of(request, units) if request else Viewpoint(now, units)
        return [report(channel, self._senses[channel.sense], viewpoint) for channel in channels]

    async def news(self, since: datetime) -> list[tuple[str, Item]]:
        """The spells that have begun since then, by id. A smoky month is news once."""
        credits = {nature.name: nature.credit for nature in self.natures}
        return [
            (each.id, Item("sense", each.text, "An unusual reading", credit=credits.get(each.sense, "")))
            for each in onsets(await self.observations(since - SPELL_BREAK))
            if each.at >= since
        ]

    async def observations(self, since: datetime) -> list[Observation]:
        """Newest last. They are about places, so anyone may see them."""
        return await self.sensed.observations(since)

    async def live_facets(self, on: Collection[str], now: datetime) -> list[EntityFacet]:
        """Those that go into prompts, given the senses that are on. Oldest first, an order that is stable."""
        live = [
            facet for facet, standing in standings(await self.sensed.facets(), on, now) if standing == "live"
        ]
        return sorted(live, key=lambda facet: facet.first_at)

    async def facets(self, person: Person) -> list[FacetStory]:
        on = {channel.sense for channel in await self.channels(person)}
        credits = {nature.name: nature.credit for nature in self.natures}
        stories: list[FacetStory] = []
        for facet, standing in standings(await self.sensed.facets(), on, self._clock.now()):
            evidence = filter(
                facet.rests_on, await self.sensed.observations(facet.first_at, place=facet.place)
            )
            stories.append(FacetStory(facet, standing, list(evidence), credits.get(facet.sense, "")))
        return stories

    async def mute_facet(self, by: Person, id: str, muted: bool) -> None:
        _require_owner(by)
        facet = next((each for each in await self.sensed.facets() if each.id == id), None)
        if facet is None:
            raise NotFound("There is no such facet.")
        await self.sensed.save_facet(replace(facet, muted=muted))

    def _nature(self, sense: str) -> Nature:
        if sense not in self._senses:
            raise BadInput(f"There is no such sense. Choose from: {', '.join(self._senses)}.")
        return self._senses[sense].nature

    async def _channel(self, person: Person, id: str) -> Channel:
        channel = next((each for each in await self.channels(person) if each.id == id), None)
        if channel is None:
            raise NotFound("That sense is no longer on.")
        return channel

    async def _at_home(self, nature: Nature) -> Channel:
        if (home := await self.home()) is None:
            raise BadInput(f"{nature.title} needs a place. Find one by name first.")
        return Channel(nature.name, home.name, place=home)

    async def _at_address(self, by: Person, nature: Nature, address: str, label: str) -> Channel:
        """It is read once, so that a mistake in the address shows at once and is not stored."""
        if not (0 < len(address) <= MAX_ADDRESS_CHARS and address.isprintable()):
            raise BadInput(f"Give an address of up to {MAX_ADDRESS_CHARS:,} characters, on one line.")
        channel = Channel(nature.name, checked_name(label, "Its name") or _host(address), address)
        if by.id != OWNER:
            channel = replace(channel, person=by.id, limit="public")
        return replace(channel, reading=await self.poller.read(channel))


def _require_owner(person: Person) -> None:
    if person.id != OWNER:
        raise BadInput("Only the owner can change the entity's senses.")


def _checked_place(place: Place) -> Place:
    parse_zone(place.zone)
    name = checked_name(place.name, "A place's name")
    if not (name and abs(place.latitude) <= 90 and abs(place.longitude) <= 180):
        raise BadInput("A place needs a name, a latitude within ±90 and a longitude within ±180.")
    return replace(place, name=name, region=one_line(place.region))


def _host(address: str) -> str:
    """The part of an address that is no secret: a URL's host, or a file's name."""
    url = _URL.match(address)
    return one_line(url["host"] if url else re.split(r"[/\\]", address)[-1], MAX_NAME_CHARS)
