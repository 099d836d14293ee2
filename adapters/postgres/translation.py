"""The store's statements, in PostgreSQL's words. The first migration adds the functions that it lacks."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ..sql.database import Parameters

_STRING = r"'(?:[^']|'')*'"
_PARAMETER = re.compile(rf"{_STRING}|\?(?P<place>\d*)|(?<![:\w]):(?P<name>[a-z_]+)")
_LIST = re.compile(r"(NOT )?IN \(SELECT value FROM json_each\(\$(\d+)\)\)")
_SUBQUERY = re.compile(r"(?<=\w )(?<!NOT )IN \((?=\s*(?:SELECT|WITH)\b)")
_INSERT = re.compile(r"\s*INSERT (?:OR (IGNORE|REPLACE) )?INTO (\w+)")
_REWORDINGS = [
    (re.compile(pattern), words)
    for pattern, words in (
        (r" INDEXED BY \w+", ""),
        (r"CROSS JOIN(?= \w+ AS \w+ ON\b)", "JOIN"),
        (r"(?<=[\s(])\+([a-z][\w.]*)", r"coalesce(\1)"),  # Both keep an index from being used.
        (r"VALUES \(NULL,", "VALUES (DEFAULT,"),
        (r"SELECT (\$\d+) UNION", r'SELECT \1::text COLLATE "C" UNION'),  # The start of a walk over ids.
        (r"IS NOT \(", "IS DISTINCT FROM ("),
        (
            r"json_group_array\(json_array\(([^()]*)\)\)",
            r"coalesce(json_agg(json_build_array(\1) ORDER BY \1), '[]')::text",
        ),
    )
]


@dataclass(frozen=True)
class Table:
    columns: Mapping[str, str]
    """The type of each, in order."""
    identity: Sequence[str]
    """The columns on which an inserted row can clash with another."""


@dataclass(frozen=True)
class Statement:
    sql: str
    sources: Sequence[int | str]
    """Where each of its parameters is found, among those given."""
    lists: frozenset[int]
    """The parameters that are given as JSON and sent as arrays."""

    def bind(self, parameters: Parameters) -> list[Any]:
        given: Any = parameters
        values = [_without_nul(given[source]) for source in self.sources]
        for at in self.lists:
            values[at] = [_without_nul(each) for each in json.loads(values[at])]
        return values


def translate(sql: str, tables: Mapping[str, Table]) -> Statement:
    sql, sources = _numbered(sql)
    lists = frozenset(int(found[2]) - 1 for found in _LIST.finditer(sql))
    sql = _LIST.sub(lambda found: f"{'<> ALL' if found[1] else '= ANY'}(${found[2]})", sql)
    for pattern, words in _REWORDINGS:
        sql = pattern.sub(words, sql)
    return Statement(_with_conflict_clause(_subqueries_first(sql), tables), sources, lists)


def _numbered(sql: str) -> tuple[str, list[int | str]]:
    """Each use of a parameter gets a number of its own, so that each takes the type of where it stands."""
    sources: list[int | str] = []

    def number(found: re.Match[str]) -> str:
        if found["name"]:
            sources.append(found["name"])
        elif found["place"]:
            sources.append(int(found["place"]) - 1)
        elif found[0] == "?":
            sources.append(1 + max((each for each in sources if isinstance(each, int)), default=-1))
        else:
            return found[0]
        return f"${len(sources)}"

    return _PARAMETER.sub(number, sql), sources


def _subqueries_first(sql: str) -> str:
    """As an array, a subquery's result is looked up in an index. With IN, every row may be tested instead."""
    while found := _SUBQUERY.search(sql):
        depth, end = 1, len(sql)
        for bracket in re.compile(rf"{_STRING}|[()]").finditer(sql, found.end()):
            depth += {"(": 1, ")": -1}.get(bracket[0], 0)
            if not depth:
                end = bracket.end()
                break
        sql = f"{sql[: found.start()]}= ANY(ARRAY({sql[found.end() : end]}){sql[end:]}"
    return sql


def _with_conflict_clause(sql: str, tables: Mapping[str, Table]) -> str:
    found = _INSERT.match(sql)
    if not found or not (found[1] or "ON CONFLICT DO UPDATE" in sql):
        return sql
    table = tables[found[2]]
    update = f"ON CONFLICT ({', '.join(table.identity)}) DO UPDATE"
    if not found[1]:
        return sql.replace("ON CONFLICT DO UPDATE", update)
    # A replaced row is a new row: it takes the defaults again, and a new key.
    anew = ", ".join(f"{name} = excluded.{name}" for name in table.columns if name not in table.identity)
    clause = f"{update} SET {anew}" if found[1] == "REPLACE" and anew else "ON CONFLICT DO NOTHING"
    rows, returning, returned = sql[found.end() :].partition("RETURNING")
    return f"INSERT INTO {found[2]}{rows} {clause} {returning}{returned}".rstrip()


def _without_nul(value: Any) -> Any:
    """PostgreSQL refuses NUL. The engine stores none, but an id or a search from outside can hold one."""
    return value.replace("\0", "\ufffd") if isinstance(value, str) else value
