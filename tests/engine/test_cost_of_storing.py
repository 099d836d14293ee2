"""Storing a message does no work that cannot matter, and none that grows with the history."""

import re
import sqlite3
from contextlib import closing

from perdure.adapters.sqlite.connection import Reading
from perdure.engine.model.journal import Message
from perdure.engine.runtime.indexing import embedded_spans
from support.exports import MARCH_2023, bring, chatgpt
from support.life import START

GROWING = "messages|passages|vectors|sources|changes|readings|filings|placings|project_notes|handoffs"
READS_ALL = re.compile(rf"(?:^SCAN (?:{GROWING})\b|(?:{GROWING})[_ ].*\(person=\?\)$)")


def embedded(text):
    message = Message("me", "1", "user", text, START, START)
    return [text[span.start : span.end] for span in embedded_spans(message)]


def test_of_a_fenced_paste_only_the_sentences_are_embedded():
    paste = (
        "```python\ndef total(rows):\n    # The first row holds the headings\n    return sum(rows[1:])\n```"
    )
    assert embedded(f"Why so slow?\n{paste}\nx = 3") == [
        "Why so slow?",
        "# The first row holds the headings",
        "x = 3",
    ]
    assert embedded("```\nrm -r build/\nmake -j4\n```")


async def test_a_long_import_is_learnt_whole_and_in_order(life):
    said = [f"Note {number}" for number in range(40)]
    said[0], said[16], said[38] = "I live in Leeds.", "I am allergic to peanuts.", "I live in Porto."
    await bring(life, [chatgpt(*said, at=MARCH_2023)])
    assert {*await life.texts("live", "cold")} == {"I am allergic to peanuts.", "I live in Porto."}
    assert await life.texts("superseded") == ["I live in Leeds."]


async def test_no_query_after_a_turn_reads_all_of_a_growing_table(life, monkeypatch):
    await life.tell("I am working on a project called Heron, a bird feeder with a camera.")
    asked, read = {}, Reading.all

    async def noted(self, sql, parameters=()):
        asked[sql] = self.writer.path, parameters
        return await read(self, sql, parameters)

    monkeypatch.setattr(Reading, "all", noted)
    for text in ("For Heron we decided to use a solar panel.", "I moved to Porto last week."):
        await life.tell(text)
        await life.later(days=1)
    for sql, (path, parameters) in asked.items():
        with closing(sqlite3.connect(path)) as database:
            plan = [row[3] for row in database.execute(f"EXPLAIN QUERY PLAN {sql}", parameters)]
        stops_early = re.search(r"\bLIMIT\b|\b(?:min|max)\(", sql)
        assert stops_early or not any(map(READS_ALL.search, plan)), (sql, plan)
    assert not isinstance(life.store.database.read, Reading) or any("placings" in sql for sql in asked)
