"""What every system is asked, at every size."""

from ..years.dice import Dice
from ..years.small_talk import exchange
from ..years.story import Story

_QUESTIONS = 100


def questions(seed: int) -> list[str]:
    """The life's own questions, and everyday requests whose words are all over its history."""
    dice = Dice(seed, "speed")
    asked = [question.text for question in Story(seed).questions(1)]
    return dice.shuffled([*asked, *(exchange(dice)[0] for _ in range(_QUESTIONS - len(asked)))])
