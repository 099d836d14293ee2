"""How people state the commonest attributes that hold one value, and how they ask for them."""

from ..patterns import one_of, pattern
from .lexicon import JOBS

VALUE = r"""
    (?P<value>[^,.;:!?()]{1,60}?)(?=[,.;:!?()]|$| (?:and|but|so|with|since|now|last|this|these|for|because|as
    |in
    |on|at|when|after|yesterday|today|recently|done|\w+ (?:days?|weeks?|months?|years?) ago)\b)
"""
OPENING = r"""
    ^\W*(?:[\w' ]{0,30}, |me and (?:my )?\w+ |(?:\w+ ){0,3}?)(?:(?:i|we|im|ive)\b\S* )?
    (?:(?:'s|am|is|are|have|has|been|just|now|finally|recently|currently|still|all|actually|officially) )*
    (?P<verb>)
"""
"""All that may come before the main verb, and a mark where that starts."""

_BE = r"(?:\bam|'m|\bim|\bis|'s|'re|\bare)"
_JOB = rf"(?:{one_of(','.join(sorted(JOBS)))}|\w{{3,}}(?:ologist|ician|legal))"
_AS = r"(?:as an? [\w ]{1,30} )?"
_SCHOOL = (
    "(?:school|primary|academy|college|university|uni|high|elementary|nursery|daycare|preschool|secondary)"
)
_TRAVEL = r"(?:cycl|walk|driv|bik|bus|train|tram|tube|metro|subway)\w*"
_DIET = "vegan|vegetarian|pesc[ae]tarian|carnivore"

_ONE = [
    (
        "employer",
        rf"""\b(?:work|works|working|employed) (?:now )?{_AS}(?:at|for|by)\s
        (?!night|home|me\b|\d|an? \w+ hour){VALUE}""",
    ),
    (
        "diet",
        rf"""(?:{_BE}|\bwent|\bgone|\bbeen|\bbec[ao]me) (?:\w+ ){{0,2}}(?P<value>{_DIET})\b
        (?! caf| rest| food| rec)""",
    ),
    (
        "status",
        rf"""(?:{_BE}|\bgot) (?:\w+ )?(?P<value>single|engaged|married|divorced|separated|widowed)
        (?=\W*$| (?:to|now|again|last|on|in)\b)""",
    ),
    ("partner", rf"(?:{_BE}|\bstarted) (?:now )?(?:dating|going out with) {VALUE}"),
    ("name", rf"(?:^(?:please |just |you can )?call me|\bgo(?:es|ing)? by) {VALUE}"),
    (
        "age",
        r"""(?:\bam|'m|\bim|^ ?is|\bturned) (?:now )?(?P<value>\d{1,3})(?: years old| now)?
        (?=\W*$| (?:today|yesterday|last)\b)""",
    ),
]
_USUALLY_ONE = [
    ("employer", rf"\b(?:job|role|position|{_JOB}|first (?:day|week)) (?:is )?{_AS}(?:at|with) {VALUE}"),
    (
        "employer",
        rf"""{OPENING}(?:started(?: work| working)? (?:at|with)|hired by)\s
        (?!\d|the gym|.*\b{_SCHOOL}\b){VALUE}""",
    ),
    ("employer", rf"\b(?:took|got|accepted|landed) (?:a|the) (?:new )?(?:job|role) (?:at|with) {VALUE}"),
    ("employer", rf"{OPENING}joined (?=.*\b(?:as an?|job|work)\b){VALUE}"),
    (
        "occupation",
        rf"""\b(?:(?:work|works|working|retrained|qualified|job|week|day|started) as|promoted to)\s
        (?:an? )?{VALUE}""",
    ),
    ("occupation", rf"{_BE} (?:now )?an? (?P<value>(?:[\w-]+ ){{0,2}}{_JOB})\b"),
    (
        "school",
        rf"""\b(?:go|goes|going|is|am|'m|'s|started|moved|transferred|stud\w+) (?:to|at)\s
        (?P<value>(?:[\w'.]+ ){{1,3}}?){_SCHOOL}\b""",
    ),
    ("own car", rf"\b(?:drive|drives|driving|my (?:new )?car is(?: now)?) an? {VALUE}"),
    ("commute", rf"\b(?P<value>{_TRAVEL}) (?:in )?to (?:work|the office)"),
    ("commute", rf"\bcommutes? (?:\w+ ){{0,2}}(?:by|on) {VALUE}"),
    ("diet", r"\b(?:eat|eats|eating) (?P<value>meat|chicken)\b(?=.*\b(?:again|now)\b)"),
    ("bank", rf"\bbank(?:s|ing)? (?:with|at) {VALUE}"),
]

FORMS = [
    *((name, pattern(source), False) for name, source in _ONE),
    *((name, pattern(source), True) for name, source in _USUALLY_ONE),
]
"""A slot's name, a way to fill it, and whether a new value needs a word of change to replace the old."""

ASKED_BY = {
    "town": "live home city town base",
    "country": "live home country",
    "street": "live home address",
    "dwelling": "live home",
    "employer": "work job employer company",
    "occupation": "work job living profession occupation",
    "school": "school college university study",
    "own car": "car drive vehicle",
    "own phone": "phone",
    "own laptop": "laptop computer",
    "commute": "commute work travel",
    "diet": "diet eat food",
    "status": "relationship married single",
    "partner": "partner date relationship",
    "manager": "manager boss",
    "name": "name",
    "age": "age",
}
"""Words by which a question asks for a slot, though its answer may not share them."""
