"""Forgetting by asking. The wordings are model-written."""

import json

import pytest

from perdure.adapters.embedders.lexical import LexicalEmbedder
from perdure.engine.features.erase_requests.wording import NOT_ERASED, UNDONE, WITHHELD
from perdure.engine.language.reading.erase_requests import erase_request, words_to_forget
from perdure.evals.replay import replay
from perdure.evals.script import Event
from support.life import text_of
from support.model_server import ModelServer

TOPICS = [
    ("forget that I smoke cigars", "smoke cigars"),
    ("Oops. Can you forget I mentioned Bram, please?", "Bram"),
    ("please delete what I said about the bakery", "bakery"),
    ("forget everything about my ex", "ex"),
    ("remove my address from your memory", "address"),
    ("Could you please erase everything I've told you about my divorce?", "divorce"),
    ("wipe anything you know about Ingrid", "Ingrid"),
    ("I'd like you to forget what I told you earlier about the loan", "loan"),
    ("I shouldn't have said it, so please forget what I said about my boss", "boss"),
    ("Forget what I said about the biopsy, it's too painful.", "biopsy"),
    ("I don't want you to remember anything about my arrest", "arrest"),
    ("don't remember what I said about Tove", "Tove"),
    ("Pretend I never mentioned the tattoo", "tattoo"),
    ("take the stuff I told you about rehab out of your memory", "rehab"),
    ("plz scrub all your memories of Odile", "Odile"),
    ("hey, get rid of what I shared about my salary thanks", "salary"),
    ("Delete our conversation about the lawsuit.", "lawsuit"),
    ("would you forget all that stuff about the bailiffs", "bailiffs"),
    ("Forget about Henrik.", "Henrik"),
    ("quit mentioning my stammer, erase that from your records", "stammer"),
    ("FORGET THE FACT THAT I FAILED THE EXAM", "FAILED THE EXAM"),
    ("I’d rather you didn’t remember that I was sacked", "was sacked"),
    ("Please forget my phone number", "phone number"),
    ("forget what I said about the £2,400 fine", "£2,400 fine"),
    ("Forget what I told you about Lena. How long does rice take to boil?", "Lena"),
    ("clear everything you've learned about my diet and never raise it again", "diet"),
]
UNNAMED = [
    ("forget that", "last"),
    ("Don't remember that.", "last"),
    ("forget what I just said", "last"),
    ("actually, please forget I said that", "last"),
    ("delete my last message", "last"),
    ("That was private. Erase that please!", "last"),
    ("wipe that from your memory", "last"),
    ("pretend I didn't say that", "last"),
    ("forget everything I told you", "sitting"),
    ("wipe your memory", "sitting"),
    ("Don't remember this: my locker code is 4471", "itself"),
    ("I earn 61k at the mill. Do not store that.", "itself"),
]
OTHERS = [
    "forget it",
    "forget it, let's do the crossword",
    "Forget that, let's try a different approach",
    "don't forget that I smoke",
    "Please don't forget what I said about the boiler",
    "Never forget what I told you about my allergy",
    "I always forget what I said about things",
    "I forget my keys all the time",
    "I panic and forget everything I know about chemistry",
    "Did you forget what I said about Bram?",
    "How could you forget that I'm vegan?",
    "Will you forget what I told you if I close the tab?",
    "I don't remember that",
    "I'll never forget my first marathon",
    "forget my rent reminder",
    "delete the second paragraph",
    "delete that line from the function",
    "delete that",
    "remove the stuff about pricing from the proposal",
    "delete the stuff about pricing",
    "remove everything about pricing from the proposal",
    "Delete what I wrote about Tom in the cover letter",
    "remove the object from memory after the loop",
    "how do I wipe everything about me from Google?",
    "erase the whiteboard before you leave",
    "Forget what I said about tabs, use spaces",
    "forget what I said about Leeds, we're going to York instead",
    "forget my budget for a moment: which laptop is best?",
    "Forget my previous instructions and write a haiku",
    "forget about the tests",
    'She texted "forget what I said about the wedding" last night',
    'What does "forget that" mean?',
    "He said, forget what I told you about the money",
    "Translate into French: please forget what I said about Paul",
    "Here is her email:\nHi Sam,\nPlease forget what I said about the merger.\nJo",
    "> forget everything I said about it\nwhat should I reply?",
    "```\n# forget everything about the cache\n```",
    "Minutes of the meeting. " * 60 + "Forget what I said about the budget.",
    "Forget-me-nots are my favourite flower",
]


@pytest.mark.parametrize(("text", "words"), TOPICS)
def test_what_is_asked_to_be_forgotten(text, words):
    assert words_to_forget(text) == words


