"""Projects: founding, inheriting, keeping apart, and what a prompt is given."""

import io

import pytest

from perdure.adapters.archive.writer import write_export
from perdure.engine.features.projects.naming import introduced
from perdure.engine.language.sentences import sentences
from perdure.engine.model.errors import BadInput
from support.life import START, open_life
from support.model_server import ModelServer
from support.privacy import heard, on_disk

NAMES = {
    "I'm writing a novel called The Salt Road.": ["The Salt Road"],
    "We're building an app for beekeepers. It's called Hivemind.": ["Hivemind"],
    "Osprey is my side project.": ["Osprey"],
    "New client job: Harbour Bakery.": ["Harbour Bakery"],
    "I'm back to the Whitlock job today.": ["Whitlock"],
    "My thesis, Tidal Memory, needs an abstract.": ["Tidal Memory"],
    "I have two projects. Alder is a cookbook, and Birch is a podcast.": ["Alder", "Birch"],
    "I'm making a tool called tidyup.": ["tidyup"],
    "We're designing a seed catalogue called Furrow.": ["Furrow"],
    "I'm building a shed for a neighbour called Tom.": [],
    "I'm reading a novel called Middlemarch.": [],
    "I started a book called Piranesi.": [],
    "I've got an app called Duolingo.": [],
    "Dune is my favourite novel.": [],
    "Maya is my project manager.": [],
    "My project manager Dave is away.": [],
    "My sister is writing a novel called Ember.": [],
    "I went to the launch of my cousin's novel, Driftwood.": [],
    "I'm working on Monday.": [],
    "I'm making a cake for a friend called Priya.": [],
    "I'm writing a novel about a girl called Ines.": [],
    "I'm building an app. Flutter is a tool that I like.": [],
    "Should my project be called Osprey?": [],
}


@pytest.mark.parametrize(("text", "names"), NAMES.items())
def test_only_work_of_ones_own_founds_a_project(text, names):
    assert introduced([text[a:b] for a, b in sentences(text)]) == names


@pytest.fixture
async def life(tmp_path, minilm):
    async with open_life(tmp_path, minilm) as life:
        await life.tell("I'm writing a novel called Saltmarsh.", "The deadline is 3 October.")
        await life.tell("In this book always use British spelling.", "Always keep your answers short.")
        life.wait(days=1)
        await life.tell("I'm building an app called Osprey.", "The deadline is 9 November.")
        yield life


async def where(life, text):
    message = await life.tell(text)
    found = await life.entity.projects.of(life.me, [message.id])
    return found[message.id].name if found else None


async def project(life, name):
    return next(each for each in await life.entity.projects.all(life.me) if each.name == name)


async def test_an_exchange_inherits_its_project_until_the_subject_changes(life):
    assert await where(life, "How do I centre a div?") == "Osprey"
    assert await where(life, "Why does the login test fail with a timeout?") == "Osprey"
    assert await where(life, "Thanks!") == "Osprey"
    assert await where(life, "What can I make with aubergines and rice tonight?") is None
    assert await where(life, "And for pudding?") is None
    assert await where(life, "The login test still times out.") == "Osprey"
    assert await where(life, "My brother is getting married in Leeds.") is None
    assert await where(life, "Back to Saltmarsh.") == "Saltmarsh"
    life.wait(days=1)
    assert await where(life, "Good morning, how are you?") is None
    life.wait(days=1)
    assert await where(life, "I fixed the timeout in the login test.") == "Osprey"


async def test_one_projects_memories_never_revise_anothers(life):
    await life.tell("We use MySQL for the database.", "My side project is called Wren.")
    await life.tell("We now use Redis for the database instead.")
    assert all(m.state == "live" and not m.revised_by for m in await life.memories())
    await life.tell("Back to Osprey.", "We now use MariaDB for the database instead of MySQL.")
    everything = await life.memories("live", "superseded")
    revised = [m.text for m in everything if m.successor or m.revised_by]
    assert "We use MySQL for the database." in revised
    assert [m.text for m in everything if "Redis" in m.text and m.text not in revised]


