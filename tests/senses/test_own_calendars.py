"""Calendars that invited people add. Hosts are stand-ins: only the test's own server is dialled."""

from dataclasses import dataclass, field

import httpx
import pytest

from perdure.engine.model.errors import BadInput, SenseError
from perdure.senses.fetching import Fetcher
from support.outside import calendar, poll_after, sensing_life

PUBLIC, OTHER = "93.184.216.34", "2606:2800:220:1::1"
ADDRESS = "https://cal.example/mine.ics"
BODY = calendar("UID:1 | DTSTART:20260303T140000Z | SUMMARY:Dentist")


@dataclass
class Network:
    names: dict = field(default_factory=lambda: {"cal.example": [PUBLIC], "inner.example": ["10.0.0.5"]})
    redirect: str = ""
    down: str = ""
    sent: list = field(default_factory=list)

    async def resolve(self, host):
        return self.names.get(host, [])

    def answer(self, request):
        self.sent.append(request)
        if request.url.host == self.down:
            raise httpx.ConnectError("down")
        if self.redirect and len(self.sent) == 1:
            return httpx.Response(302, headers={"Location": self.redirect})
        return httpx.Response(200, stream=httpx.ByteStream(BODY.encode()))

    @property
    def parts(self):
        return {"resolve": self.resolve, "transport": lambda _: httpx.MockTransport(self.answer)}

    async def get(self, address, limit="public"):
        return await Fetcher(limit=limit, **self.parts).get(address)


NOT_PUBLIC = """127.0.0.1 10.1.2.3 172.16.0.9 192.168.1.4 100.64.0.1 169.254.7.7 0.0.0.0 224.0.0.9 192.0.0.99
    ::1 :: fe80::7 fd12::7 fec0::7 ::ffff:10.0.0.1 64:ff9b::a00:1 2002:a00:1:: ::a00:1"""


@pytest.mark.parametrize("host", NOT_PUBLIC.split())
async def test_what_is_not_public_is_refused_as_given_as_an_answer_and_as_a_redirect(host):
    literal = f"https://[{host}]/" if ":" in host else f"https://{host}/"
    network = Network({"cal.example": [PUBLIC], "mixed.example": [PUBLIC, host]})
    for address in (literal, "https://mixed.example/"):
        with pytest.raises(SenseError, match="Only a public"):
            await network.get(address)
    assert not network.sent
    for address in (literal, "https://mixed.example/", "http://cal.example/"):
        network.redirect, network.sent = address, []
        with pytest.raises(SenseError, match=r"Only a public|private network"):
            await network.get(ADDRESS)
        assert len(network.sent) == 1


async def test_the_connection_goes_to_a_checked_address_under_its_name():
    network = Network(
        {"cal.example": [PUBLIC], "far.example": [OTHER, PUBLIC]}, "https://far.example/x", OTHER
    )
    assert await network.get(ADDRESS) == BODY.encode()
    assert [(r.url.host, r.headers["host"], r.extensions["sni_hostname"]) for r in network.sent] == [
        (PUBLIC, "cal.example", "cal.example"),
        (OTHER, "far.example", "far.example"),
        (PUBLIC, "far.example", "far.example"),
    ]
    with pytest.raises(SenseError, match="could not be reached"):
        await network.get("https://unknown.example/")
    with pytest.raises(SenseError, match="Only a web address"):
        await network.get("http://169.254.7.7/", "network")


async def test_an_invited_person_adds_a_calendar_that_is_checked_at_every_poll(tmp_path, outside):
    network = Network()
    async with sensing_life(tmp_path, outside, **network.parts) as life:
        senses, guest = life.entity.senses, await life.entity.person("guest")
        assert "You can add your calendar" in (await life.say("What's on my calendar?", guest)).text
        assert "The owner can turn on" in (await life.say("What's the weather?", guest)).text
        with pytest.raises(BadInput, match="Only the owner"):
            await senses.turn_on(guest, "feed", ADDRESS)
        channel = await senses.turn_on(guest, "calendar", "webcal://cal.example/mine.ics")
        assert network.sent[0].headers["user-agent"].startswith("Mozilla/5.0 (Linux) Chrome/")
        assert "Dentist" in await life.prompt("What's on my calendar?", guest)
        assert not await senses.channels(life.me)

        network.names["cal.example"] = ["10.0.0.5"]
        await poll_after(life, minutes=20)
        assert "Only a public" in (await senses.channels(guest))[0].error
        assert len(network.sent) == 1
        await senses.turn_off(guest, channel.id)
        assert not await senses.channels(guest)


async def test_the_owner_can_allow_a_private_host_but_never_a_file(tmp_path, outside):
    async def resolve(host):
        return {"nas.example": ["127.0.0.1"]}[host]

    (tmp_path / "a.ics").write_text(BODY)
    address = outside.url.replace("127.0.0.1", "nas.example") + "/calendar"
    async with sensing_life(tmp_path, outside, resolve=resolve) as life:
        senses, guest = life.entity.senses, await life.entity.person("guest")
        for refused in (address, address.replace("http", "https"), str(tmp_path / "a.ics")):
            with pytest.raises(SenseError, match="Only a public"):
                await senses.turn_on(guest, "calendar", refused)
        assert not outside.requests

        await life.entity.change_settings(private_calendars=True)
        assert (await senses.turn_on(guest, "calendar", address)).reading.entries
        with pytest.raises(SenseError, match="Only a web address"):
            await senses.turn_on(guest, "calendar", str(tmp_path / "a.ics"))

        await life.entity.change_settings(private_calendars=False)
        await poll_after(life, minutes=20)
        assert len(outside.requests) == 1
