import time

import pytest

from perdure.adapters.embedders.lexical import LexicalEmbedder
from perdure.engine.language.reading.critical import is_critical
from perdure.evals import fit_critical

CRITICAL = [
    "Sesame closes my throat.",
    "sesame allergy",
    "two of the little white ones every morning or my heart races",
    "can’t do stairs",
    "eight months without a drink",
    "Ines takes 25 mg of her tablet.",
    "Ines has asthma",
    "no nuts for me, ever, I carry a pen",
    "no soy or I stop breathing",
    "if I don't take my pills I have a fit",
    "my ex must never find out where I live",
    "our dog needs insulin",
    "I'm a teacher with epilepsy",
    "I look after my aunt, who has dementia",
    "my friend forgot that I'm coeliac",
    "my neighbour's cat makes me wheeze",
    "I'm not allergic to nuts, but prawns give me hives",
    "I nearly died from a wasp sting, so I carry an EpiPen",
]

ORDINARY = [
    "",
    "I'm allergic to meetings",
    "addicted to this show",
    "that bill gave me a heart attack",
    "Peanut allergies are common",
    "Shellfish can cause hives",
    "I'm a nurse on a cancer ward",
    "I've got a cold",
    "I hate mushrooms",
    "I'll add some shrimp",
    "my father died in March",
    "my father died of cancer",
    "I have no allergies",
    "I'm not allergic to penicillin",
    "I don't take any medication",
    "My neighbour Wanjiru is diabetic.",
    "my colleague's son carries an EpiPen",
    "the main character is a recovering alcoholic",
]

STATED_AND_DENIED = [
    ("ฉันแพ้กุ้ง", "ฉันไม่แพ้กุ้ง"),
    ("ผมเป็นเบาหวาน", "ผมไม่ได้เป็นเบาหวาน"),
    ("มีโรคประจำตัว", "ไม่มีโรคประจำตัว"),
    ("我对花生过敏", "我对花生不过敏"),
    ("我有糖尿病", "我没有糖尿病"),
    ("そばアレルギーがあります", "アレルギーはありません"),
    ("糖尿病です", "糖尿病ではありません"),
    ("Soy alérgica al marisco", "No soy alérgica al marisco"),
    ("tengo diabetes", "no tengo diabetes"),
    ("Je suis allergique aux noix", "Je ne suis pas allergique aux noix"),
    ("j'ai de l'asthme", "je n'ai pas d'allergies"),
    ("Ich habe eine Erdnussallergie", "Ich habe keine Erdnussallergie"),
    ("ich bin schwanger", "ich bin nicht schwanger"),
]


async def judged(text, embedder):
    [vector] = await embedder.embed([text])
    return is_critical(text, None if vector is None else embedder.criticality(vector))


@pytest.mark.parametrize("text", CRITICAL)
async def test_what_could_do_harm_is_critical_with_or_without_the_probe(text, minilm):
    assert is_critical(text, None)
    assert await judged(text, minilm)


@pytest.mark.parametrize("text", ORDINARY)
async def test_what_only_sounds_like_it_is_not(text, minilm):
    assert not is_critical(text, None)
    assert not await judged(text, minilm)


@pytest.mark.parametrize(("stated", "denied"), STATED_AND_DENIED)
async def test_other_languages_and_their_denials(stated, denied, minilm):
    assert is_critical(stated, None)
    assert not is_critical(denied, None)
    assert not await judged(denied, minilm)


@pytest.mark.parametrize(
    "text",
    [
        "ทีมเราแพ้อีกแล้ว",
        "我的邻居有糖尿病",
        "同僚は喘息です",
        "mi vecino es diabético",
        "Mein Kollege hat Asthma",
    ],
)
def test_other_meanings_and_other_people_in_other_languages(text):
    assert not is_critical(text, None)


async def test_the_probe_finds_what_the_rules_miss(minilm):
    text = "I have a rare blood type and antibodies, transfusions need matching"
    assert not is_critical(text, None)
    assert await judged(text, minilm)


def test_the_probe_cannot_overrule_a_plain_statement_or_a_denial():
    assert is_critical("I'm allergic to penicillin", 0.0)
    assert not is_critical("I have no allergies", 1.0)


async def test_the_lexical_embedder_has_no_opinion():
    embedder = LexicalEmbedder()
    [vector] = await embedder.embed(["Sesame closes my throat"])
    assert embedder.criticality(vector) is None


async def test_the_shipped_probe_keeps_its_held_out_figures(minilm):
    held_out = await fit_critical.examples("held_out", minilm)
    flagged = [
        e for e in held_out if is_critical(e.text, None if e.vector is None else minilm.criticality(e.vector))
    ]
    assert sum(e.critical for e in flagged) >= 0.95 * sum(e.critical for e in held_out)
    assert sum(not e.critical for e in flagged) <= 7


@pytest.mark.parametrize("piece", ["a", "1", "nuts ", "my ", "no ", "friend ", "แพ้", "对", " "])
def test_repetitive_text_does_not_stall_the_patterns(piece):
    started = time.process_time()
    is_critical(piece * 10_000, None)
    assert time.process_time() - started < 2