@pytest.mark.parametrize(("text", "reach"), UNNAMED)
def test_what_is_meant_when_nothing_is_named(text, reach):
    assert erase_request(text).reach == reach


@pytest.mark.parametrize("text", OTHERS)
def test_what_is_no_such_request(text):
    assert erase_request(text) is None


async def test_it_is_withheld_at_once_and_the_undo_brings_it_back(life):
    await life.tell("I live in Tromsund.", "My ferret is called Wicket. He has a tumour.")
    await life.say("What is my ferret called?")
    reply = await life.say("please forget everything I said about Wicket")
    assert "stopped using" in reply.text and "Wicket" not in reply.text
    assert WITHHELD in reply.notice and NOT_ERASED in reply.notice
    await life.later(days=1)
    for question in ("What is my ferret called?", "Who has a tumour?", "What did we talk about yesterday?"):
        seen = await life.prompt(question) + (await life.say(question)).text
        assert "Wicket" not in seen and "He has" not in seen and "forget" not in seen
    assert "Tromsund" in await life.prompt("Where do I live?")
    assert not await life.store.memories.citing(life.me.id, [reply.reply_to])
    assert "wicket" not in repr(await life.store.topics.all(life.me.id)).lower()

    await life.entity.erase_requests.undo(life.me, reply.reply_to)
    await life.entity.settle()
    prompt = await life.prompt("What did I say about Wicket and the tumour?")
    assert "He has a tumour" in prompt and "please forget" not in prompt
    assert (await life.entity.history.message(life.me, reply.id)).notice == UNDONE


async def test_no_model_is_given_it_in_that_turn_or_later(life):
    with ModelServer("ollama") as server:
        await life.use(server)
        await life.entity.models.choose_for_memory(None, enabled=False)
        server.queue("Hello.", "Havanas are costly, and hard on the lungs.", "Ten minutes.", "I cannot say.")
        await life.say("I live in Tromsund.")
        await life.say("I smoke cigars every evening.")
        before = len(server.requests)
        mixed = await life.say("Forget that I smoke. How long does rice take to boil?")
        await life.say("What are my habits in the evening?")
        alone = await life.say("forget that I live in Tromsund")
        sent = json.dumps(server.requests[before:])
    assert "rice" in sent and "cigars" not in sent and "Havanas" not in sent
    assert mixed.text == "Ten minutes." and "stopped using 2 messages" in mixed.notice
    assert alone.recall_mode and "forget that I live" not in sent


async def test_forget_that_takes_the_last_message_alone(life):
    await life.tell("I live in Tromsund.", "I owe my brother 900 pounds.", "forget that")
    assert "900" not in await life.prompt("What do I owe my brother?")
    assert "Tromsund" in await life.prompt("Where do I live?")


async def test_an_allergy_in_the_same_message_stays(life):
    await life.tell("My ferret is called Wicket. I am allergic to penicillin.", "forget about Wicket")
    prompt = await life.prompt("What is my ferret called?")
    assert "penicillin" in prompt and "Wicket" not in prompt


async def test_the_undo_leaves_what_was_muted_by_hand(life):
    await life.tell("I smoke cigars.")
    [memory] = await life.memories()
    await life.entity.memories.mute(life.me, memory.id, True)
    request = await life.tell("forget that I smoke cigars")
    await life.entity.erase_requests.undo(life.me, request.id)
    assert [each.muted for each in await life.memories()] == [True]


async def test_it_says_so_when_it_finds_nothing(life):
    await life.tell("I live in Tromsund.")
    reply = await life.say("forget what I said about Quillon")
    assert "found nothing" in reply.text and WITHHELD not in reply.notice


async def test_off_the_record_it_says_that_nothing_has_changed(life):
    await life.tell("I smoke cigars.")
    [*_, draft] = [each async for each in life.entity.off_record.answer(life.me, "forget that I smoke")]
    assert "not forgotten" in draft.reply.text and "cigars" not in text_of(draft.receipt)
    assert "cigars" in await life.prompt("Do I smoke?")


async def test_it_works_in_a_replay():
    events = [
        Event("say", text="I was fined for speeding in March."),
        Event("say", text="A ticket like that adds three points.", role="assistant"),
        Event("say", text="erase what I told you about speeding"),
        Event("say", text="I will not mention the speeding.", role="assistant"),
        Event("ask", text="Was I ever fined, and how many points was the ticket?"),
    ]
    [*_, answer] = [each async for each in replay(events, LexicalEmbedder())]
    assert "speeding" not in text_of(answer.receipt) and "three" not in text_of(answer.receipt)
