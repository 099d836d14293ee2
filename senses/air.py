"""Air quality now, from the Copernicus atmosphere service by way of Open-Meteo."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from ..engine.language.patterns import pattern
from ..engine.model.senses import Channel, Description, Extreme, Nature, Reading, Viewpoint
from .fetching import Fetcher
from .open_meteo import CREDIT, current

INDEX, FINE_PARTICLES = "us_aqi", "pm2_5"

_BANDS = {
    50: "good",
    100: "moderate",
    150: "unhealthy for sensitive people",
    200: "unhealthy",
    300: "very unhealthy",
}
_UNHEALTHY = 150


def _particles(value: float) -> str:
    return f"{value:.0f} µg/m³"


_SMOKE = pattern(r"\b(?:smok[ey]y?|smokiest|haz[ey]|smog(?:gy)?|pollut(?:ed|ion)|air|aqi)\b")

NATURE = Nature(
    name="air",
    title="Air quality",
    needs="place",
    question=pattern(r"""
        \b(?:(?:what|how)(?:'?s| is)|how \w+ is|know|tell me|check|about) (?:the|your)\s
        (?:air(?= quality| like| today| now| outside| in |[?!.]|$)|aqi|pollution|smog)\b
        |^\W*(?:air quality|aqi)(?: \w+)?\W*$|\bis it (?:still )?(?:smoky|hazy|smoggy|polluted)\b
        |\bis the air (?:\w+ )?(?:clean|bad|good|ok|okay|safe)\b
    """),
    topic=pattern(r"""
        \b(?:air quality|aqi|smoky|smog|haze|pollution|asthma|inhaler|cough(?:ing)?|mask|outside|outdoors?
        |hik(?:e|ing)|cycl(?:e|ing)|(?:a|my|to) (?:walk|jog|ride)|(?:a|my) run|open (?:the|a) windows?)\b
    """),
    every=timedelta(minutes=30),
    fresh_for=timedelta(hours=2),  # Its values are hourly.
    extremes=(
        Extreme(
            "smoky",
            "smoke and haze",
            _SMOKE,
            FINE_PARTICLES,
            1,
            threshold=45,
            margin=30,
            proportion=1.5,
            danger=225.5,  # Where the US index's "hazardous" begins.
            spell=lambda value: f"PM2.5 of {_particles(value)}",
        ),
    ),
    credit=f"Air: {CREDIT}, [CAMS](https://atmosphere.copernicus.eu/)",
)


@dataclass(frozen=True)
class Air:
    fetcher: Fetcher
    url: str = "https://air-quality-api.open-meteo.com/v1/air-quality"
    nature: Nature = NATURE

    async def read(self, channel: Channel, now: datetime) -> Reading:
        return await current(self.fetcher, self.url, channel, (INDEX, FINE_PARTICLES), now)

    def describe(self, reading: Reading, viewpoint: Viewpoint) -> Description:
        index, fine = reading.measures.get(INDEX), reading.measures.get(FINE_PARTICLES)
        particles = [] if fine is None else [f"PM2.5 {_particles(fine)}"]
        if index is None:
            return Description(particles[0], f"{particles[0]}.")
        band = next((name for top, name in _BANDS.items() if index <= top), "hazardous")
        return Description(
            brief=f"AQI {index:.0f}, {band}",
            text=", ".join([band, f"US AQI {index:.0f}", *particles]) + ".",
            pressing="the air is unhealthy" if index > _UNHEALTHY else "",
        )
