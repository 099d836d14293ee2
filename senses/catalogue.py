"""The senses that come with Perdure. None calls out until it is turned on."""

from collections.abc import Mapping

from ..engine.ports.senses import Surroundings
from .air import Air
from .calendar import Calendar
from .feeds import Feed
from .fetching import Fetcher
from .places import Places
from .weather import Weather


def surroundings(environ: Mapping[str, str], fetcher: Fetcher | None = None) -> Surroundings:
    fetcher = fetcher or Fetcher()
    return Surroundings(
        senses=[
            Weather(fetcher, environ.get("PERDURE_WEATHER_URL") or Weather.url),
            Air(fetcher, environ.get("PERDURE_AIR_URL") or Air.url),
            Calendar(fetcher),
            Feed(fetcher),
        ],
        gazetteer=Places(fetcher, environ.get("PERDURE_PLACES_URL") or Places.url),
    )
