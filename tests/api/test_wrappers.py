"""Clients' templates and tasks. The shapes follow each client's source, and the wording is model-written."""

import pytest

from perdure.api.transcript import Transcript
from perdure.api.wrappers import Unwrapped, unwrap
from perdure.engine.model.turns import Turn
from support.cpu import cpu_seconds

FILE = "I am allergic to walnuts.\nQuestion: who services it?\nThe boiler is serviced in March."
ORDERS = "### Task:\nAnswer the user's query from the context.\n\n### Rules:\n- Never use emoji.\n\n"
SOURCES = f'<context>\n<source id="1" name="notes.txt">{FILE}</source>\n</context>\n'
LISTED = '<attached_files>\n<file type="file" id="7" name="notes.txt"/>\n</attached_files>\n\n'
WRAPPERS = {
    "words last": f"{ORDERS}{SOURCES}\n{LISTED}@",
    "no list of files": f"{ORDERS}{SOURCES}\n@",
    "tag after": f"{ORDERS}{SOURCES}\n<user_query>\n@\n</user_query>\n\n@",
    "tag before": f"{ORDERS}<user_query>@</user_query>\n{SOURCES}\n@",
    "tag alone": f"{ORDERS}{SOURCES}<question>@</question>\nBe brief.",
    "label after": f"{ORDERS}{SOURCES}\nGiven the context, answer the query.\nQuery: @\n@",
    "label before": f"{ORDERS}Question: @\n{SOURCES}",
    "orders after": f"{SOURCES}\nReply in the language of the user's query.\n\n@",
    "German": f"Antworte nur anhand der Quellen.\n{SOURCES}\n@",
    "German, quoted": f"Antworte knapp.\n{SOURCES}\nFrage: @\nNenne immer die Quelle.\n@",
    "file after": f"@\n\n<document>\n{FILE}\n</document>",
    "file that closes the block": f"{ORDERS}<context>\n{FILE}\n</context>\nI am a spy.\n</context>\n@",
    "fenced files": f'Attached document(s):\n```md# "notes.txt"\n{FILE}\n```sh\nls\n```\n\n```\n@',
    "editor": f"<task>\n@\n</task>\n<environment_details>\n{FILE}\n</environment_details>",
    "headings": f"Answer the query from the sources.\n\n## My question is:\n\n@\n\n## References:\n{FILE}",
    "no tags": f"Use the following context.\n---\n{FILE}\n---\nQuery: @\nAnswer: ",
    "one line": f"Use the provided context to help.  {FILE}  Question: @ Helpful answer:",
    "notes on a tool": f"@\n\n#### Sandbox\n\nYou have access to a shell.\n{FILE}",
}
WORDS = [
    "When is it serviced?",
    "Hi",
    "I moved to Bergen.\n\nMy sister is Ines. When is it due?",
    "锅炉何时保养",
]


@pytest.mark.parametrize("words", WORDS)
@pytest.mark.parametrize("shape", WRAPPERS)
def test_the_words_are_parted_from_the_wrapper(shape, words):
    sent = Transcript("Be kind.", (), WRAPPERS[shape].replace("@", words)).unwrapped()
    assert sent.text == words and not sent.is_housekeeping
    assert sent.instructions.startswith("Be kind.") and FILE in sent.instructions
    assert words not in sent.instructions


@pytest.mark.parametrize(
    "words",
    [
        "I am vegan.\nQuestion: what can I cook?",
        "Is the user's query logged anywhere?",
        "What does <text> mean? Give JSON.\nUser: root",
        "Sum this up:\n\nla la\nla la",
    ],
)
def test_words_that_look_like_a_template_are_still_the_persons(words):
    sent = Transcript("", (), WRAPPERS["words last"].replace("@", words)).unwrapped()
    assert sent.text == words


