"""The weather now, from Open-Meteo."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from ..engine.language.patterns import pattern
from ..engine.model.senses import Channel, Description, Extreme, Nature, Reading, Units, Viewpoint
from .fetching import Fetcher
from .open_meteo import CREDIT, current

TEMPERATURE, FEELS_LIKE, SKY = "temperature_2m", "apparent_temperature", "weather_code"
HUMIDITY, WIND, RAIN = "relative_humidity_2m", "wind_speed_10m", "precipitation"

_SKIES = {
    **{0: "clear", 1: "mostly clear", 2: "partly cloudy", 3: "overcast", 45: "fog", 48: "rime fog"},
    **{
        51: "light drizzle",
        53: "drizzle",
        55: "dense drizzle",
        56: "freezing drizzle",
        57: "freezing drizzle",
    },
    **{61: "light rain", 63: "rain", 65: "heavy rain", 66: "freezing rain", 67: "heavy freezing rain"},
    **{71: "light snow", 73: "snow", 75: "heavy snow", 77: "snow grains"},
    **{
        80: "light showers",
        81: "showers",
        82: "violent showers",
        85: "snow showers",
        86: "heavy snow showers",
    },
    **{95: "thunderstorm", 96: "thunderstorm with hail", 99: "thunderstorm with heavy hail"},
}
_SEVERE = {65, 66, 67, 75, 82, 86, 95, 96, 99}


def _degrees(celsius: float, units: Units) -> str:
    return f"{round(celsius)} °C" if units == "metric" else f"{round(celsius * 1.8 + 32)} °F"


def _speed(kmh: float, units: Units) -> str:
    return f"{round(kmh)} km/h" if units == "metric" else f"{round(kmh / 1.609344)} mph"


def _depth(mm: float, units: Units) -> str:
    return f"{mm:.1f} mm" if units == "metric" else f"{mm / 25.4:.2f} in"


def _both(spell: Callable[[float, Units], str]) -> Callable[[float], str]:
    """An observation is written once, for everyone."""
    return lambda value: f"{spell(value, 'metric')} ({spell(value, 'imperial')})"


_HOT = pattern(r"\b(?:hot(?:test)?|heat(?: ?waves?)?|warm(?:est)?)\b")
_COLD = pattern(r"\b(?:cold(?:est)?|freezing|frosty?|chilly)\b")
_WINDY = pattern(r"\b(?:wind[sy]?|gales?|storm[sy]?)\b")
_WET = pattern(r"\b(?:wet|rain(?:y|ed|ing)?|downpours?|storm[sy]?)\b")

NATURE = Nature(
    name="weather",
    title="Weather",
    needs="place",
    question=pattern(r"""
        \b(?:(?:what|how)(?:'?s| is| will)|know|tell me|check|give me|about) (?:the|today's|tomorrow's)\s
        (?:weather|forecast|temperature(?= outside| now| today|\W*$))\b|^\W*(?:the )?weather(?: \w+)?\W*$
        |\b(?:is|will) it (?:still |going to |be )*(?:rain|snow|sunny|windy|foggy)
        |\b(?:is it (?:still )?(?:hot|cold|warm|nice)|how (?:hot|cold|warm) is it)(?= out| today| now|\W*$)
        |\blike outside\b
        |\b(?:do|should|will) i (?:need|take|bring|wear) (?:an?|my) (?:umbrella|coat|jacket)\b
    """),
    topic=pattern(r"""
        \b(?:weather|rain(?:ing|y)?|snow(?:ing)?|sunny|windy|outside|outdoors?|umbrella|coat|jacket|wear
        |picnic|beach|barbecue|laundry|hik(?:e|ing)|cycl(?:e|ing)|(?:a|my|to) (?:walk|jog|ride|swim)
        |(?:a|my) run)\b
    """),
    extremes=(
        Extreme(
            "hot", "heat", _HOT, TEMPERATURE, 1, threshold=27, margin=7, danger=45, spell=_both(_degrees)
        ),
        Extreme("cold", "cold", _COLD, TEMPERATURE, -1, threshold=10, margin=8, spell=_both(_degrees)),
        Extreme("windy", "gales", _WINDY, WIND, 1, threshold=50, margin=25, danger=90, spell=_both(_speed)),
        Extreme("wet", "downpours", _WET, RAIN, 1, threshold=4, margin=3, spell=_both(_depth)),
    ),
    credit=f"Weather: {CREDIT}",
)


@dataclass(frozen=True)
class Weather:
    fetcher: Fetcher
    url: str = "https://api.open-meteo.com/v1/forecast"
    nature: Nature = NATURE

    async def read(self, channel: Channel, now: datetime) -> Reading:
        names = TEMPERATURE, FEELS_LIKE, SKY, HUMIDITY, WIND, RAIN
        return await current(self.fetcher, self.url, channel, names, now)

    def describe(self, reading: Reading, viewpoint: Viewpoint) -> Description:
        measures, units = reading.measures, viewpoint.units
        phrases: dict[str, Callable[[float], str]] = {
            TEMPERATURE: lambda value: _degrees(value, units),
            SKY: lambda value: _SKIES.get(int(value), ""),
            FEELS_LIKE: lambda value: f"feels like {_degrees(value, units)}",
            WIND: lambda value: f"wind {_speed(value, units)}",
            HUMIDITY: lambda value: f"humidity {value:.0f}%",
            RAIN: lambda value: f"precipitation {_depth(value, units)}" if value else "",
        }
        known = (phrase(measures[name]) for name, phrase in phrases.items() if name in measures)
        parts = list(filter(None, known)) or ["no details"]
        ahead = viewpoint.days and viewpoint.days.last > viewpoint.now.date()
        return Description(
            brief=", ".join(parts[:2]),
            text=", ".join(parts) + (". There is no forecast for later days." if ahead else "."),
            pressing="severe weather" if measures.get(SKY) in _SEVERE else "",
        )
