"""A derived kind is one new file, one line of wiring and a migration.

The first test makes just those changes to a copy of the adapters, and runs the others against that copy.
"""

import io
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import perdure.adapters
from perdure.adapters.archive.writer import write_export
from perdure.adapters.sql.kinds import KINDS
from perdure.engine.context.lane import Lane
from perdure.engine.context.offers import Offer
from perdure.engine.model.journal import ERASED, Span
from perdure.engine.model.receipt import Item
from support.life import START, open_life
from support.model_server import ModelServer
from support.privacy import heard, on_disk

THE_FILE = '''
"""A gloss is a remark on some words of the journal."""

from dataclasses import dataclass
from datetime import datetime

from ....engine.model.journal import Span
from .kind import DerivedKind, Line


@dataclass(frozen=True)
class Gloss:
    id: str
    text: str
    spans: tuple[Span, ...]
    made_at: datetime


class Glosses(DerivedKind):
    table = "glosses"
    cited_as = "gloss"
    words = ("text",)
    lines = (Line("gloss", Gloss, "id text spans made_at"),)
'''
THE_WIRING = "from .glosses import Glosses; KINDS += (Glosses(),)\n"
THE_MIGRATION = """CREATE TABLE glosses (
    person TEXT {0} NOT NULL REFERENCES people (id) ON DELETE CASCADE,
    id TEXT {0} NOT NULL,
    text TEXT NOT NULL,
    made_at BIGINT NOT NULL,
    PRIMARY KEY (person, id)
);
"""
SAID = "The gate code is 4471. The ferns are by the north window."
CODE, FERNS = "The gate code is 4471.", "The ferns are by the north window."


@pytest.mark.slow
def test_a_new_kind_needs_no_further_code(tmp_path, pytestconfig):
    adapters = Path(shutil.copytree(Path(perdure.adapters.__file__).parent, tmp_path / "perdure/adapters"))
    (adapters / "sql/kinds/glosses.py").write_text(THE_FILE)
    with (adapters / "sql/kinds/__init__.py").open("a") as wiring:
        wiring.write(THE_WIRING)
    for database, collation in {"sqlite": "", "postgres": 'COLLATE "C"'}.items():
        (adapters / database / "migrations/9999_glosses.sql").write_text(THE_MIGRATION.format(collation))

    options = ["-q", "-o", "python_functions=check_*", f"--basetemp={tmp_path / 'runs'}"]
    options += ["--postgres"] * pytestconfig.getoption("--postgres")
    ran = subprocess.run(
        [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", *options, __file__],
        env={**os.environ, "PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    if "skipped" in ran.stdout and "passed" not in ran.stdout:
        pytest.skip("There is no PostgreSQL.")
    assert ran.returncode == 0, ran.stdout + ran.stderr
    assert f"{sum(name.startswith('check_') for name in globals())} passed" in ran.stdout


async def glossed(life):
    """A message with a gloss on each sentence. Neither shares a word with it."""
    message, kind = await life.tell(SAID), KINDS[-1]
    async with life.store.database.transaction(life.me.id) as tx:
        for id, text, words in (("a", "Opens sesame", CODE), ("b", "Shady greenery", FERNS)):
            span = Span(message.id, SAID.index(words), SAID.index(words) + len(words))
            await kind.insert(tx, life.me.id, kind.lines[0].record(id, text, (span,), START))
    return message


async def glosses(life):
    return await KINDS[-1].select(life.store.database.read, life.me.id)


async def forget(life, words):
    erasure = await life.entity.forgetting.preview_text(life.me, words)
    await life.entity.forgetting.erase(life.me, erasure)
    return erasure


async def check_it_is_erased_with_its_source_and_its_neighbour_keeps_its_place(life):
    await glossed(life)
    assert b"Opens sesame" in on_disk(life.folder)
    await forget(life, "4471")

    [message], [left] = await life.messages(), await glosses(life)
    assert message.text == f"{ERASED} {FERNS}"
    assert [message.text[span.start : span.end] for span in left.spans] == [FERNS]
    assert b"Opens sesame" not in on_disk(life.folder)


async def check_its_own_words_are_found_and_erased(life):
    await glossed(life)
    assert (await forget(life, "GREENERY")).wordings == ["Shady greenery"]
    assert b"greenery" not in on_disk(life.folder)


async def check_it_goes_when_its_source_is_edited(life):
    message, other = await glossed(life), await life.tell("I keep bees.")
    await life.finish(await life.entity.conversation.edit(life.me, other.id, "I keep hens."))
    assert len(await glosses(life)) == 2
    await life.finish(await life.entity.conversation.edit(life.me, message.id, "There is no gate."))
    assert await glosses(life) == []


async def check_it_is_withheld_from_a_hosted_model_when_its_source_is_local_only(life):
    async def offer(request):
        """Any way into the prompt will do. This one knows nothing of what is local-only."""
        found = await glosses(life)
        return Offer([Item("summary", g.text, "A gloss", sources=(g.spans[0].message,)) for g in found])

    life.entity.lanes.insert(-2, Lane("glosses", "summary", "live", 0.2, offer))
    await glossed(life)
    with ModelServer("openrouter", default="I see.") as hosted:
        await life.use(hosted)
        await life.say("Good morning.")
        assert "Opens sesame" in heard(hosted)

        await life.entity.local_only.keep_topic(life.me, "gate code")
        hosted.requests.clear()
        life.wait(hours=10)
        await life.say("Good evening.")
        assert "Good evening." in heard(hosted)
        assert "Opens sesame" not in heard(hosted)


async def check_it_is_exported_and_restored(life, tmp_path_factory):
    await glossed(life)
    await write_export(life.store, life.me, START, "jsonl", export := io.BytesIO())
    assert export.getvalue().count(b'{"type":"gloss"') == 2

    async with open_life(tmp_path_factory.mktemp("elsewhere")) as moved:
        (file := moved.folder / "export").write_bytes(export.getvalue())
        await moved.entity.imports.read(await moved.entity.imports.begin(moved.me, str(file), file.name))
        assert await glosses(moved) == await glosses(life)
        await forget(moved, "4471")
        assert [gloss.text for gloss in await glosses(moved)] == ["Shady greenery"]
