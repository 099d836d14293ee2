"""A loopback server that stands in for Open-Meteo, a calendar host and a news site."""

import json
import threading
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from perdure.engine.model.senses import Place
from perdure.senses.catalogue import surroundings
from perdure.senses.fetching import Fetcher
from support.life import open_life

LYON = Place("Lyon", "Rhône-Alpes, France", 45.74846, 4.84671, "Europe/Paris")
MILD = {"temperature_2m": 9.4, "weather_code": 61, "wind_speed_10m": 16.1, "relative_humidity_2m": 81}
CLEAN = {"us_aqi": 31, "pm2_5": 6.2}


@dataclass
class Answer:
    body: bytes | str | dict = b""
    status: int = 200
    headers: dict = field(default_factory=dict)
    drips: bool = False
    """Whether the body comes a byte at a time, each soon enough to satisfy a timeout on reads."""

    def encoded(self):
        body = json.dumps(self.body) if isinstance(self.body, dict) else self.body
        return body.encode() if isinstance(body, str) else body


def current(**values):
    return Answer({"utc_offset_seconds": 0, "current": values})


def calendar(*events):
    """Each event is its lines, separated by spaces around a bar."""
    blocks = [f"BEGIN:VEVENT | {event} | END:VEVENT" for event in events]
    return " | ".join(["BEGIN:VCALENDAR | VERSION:2.0", *blocks, "END:VCALENDAR"]).replace(" | ", "\r\n")


def rss(*titles):
    items = "".join(f"<item><title>{title}</title></item>" for title in titles)
    return f'<rss version="2.0"><channel><title>News</title>{items}</channel></rss>'


class Outside:
    def __init__(self):
        lyon = {"name": "Lyon", "admin1": "Rhône-Alpes", "country": "France", "timezone": LYON.zone}
        self.answers = {
            "/weather": current(**MILD),
            "/air": current(**CLEAN),
            "/places": Answer(
                {"results": [{**lyon, "latitude": LYON.latitude, "longitude": LYON.longitude}]}
            ),
            "/calendar": Answer(
                calendar("UID:1 | DTSTART:20260303T140000Z | DURATION:PT1H | SUMMARY:Dentist")
            ),
            "/feed": Answer(rss("Tram strike ends")),
        }
        self.requests = []
        self._closing = threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), self._handler())
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        self.environ = {
            f"PERDURE_{name.upper()}_URL": f"{self.url}/{name}" for name in ("weather", "air", "places")
        }

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()

    async def turn_on(self, entity, *names):
        """Turn senses on, pointed at this server, and give each its first reading."""
        owner = await entity.person()
        await entity.senses.move(owner, LYON)
        for name in names:
            await entity.senses.turn_on(owner, name, f"{self.url}/{name}?key=s3cret", name.title())
        await entity.senses.poller.poll_due()

    def _handler(self):
        outside = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                outside.requests.append(self.path)
                answer = outside.answers.get(urlsplit(self.path).path, Answer(status=404))
                with suppress(ConnectionError):
                    self.send_response(answer.status)
                    for name, value in answer.headers.items():
                        self.send_header(name, value)
                    self.end_headers()
                    while answer.drips and not outside._closing.wait(0.05):
                        self.wfile.write(b" ")
                    self.wfile.write(answer.encoded())

            def log_message(self, *_):
                pass

        return Handler


@asynccontextmanager
async def sensing_life(folder, outside, **limits):
    """An entity whose senses can reach that server and nothing else."""
    fetcher = Fetcher(**{"max_bytes": 100_000, **limits})
    async with open_life(folder, surroundings=surroundings(outside.environ, fetcher)) as life:
        yield life


async def poll_after(life, **how_long):
    """The owner's reports, once this much time has passed and what is due has been polled."""
    life.wait(**how_long)
    await life.entity.senses.poller.poll_due()
    return await life.entity.senses.reports(life.me)
