"""Tiny model-written data in each benchmark's published format."""

import json
from itertools import count

MARKUP = "I named my kayak </script><img src=x onerror=\"document.title='run'\"> as a joke."
CHATTER = [f"Row {number} of the allotment needs weeding before the frost arrives." for number in range(60)]


def write(file, data):
    file.write_text(json.dumps(data))
    return file


def locomo_sample(id="one"):
    sittings = [["My greyhound is called Biscuit.", MARKUP], CHATTER]
    conversation = {}
    for number, texts in enumerate(sittings, 1):
        conversation[f"session_{number}_date_time"] = f"1:56 pm on {number} May, 2023"
        conversation[f"session_{number}"] = [
            {"speaker": ("Ines", "Kofi")[place % 2], "dia_id": f"D{number}:{place + 1}", "text": text}
            for place, text in enumerate(texts)
        ]
    questions = [
        {
            "question": "What is the greyhound called?",
            "answer": "Biscuit",
            "evidence": ["D1:1"],
            "category": 4,
        },
        {"question": "What is the <b>kayak</b> named?", "answer": 7, "evidence": ["D:1:2"], "category": 1},
        {"question": "What is the cat called?", "evidence": ["D1:1"], "category": 5},
    ]
    return {"sample_id": id, "conversation": conversation, "qa": questions}


def beam_folder(folder):
    """One chat, whose long reply is the evidence for one question and an update for another."""
    sittings = {
        "March-01-2024": [
            "How should I fire the glaze? ->-> 1,2",
            "Glazes vary a good deal. Hold the kiln at 1,220 degrees. Let it cool overnight.",
            "My stall costs 40 pounds.",
        ],
        "April-02-2024": ["The stall went up to 55 pounds.", *CHATTER],
    }
    ids = count()
    chat = [
        {
            "time_anchor": day,
            "turns": [
                [{"id": next(ids), "role": ("user", "assistant")[place % 2], "content": text}]
                for place, text in enumerate(texts)
            ],
        }
        for day, texts in sittings.items()
    ]
    questions = {
        "abstention": [{"question": "Who sold me the wheel?"}],
        "information_extraction": [
            {"question": "How hot should the kiln be?", "answer": "1,220", "source_chat_ids": [1]}
        ],
        "knowledge_update": [
            {
                "question": "What does my stall cost?",
                "answer": "55 pounds",
                "source_chat_ids": {"original_info": [2], "updated_info": [3]},
            }
        ],
    }
    (folder / "1/probing_questions").mkdir(parents=True)
    write(folder / "1/chat.json", chat)
    write(folder / "1/probing_questions/probing_questions.json", questions)
    return folder


def msc_sample():
    first = [
        {"speaker": "B", "text": "I keep bees on the roof.", "noted": "I keep bees."},
        {"speaker": "A", "text": "I drive a tram.", "noted": "I am a tram driver."},
    ]
    second = [{"speaker": "A", "text": "How is the honey?"}, {"speaker": "B", "text": "Runny.", "noted": ""}]
    return {"id": "pair", "sessions": [{"turns": first}, {"turns": second}]}


def longmemeval_samples():
    def sitting(text, evidence):
        return [{"role": "user", "content": text, "has_answer": evidence}]

    update = {
        "question_id": "shelf",
        "question_type": "knowledge-update",
        "question": "How many orchids are on my shelf?",
        "answer": 9,
        "question_date": "2023/06/01 (Thu) 10:00",
        "haystack_dates": ["2023/05/20 (Sat) 10:00", "2023/05/01 (Mon) 10:00"],
        "haystack_sessions": [
            sitting("Make that nine now.", True),
            sitting("My shelf has four orchids.", True),
        ],
    }
    unanswerable = {**update, "question_id": "shelf_abs", "question": "How many ferns do I own?"}
    return [update, unanswerable]
