"""Questions made from a history itself: a few rare words of one sentence, as people half remember things.

The published questions paraphrase, and seldom ask after the middle of a reply. Fitted to them alone, a ranker
passes over the one message that has the very word.
"""

import random
import re
from collections import Counter
from dataclasses import replace

from ...engine.language import words
from ...engine.language.common_words import COMMON_WORDS
from ...engine.language.sentences import sentences
from ..benchmarks.model import History, Question

_FRAMES = (
    *("{}", "{}?", "what was that about {}", "what was the {} called", "which {} was it", "when is the {}"),
    *("how long do i have for the {}", "what do i need for {}", "how much was my {}", "where did i get {}"),
    *("what should i do about {}", "who had the {}", "Remind me of the {}.", "I've got to sort out {}"),
)
_OF_A_REPLY = ("what did you say about {}", "Which {} did you suggest?", "you told me about {}, what was it")
_WORD = re.compile(r"[A-Za-z]{4,}")
_RARE, _LEAST_WORDS = 2, 5


def cued(history: History, count: int) -> History:
    """With so many such questions in place of its own, half of them after a reply."""
    dice, at = random.Random(history.id), history.questions[0].at
    holders = Counter(term for text in history.texts.values() for term in words.terms(text))
    sides = [[each for each in history.messages if each.role == role] for role in ("user", "assistant")]
    questions: list[Question] = []
    for number in range(count * 10):
        message = dice.choice(sides[len(questions) % 2] or history.messages)
        sentence = message.text[slice(*dice.choice(sentences(message.text)))]
        terms = {word.lower(): each[0] for word in _WORD.findall(sentence) if (each := words.terms(word))}
        rare = [word for word, term in terms.items() if holders[term] <= _RARE and term not in COMMON_WORDS]
        if rare and len(terms) >= _LEAST_WORDS and len(questions) < count:
            chosen = {dice.choice(rare), *dice.sample(list(terms), dice.randint(0, 2))}
            frame = dice.choice(_FRAMES + _OF_A_REPLY * 2 * (message.role == "assistant"))
            text = frame.format(" ".join(word for word in terms if word in chosen))
            questions.append(Question(f"cue{number}", text, at, "cue", sentence, (str(message.id),)))
    return replace(history, questions=questions)
