"""The record of what was sent, as the Privacy page lists it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import groupby

from ...engine.model.sent import Sent

_HERE = ("127.", "localhost", "[::1]")


@dataclass(frozen=True)
class Line:
    host: str
    purpose: str
    requests: int
    size: str
    replies: Sequence[str]

    @property
    def here(self) -> bool:
        return self.host.startswith(_HERE)


def by_day(record: Sequence[Sent]) -> list[tuple[date, list[Line]]]:
    return [
        (day, [_line(list(same)) for _, same in groupby(rows, lambda each: (each.host, each.purpose))])
        for day, rows in groupby(record, lambda each: each.day)
    ]


def _line(rows: Sequence[Sent]) -> Line:
    size = sum(each.size for each in rows)
    shown = (
        f"{size} bytes" if size < 1e3 else f"{size / 1e3:.1f} kB" if size < 1e6 else f"{size / 1e6:.1f} MB"
    )
    replies = [each.reply for each in rows if each.reply]
    return Line(rows[0].host, rows[0].purpose, sum(each.requests for each in rows), shown, replies)
