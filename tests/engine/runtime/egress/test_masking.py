"""Keys and card numbers stay out of hosted requests. None of those here is real."""

import logging

import pytest
from hypothesis import given
from hypothesis import strategies as st

from perdure.engine.context.withholding import MASKED
from perdure.engine.model.journal import Span
from perdure.engine.model.turns import Turn
from perdure.engine.runtime.masking import MASK, masked, masked_quotation
from support.cpu import cpu_seconds
from support.privacy import background_work, heard, learn_with

BODY = "Zq7Lm2Xv9Rt4Kd8Wn3Hb6Yc1Fs5Gj0Pa"
KEY = f"sk-proj-{BODY}"
PEM = "-----BEGIN {0}-----\n{1}-----END {0}-----".format("RSA PRIVATE KEY", f"{BODY}{BODY}\n" * 20)


@pytest.mark.parametrize(
    ("around", "secret"),
    [
        ("Use {}.", KEY),
        ("密钥是{}吗", KEY),
        ("`{}`", f"ghp_{BODY}"),
        ("id {}", "AKIA" + "IOSFODNN7EXAMPLE"),
        ("Here:\n{}\nWhy?", PEM),
        ("DB_PASSWORD={}\nPORT=80", "correcthorse"),
        ('{{"api_key": "{}"}}', "open sesame"),
        ("secret: {}", "hunter2hunter2"),
        ("My API key is {}.", BODY),
        ("Authorization: Bearer {}", BODY),
        ("postgres://app:{}@db/main", "s3cret"),
        ("Card {} 12 28", "4111 1111 1111 1111"),
        ("Room 12 {}.", "5555-5555-5555-4444"),
        ("({})", "3782 822463 10005"),
        ("卡号{}。", "4242424242424242"),
    ],
)
def test_a_secret_is_masked_and_nothing_else(around, secret):
    assert masked(around.format(secret)) == around.format(MASK) == masked(around.format(MASK))


@pytest.mark.parametrize(
    "text",
    [
        "Order 4111 1111 1111 1112 came at 1767225600000.",
        "Ring +44 7700 900123 about ISBN 978-0-306-40615-7.",
        "The key is under the mat.",
        "token = get_token(request)\nAPI_KEY=${API_KEY}",
        "A secret: happiness comes from task-oriented-planning.",
        "See https://example.com:8080/a@b and commit 3f786850e387550fdab836ed7e6dc881de23001b.",
    ],
)
def test_ordinary_text_is_left_alone(text):
    assert masked(text) == text


@given(st.integers(0, len(PEM) - 20), st.integers(20, 300))
def test_a_piece_cut_from_a_key_is_masked(start, size):
    assert masked_quotation(PEM[start : start + size], PEM, [Span("m", start, start + size)]) == MASK


@pytest.mark.parametrize("piece", ["1 ", "1", "token=", "key ", "eyJ", "://a:", PEM[:31], "token:a"])
def test_the_longest_message_is_read_quickly(piece):
    assert cpu_seconds(masked, piece * (200_000 // len(piece))) < 3


async def test_a_key_pasted_on_a_local_model_is_masked_for_a_hosted_one_next_week(
    life, local, hosted, caplog
):
    caplog.set_level(logging.DEBUG, "perdure")
    await life.use(local)
    await learn_with(life, hosted)
    await life.say(f"Here is my deploy config:\nregion=eu-west\nOPENAI_API_KEY={KEY}")
    await life.say(f"My API key is {KEY}. My cat is called Miso.")
    assert KEY in heard(local)
    await background_work(life)
    await life.later(days=7)
    await life.use(hosted)
    reply = await life.say("What was in my deploy config? And charge 4111 1111 1111 1111.")
    assert "eu-west" in heard(hosted)
    assert BODY not in heard(hosted) + caplog.text
    assert "4111" not in heard(hosted)
    assert [text for text in await life.texts() if "Miso" in text or BODY in text] == [
        "My cat is called Miso."
    ]
    receipt = await life.store.receipts.get(life.me.id, reply.id)
    assert MASKED in receipt.notices
    assert MASKED in reply.notice
    assert [turn.content for turn in receipt.prompt] == [
        m["content"] for m in hosted.requests[-1]["messages"]
    ]


async def test_a_request_that_no_composer_made_is_masked_too(life, hosted):
    await learn_with(life, hosted)
    model = await life.entity.background_model.model("testing")
    await model.ask([Turn("system", "Be brief."), Turn("user", f"Use {KEY}")], 50, drawn_from=[])
    assert f"Use {MASK}" in heard(hosted)
