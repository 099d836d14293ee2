import pytest

from perdure.engine.language.reading.critical_languages import names_a_danger
from perdure.evals.reader.labels import critical_sentences
from support.cpu import cpu_seconds
from support.life import NoEmbedder, open_life
from support.reading import MISJUDGED, read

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
    "I have a rare blood type and antibodies, transfusions need matching",
    "I nearly died from a wasp sting, so I carry an EpiPen",
]

ORDINARY = [
    "I'm allergic to meetings",
    "addicted to this show",
    "that bill gave me a heart attack",
    pytest.param("Peanut allergies are common", marks=MISJUDGED),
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


async def is_critical(text):
    return any(each.critical for each in await read(text))


@pytest.mark.parametrize("text", CRITICAL)
async def test_what_could_do_harm_is_critical(text):
    assert await is_critical(text)


@pytest.mark.parametrize("text", ORDINARY)
async def test_what_only_sounds_like_it_is_not(text):
    assert not await is_critical(text)


@pytest.mark.parametrize(("stated", "denied"), STATED_AND_DENIED)
async def test_other_languages_and_their_denials(stated, denied):
    assert await is_critical(stated)
    assert not await is_critical(denied)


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
async def test_other_meanings_and_other_people_in_other_languages(text):
    assert not await is_critical(text)


@pytest.mark.slow
async def test_the_pooled_set_that_was_set_aside_hard_sentences_included():
    labelled = [
        (critical, await read(text)) for text, critical in critical_sentences("held_out/critical*.jsonl")
    ]
    found = [any(each.critical for each in its) for critical, its in labelled if critical]
    alarms = [each for critical, its in labelled if not critical for each in its if each.critical]
    assert sum(found) >= 0.95 * len(found) > 100
    assert sum(not each.unsure for each in alarms) <= 5
    assert sum(each.unsure for each in alarms) <= 13


async def test_no_embedder_is_needed(tmp_path):
    async with open_life(tmp_path, NoEmbedder()) as life:
        await life.tell("a crumb of walnut and my airway shuts")
        assert "walnut" in await life.prompt("Name a river in Peru")


async def test_one_that_has_ended_leaves_every_prompt(real_life):
    await real_life.tell("I take warfarin every evening.")
    real_life.wait(days=200)
    await real_life.tell("the clinic has taken me off warfarin for good")
    real_life.wait(days=2)
    assert "warfarin" not in await real_life.prompt("Name a river in Peru")


async def test_one_in_the_middle_of_a_long_message_is_found(life):
    filler = [f"Then we walked past house number {number}." for number in range(130)]
    await life.tell(" ".join([*filler[:65], "I'm allergic to latex.", *filler[65:]]))
    assert [memory.text for memory in await life.memories() if memory.critical] == ["I'm allergic to latex."]


@pytest.mark.parametrize("piece", ["a", "1", "nuts ", "my ", "no ", "friend ", "แพ้", "对", " "])
def test_repetitive_text_does_not_stall_the_patterns(piece):
    assert cpu_seconds(names_a_danger, piece * 10_000) < 2
