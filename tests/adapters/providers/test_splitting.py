"""A stream means the same wherever the network or the model happened to split it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from perdure.adapters.providers.streams import lines
from perdure.adapters.providers.thinking import ThinkFilter


def filtered(pieces):
    think = ThinkFilter()
    return "".join(map(think.feed, pieces)) + think.flush()


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("\n<think>a `tick</think>\n\nHello", "Hello"),
        ("<think>a</think><thinking>b</thinking>[THINK]c[/THINK]Hi", "Hi"),
        ("One <think>hm</think>two", "One two"),
        ("<think>never closed", ""),
        ("1 < 2 and <thing> <thi", "1 < 2 and <thing> <thi"),
        ("Write `<think>` then `</think>`.", "Write `<think>` then `</think>`."),
        ("```\n<think>a</think>\n```<think>b</think>", "```\n<think>a</think>\n```"),
        ("The <think> tag opens it.", "The <think> tag opens it."),
    ],
)
def test_reasoning_is_removed_and_talk_of_it_is_kept(text, answer):
    assert filtered([text]) == filtered(text) == answer


@given(st.lists(st.sampled_from(["<think>", "</think>", "<thi", "nk>", "ing>", "</", "`", " ", "a", "<"])))
def test_the_answer_does_not_depend_on_the_pieces(pieces):
    text = "".join(pieces)
    assert filtered(pieces) == filtered([text]) == filtered(text)


def test_ordinary_text_is_not_held_back():
    assert ThinkFilter().feed("a < b") == "a < b"


async def test_lines_survive_a_split_inside_a_character():
    async def byte_by_byte():
        for byte in "猫\u2028🐈\r\nlast".encode():
            yield bytes([byte])

    assert [line async for line in lines(byte_by_byte())] == ["猫\u2028🐈", "last"]
