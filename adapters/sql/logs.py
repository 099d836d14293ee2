"""Choosing rows from any of the logs of corrections."""

from collections.abc import Sequence

from .database import IN_LIST, as_json


def matching(
    person: str,
    is_about: str,
    source_column: str = "c.source",
    *,
    key: int | None = None,
    about: str | None = None,
    sources: Sequence[str] | None = None,
    before: int | None = None,
    limit: int = 200,
) -> tuple[str, list[object]]:
    """What follows WHERE, and its parameters, for a log whose alias is `c`."""
    tests = {
        "c.person = ?": person,
        "c.key = ?": key,
        is_about: about,
        f"{source_column} {IN_LIST}": None if sources is None else as_json(list(sources)),
        "c.key < ?": before,
    }
    given = {test: value for test, value in tests.items() if value is not None}
    order = "c.key" if sources is None else "+c.key"
    return f"{' AND '.join(given)} ORDER BY {order} DESC LIMIT ?", [*given.values(), limit]
