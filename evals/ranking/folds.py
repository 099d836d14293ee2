"""Rankers that each left some conversations out, kept so that a benchmark can be scored on those."""

import json
from pathlib import Path

from ...engine.context.search.network import BIAS, OUTPUT, Network
from ...engine.context.search.ranking import Ranker
from ...engine.model.errors import BadInput

FOLDS = 5
"""A conversation's fold is its place in its file, modulo this."""

_FILE = "rankers.json"


def table(network: Network) -> dict[str, tuple[float, ...]]:
    names, rows = [*network.names, BIAS, OUTPUT], [*network.inputs.tolist(), network.outputs.tolist()]
    return {name: tuple(round(each, 2) + 0 for each in row) for name, row in zip(names, rows, strict=True)}


def save(rankers: list[Ranker], cache: Path) -> None:
    (cache / _FILE).write_text(json.dumps([list(map(table, ranker)) for ranker in rankers]), "utf-8")


def load(cache: Path) -> list[Ranker]:
    if not (cache / _FILE).exists():
        raise BadInput(f"First run python -m perdure.evals.ranking with --cache {cache}.")
    return [Ranker(*map(Network.of, tables)) for tables in json.loads((cache / _FILE).read_bytes())]
