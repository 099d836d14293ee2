"""Long texts of the kinds that people paste, at any size."""

import json
from collections.abc import Callable
from random import Random

_WORDS = "the harbour was quiet and I think my sister never said why we moved to Leeds on Friday".split()  # noqa: SIM905
_THAI = ("วันนี้", "อากาศ", "ดีมาก", "ฉัน", "ไป", "ตลาด", "กับ", "เพื่อน", "ซื้อ", "ผลไม้", "โรงเรียน")


def _log_line(random: Random) -> str:
    when = f"2025-03-{random.randint(10, 28)} 10:{random.randint(10, 59)}:{random.randint(10, 59)}"
    return f"{when} INFO [pool-{random.randrange(9)}] GET /items/{random.getrandbits(40):x} took 12 ms\n"


def _record(random: Random) -> str:
    record = {"id": random.getrandbits(30), "tags": random.sample(_WORDS, 2)}
    return json.dumps(record, separators=(",", ":")) + ","


PIECES: dict[str, Callable[[Random], str]] = {
    "prose": lambda r: " ".join(r.choices(_WORDS, k=12)).capitalize() + r.choice((". ", ". ", ".\n\n")),
    "numbers": lambda r: f"{r.randrange(1000)},",
    "log": _log_line,
    "JSON": _record,
    "Thai": lambda r: r.choice(_THAI),
    "one line": lambda r: f"{r.choice(_WORDS)} ",
    "one word": lambda r: r.choice("abcdefghij"),
    "spaces": lambda r: " " * 500,
    "punctuation": lambda r: r.choice(".,!?-*_[(\"'`") * 500,
    "table": lambda r: f"| {r.choice(_WORDS)} | {r.randrange(1000)} |\n",
}
_OPENINGS = {"table": "| a | b |\n|---|---|\n", "spaces": "See"}


def paste(kind: str, chars: int, seed: int) -> str:
    random, pieces = Random(seed), [_OPENINGS.get(kind, "")]
    size = len(pieces[0])
    while size < chars:
        pieces.append(PIECES[kind](random))
        size += len(pieces[-1])
    return "".join(pieces)[: chars - 1] + "x"


def table(columns: int, rows: int) -> str:
    """Rows are left short, since Markdown fills each one out to the heading's width."""
    return "|a" * columns + "|\n" + "|-" * columns + "|\n" + ("|1" * (columns // 10) + "|\n") * rows
