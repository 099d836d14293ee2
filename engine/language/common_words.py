"""Everyday English: words too common to be somebody's name, or a topic worth remarking on."""

from .calendar_words import MONTHS, WEEKDAYS
from .vocabulary import PLEASANTRIES, wordset
from .words import stem

_VERBS = """
    accept add agree allow answer appear apply arrive ask avoid become begin believe book break bring build
    buy call cancel care carry catch change check choose clean close come compare consider continue cook cost
    cover create cut deal decide describe die discuss draft drink drive drop eat end enjoy expect explain
    explore fall feel fill find finish fit fix focus follow forget get give go grow guess handle happen hate
    hear help hold hope imagine improve include join keep know last lead learn leave let lie like list listen
    live look lose love make manage mean meet mention mind miss move need note notice offer open order
    organize organise pay pick plan play prefer prepare provide pull put reach read realize realise receive
    recommend remember remind reply return run save say see seem sell send set share show sit sleep sort sound
    speak spend stand start stay stick stop suggest suppose switch take talk teach tell tend think try turn
    understand update use visit wait wake walk want wash watch wear win wish wonder work worry write
"""
_NOUNS = """
    advice age amount area aspect back bed bit body bottom box case chance chat choice city class code company
    country couple course date day deadline detail difference dinner lunch breakfast door effect email event
    example experience eye face fact family favorite food form friend front fun future game goal group half
    hand head health home hour house idea info information interest issue item job kind level life line link
    lot man matter meeting message method middle minute moment money month name news number office one option
    others page pair paper part password past people person phone photo picture piece place point price
    problem process question reason recommendation rent rest result room routine rule second sense side size
    space step story stuff style suggestion summary support system task team text thing time tip today
    tomorrow tonight top topic town type version water way weather week weekend wifi woman word world year
    yesterday
"""
_OTHERS = """
    able across actual actually ago almost alone along already alright although always amazing another anybody
    anymore anyone anyway around available away bad basic beautiful best better big busy certain cheap clear
    cold common complete current definitely different difficult due early easy either enough especially even
    every everybody everyone everything exact excited extra fair far fast favourite few final first five four
    free full general glad happy hard heavy high hot huge important incredible instead interesting large late
    least less little local long low main maybe near neither never new next nobody none normal nothing often
    old online own particular perhaps personal plus possible pretty probably proper quick ready real recent
    regular safe same several short similar simple since six slow small somebody someone sometimes somewhere
    soon special specific still strong super ten third though three tired together total tough true twice two
    unless useful usual warm whatever whenever whole within without worth wrong young
"""

COMMON_WORDS = frozenset(
    stem(word.lower()) for word in [*wordset(_VERBS + _NOUNS + _OTHERS), *PLEASANTRIES, *MONTHS, *WEEKDAYS]
)
"""As stems."""
