"""The sense that the release's manual shows how to write, word for word."""

import json
from dataclasses import dataclass

from perdure.engine.errors import SenseError
from perdure.engine.sensing.model import Description, Extreme, Nature, Reading
from perdure.engine.text.patterns import pattern
from perdure.senses.fetching import Fetcher

SEA = pattern(r"\b(?:sea|waves?|surf|rough)\b")
ROUGH = Extreme("rough", "rough seas", SEA, "metres", 1, threshold=3, margin=2, spell="{:.1f} m".format)


@dataclass
class Waves:
    url: str
    nature = Nature(
        "waves", "Sea", needs="place", question=pattern("how's the sea"), topic=SEA, extremes=[ROUGH]
    )

    async def read(self, channel, now):
        body = await Fetcher().get(self.url, at=channel.place.key)
        try:
            return Reading(now, {"metres": float(json.loads(body)["metres"])})
        except (ValueError, KeyError, TypeError):
            raise SenseError("The buoy gave no height.") from None

    def describe(self, reading, viewpoint):
        metres = reading.measures["metres"]
        height = f"{metres:.1f} m" if viewpoint.units == "metric" else f"{metres / 0.3048:.0f} ft"
        return Description(brief=height, text=f"waves of {height}.")