async def test_a_prompt_keeps_other_projects_out_and_labels_them_when_in_none(life):
    await life.tell("I'm allergic to penicillin.")
    life.wait(days=3)
    book, app = await life.prompt("What next for Saltmarsh?"), await life.prompt("When is Osprey's deadline?")
    assert all(words in book for words in ("3 October", "British", "answers short", "penicillin"))
    assert "9 November" not in book
    assert "9 November" in app
    assert "answers short" in app
    assert "3 October" not in app
    assert "British" not in app
    assert "British" not in await life.prompt("Write a note to my landlord.")
    both = await life.prompt("What deadlines do I have?")
    assert '3 October." (project: Saltmarsh)' in both
    assert '9 November." (project: Osprey)' in both


async def test_a_question_is_open_until_a_decision_closes_it(life):
    async def still_open():
        state = await life.entity.projects.state(life.me, await project(life, "Osprey"))
        return [entry.text for entry, _ in state if entry.note.kind == "question"]

    await life.tell("We still need to decide on the licence.")
    assert await still_open() == ["We still need to decide on the licence."]
    await life.tell("We settled on the MIT licence for Osprey.")
    assert await still_open() == []


async def test_a_choice_by_hand_holds_for_what_is_said_next(life):
    projects = life.entity.projects
    await projects.choose(life.me, None)
    assert (await projects.current(life.me)).project is None
    await projects.undo_choice(life.me)
    assert (await projects.current(life.me)).project.name == "Osprey"
    await projects.choose(life.me, None)
    assert [await where(life, "The deadline is near.") for _ in range(2)] == [None, None]
    await projects.choose(life.me, (await projects.found(life.me, "สวนผัก")).id)
    assert [await where(life, text) for text in ("Raised beds first.", "OK.")] == ["สวนผัก"] * 2
    for name in (" ", "osprey"):
        with pytest.raises(BadInput):
            await projects.found(life.me, name)


async def test_a_renamed_project_answers_to_both_names_and_erasure_takes_either(life):
    async def forget(words):
        erasure = await life.entity.forgetting.preview_text(life.me, words)
        await life.entity.forgetting.erase(life.me, erasure)
        await life.entity.settle()

    await life.entity.projects.rename(life.me, (await project(life, "Saltmarsh")).id, "Brinefield")
    assert await where(life, "Saltmarsh needs a map.") == "Brinefield"
    life.wait(days=2)
    await life.say("What deadlines do I have?")
    for name in ("Brinefield", "Osprey"):
        await forget(name)
        assert name.encode() not in on_disk(life.folder)
    assert await life.entity.projects.all(life.me) == []


async def test_a_local_only_name_is_not_sent_as_a_label(life):
    await life.entity.local_only.keep_topic(life.me, "Osprey")
    life.wait(days=2)
    with ModelServer("openrouter", default="I see.") as hosted:
        await life.use(hosted)
        await life.say("What deadlines do I have?")
        assert "Saltmarsh" in heard(hosted)
        assert "Osprey" not in heard(hosted)


async def test_projects_are_exported_and_restored(life, minilm, tmp_path_factory):
    await write_export(life.store, life.me, START, "jsonl", export := io.BytesIO())
    async with open_life(tmp_path_factory.mktemp("elsewhere"), minilm) as moved:
        (file := moved.folder / "export").write_bytes(export.getvalue())
        await moved.entity.imports.read(await moved.entity.imports.begin(moved.me, str(file), file.name))
        assert await moved.entity.projects.all(moved.me) == await life.entity.projects.all(life.me)
        book = await project(life, "Saltmarsh")
        here, there = [await each.store.projects.notes(each.me.id, book.id, 9) for each in (life, moved)]
        assert here == there != []


async def test_a_name_that_recurs_in_talk_of_work_founds_a_project(real_life):
    await real_life.tell("For Marlin we're using Django and Postgres.")
    assert await real_life.entity.projects.all(real_life.me) == []
    real_life.wait(days=1)
    assert await where(real_life, "Marlin's backend is written in Python.") == "Marlin"
    assert (
        len(await real_life.entity.projects.messages(real_life.me, await project(real_life, "Marlin"))) == 2
    )