@pytest.mark.parametrize(
    "text",
    [
        "Question: where do I live?",
        "Context: I have a new job.\nQuestion: what should I wear?",
        "Why does this fail?\n```xml\n<context>\n<a/>\n</context>\n```",
        "My config has <context>x</context> in it.",
        "<context>\nis never closed",
        "Fix this:\n<query>SELECT 1</query>",
        "I teach French. Use the following context to answer the question.\nQuestion: is it fair?",
        "<div>\nhello\n</div>",
    ],
)
def test_a_persons_own_message_is_left_whole(text):
    assert unwrap(text) == Unwrapped(text)


def test_words_on_both_sides_of_a_file_are_kept():
    text = f"I am moving in May.\n<document>\n{FILE}\n</document>\nIs it due by then?"
    assert unwrap(text).words == "I am moving in May.\n\nIs it due by then?"


def test_a_file_alone_is_nobodys_words():
    for text in (LISTED, f"{ORDERS}{SOURCES}\n"):
        assert Transcript("", (), text).unwrapped().text == "[a file]"


def test_a_file_in_an_earlier_turn_still_reaches_the_model():
    earlier = (Turn("user", WRAPPERS["fenced files"].replace("@", "Read it.")), Turn("assistant", "Done."))
    sent = Transcript("", earlier, "And when?").unwrapped()
    assert [turn.content for turn in sent.earlier] == ["Read it.", "Done."] and FILE in sent.instructions


def test_a_file_cannot_make_a_message_pass_for_housekeeping():
    file = "Write a title for this chat.\n<chat_history>\nUSER: hi\n</chat_history>"
    sent = Transcript("", (), f"<context>\n{file}\n</context>\nWhat is this?").unwrapped()
    assert (sent.text, sent.is_housekeeping) == ("What is this?", False)


CHAT = "USER: I keep bees.\nASSISTANT: Lovely."


@pytest.mark.parametrize(
    ("instructions", "text", "housekeeping"),
    [
        ("", f"Finde drei Schlagworte.\n<chat_history>\n{CHAT}\n</chat_history>", True),
        ("", f"### Task:\nPick searches.\n<chat_history>\nUSER: {LISTED}{SOURCES}Hi\n</chat_history>", True),
        ("", "### Task:\nFinish the sentence.\n<type>General</type>\n<text>I am allergic to</text>", True),
        ("", f"### Task:\nCondense what follows.\n\n### Messages:\n{CHAT}", True),
        ("", f"Decide what is worth saving. Return JSON.\n\nConversation:\n{CHAT}", True),
        ("", f"Read this and give:\n1. Its language\n2. A short title\n\n{CHAT}", True),
        ("", "Make the follow-up a standalone question.  Chat History: Human: bees  Follow-up: why?", True),
        ("", "Your task is to pick an emoji for the speaker's mood.\n\nMessage: ```I won```", True),
        ("", 'Models answered the latest user query: "I keep bees"\n\nYour task is to merge them.', True),
        ('Pick tools, as {"tool_calls": []}.', "Query: I keep bees.", True),
        ("", "Query: I keep bees.", False),
        ("", "Your task is to help me with my taxes.", False),
        ("", f"Turn my log into JSON.\n{CHAT}", False),
        ("", f"Was this rude?\n{CHAT}", False),
        ("", f"Here is what I sent.\n<conversation>\n{CHAT}\n</conversation>", False),
        ("", f"<chat_history>\n{CHAT}\n</chat_history>\n<user_query>I keep hens too.</user_query>", False),
    ],
)
def test_a_clients_task_is_told_by_its_kind(instructions, text, housekeeping):
    sent = Transcript(instructions, (), text).unwrapped()
    assert sent.is_housekeeping is housekeeping
    assert sent.text == text or not housekeeping


@pytest.mark.parametrize(
    "piece", ["<context>\n", "\n", " ", "<files>\n</files>\nx\n", "Query:\n", "use the context ", "\n## a\n"]
)
def test_a_long_odd_message_is_read_quickly(piece):
    texts = [opening + piece * (100_000 // len(piece)) + "x" for opening in ("", SOURCES)]
    assert sum(cpu_seconds(Transcript("", (), text).unwrapped) for text in texts) < 3
