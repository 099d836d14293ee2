"""Every sense that uses the network, through each way in which a service lets it down."""

import gzip
import logging
from datetime import timedelta

import pytest

from perdure.engine.model.errors import BadInput, SenseError
from perdure.senses.fetching import Fetcher
from support.outside import LYON, Answer, Outside, current, poll_after, sensing_life

FAILURES = [
    (Answer({"error": True, "reason": "Overloaded"}, 503), "HTTP 503"),
    (Answer("Unexpected error while streaming data"), "error in place of data|It is not a"),
    (Answer(drips=True), "within 1.5 seconds"),
    (Answer(b"x" * 100_001), "larger than the limit"),
    (Answer(gzip.compress(b" " * 20_000_000), headers={"Content-Encoding": "gzip"}), "larger than the limit"),
    (Answer("{", headers={"Content-Length": "500"}), "cut off"),
]


@pytest.fixture
async def impatient(tmp_path, outside):
    async with sensing_life(tmp_path, outside, seconds=1.5) as life:
        yield life


@pytest.mark.parametrize(
    ("name", "words"),
    [("weather", "9 °C, light rain"), ("air", "US AQI 31"), ("calendar", "for "), ("feed", "Tram strike")],
)
@pytest.mark.slow
async def test_a_sense_goes_stale_then_unavailable_and_recovers(impatient, outside, caplog, name, words):
    caplog.set_level(logging.DEBUG, "httpx")
    good = outside.answers[f"/{name}"]
    await outside.turn_on(impatient.entity, name)
    [report] = await impatient.entity.senses.reports(impatient.me)
    assert report.freshness == "fresh" and words in report.for_prompt()

    for outside.answers[f"/{name}"], problems in FAILURES:
        [report] = await poll_after(impatient, hours=3)
        assert any(problem in report.problem for problem in problems.split("|")), report.problem
        assert "STALE" in report.for_prompt() and words in report.for_prompt()
    assert "s3cret" not in caplog.text

    [report] = await poll_after(impatient, days=8)
    assert report.freshness == "unavailable" and words not in report.for_prompt() + report.for_reply()

    outside.answers[f"/{name}"] = good
    [report] = await poll_after(impatient, hours=3)
    assert (report.freshness, report.problem, report.channel.failures) == ("fresh", "", 0)


@pytest.mark.parametrize(
    ("name", "values", "text"),
    [
        ("weather", {"temperature_2m": None, "weather_code": 3, "wind_speed_10m": "n/a"}, "overcast."),
        ("weather", {"temperature_2m": -0.2, "weather_code": 1234, "precipitation": float("nan")}, "0 °C."),
        ("air", {"us_aqi": None, "pm2_5": 12}, "PM2.5 12 µg/m³."),
        ("air", {"us_aqi": 301, "pm2_5": None}, "hazardous, US AQI 301."),
    ],
)
async def test_a_null_is_left_out_and_all_nulls_are_no_reading(sensing, outside, name, values, text):
    outside.answers[f"/{name}"] = current(**dict.fromkeys(values))
    await outside.turn_on(sensing.entity, name)
    [report] = await sensing.entity.senses.reports(sensing.me)
    assert report.freshness == "unavailable" and "no values" in report.problem

    outside.answers[f"/{name}"] = current(**values)
    [report] = await poll_after(sensing, minutes=1)
    assert report.description.text == text


async def test_old_weather_is_stale_however_lately_it_was_fetched(sensing, outside):
    outside.answers["/weather"] = current(time="2026-03-02T04:00", temperature_2m=3)
    await outside.turn_on(sensing.entity, "weather")
    [report] = await sensing.entity.senses.reports(sensing.me)
    assert (report.freshness, report.age) == ("stale", timedelta(hours=5))
    assert "latitude=45.75&longitude=4.85&" in outside.requests[0]


@pytest.mark.slow
async def test_places_are_found_by_name(impatient, outside):
    async def find(name="Lyon"):
        return await impatient.entity.senses.find_places(impatient.me, name)

    good = outside.answers["/places"]
    for outside.answers["/places"], problems in FAILURES:
        with pytest.raises(SenseError, match=problems):
            await find()
    outside.answers["/places"] = Answer({"generationtime_ms": 0.4})
    assert await find() == []
    sparse = [None, {"name": "Nowhere", "latitude": None}, {"name": "Reef", "latitude": 1, "longitude": 2}]
    outside.answers["/places"] = Answer({"results": sparse})
    assert [(place.name, place.region, place.zone) for place in await find()] == [("Reef", "", "UTC")]
    outside.answers["/places"] = good
    assert await find() == [LYON]
    with pytest.raises(BadInput, match="two letters"):
        await find("L")


async def test_redirects_are_followed_within_limits(outside):
    def to(address):
        return Answer(status=302, headers={"Location": address})

    elsewhere = outside.url.replace("127.0.0.1", "localhost")
    outside.answers |= {"/moved": to("/zipped"), "/loop": to("/loop"), "/inward": to(f"{elsewhere}/feed")}
    outside.answers["/zipped"] = Answer(gzip.compress(b"hello"), headers={"Content-Encoding": "gzip"})
    assert await Fetcher().get(f"{outside.url}/moved") == b"hello"
    with pytest.raises(SenseError, match="too many times"):
        await Fetcher().get(f"{outside.url}/loop")
    with pytest.raises(SenseError, match="private network"):
        await Fetcher().get(f"{outside.url}/inward")
    assert "/feed" not in outside.requests


async def test_a_wrong_address_is_explained_and_not_stored(sensing, outside, tmp_path):
    with Outside() as gone:
        pass
    for sense, address, problem in [
        ("feed", str(tmp_path / "feed.xml"), "not a web address"),
        ("feed", "http://", "not a web address"),
        ("feed", f"{outside.url}/missing", "HTTP 404"),
        ("feed", f"{gone.url}/feed", "could not be reached"),
        ("calendar", str(tmp_path), "no such file"),
        ("calendar", f"{outside.url}/feed", "iCalendar"),
    ]:
        with pytest.raises(SenseError, match=problem):
            await sensing.entity.senses.turn_on(sensing.me, sense, address)
    assert await sensing.entity.senses.channels(sensing.me) == []
